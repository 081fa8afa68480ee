"""A list of erasures that is kept outside the database, so that restoring a backup cannot undo them."""

import logging
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from sqlalchemy.orm import Session

from bot.conversations.tokens import hashed
from models.base import now
from models.settings import Setting

log = logging.getLogger(__name__)

IN_THE_HOME, BACKUPS = "erased.txt", "backups"


def key_of(subject: str) -> str:
    """Of a conversation's id or of an email."""
    return hashed(subject.lower())


def note(session: Session, home: Path, subjects: Iterable[str]) -> None:
    """In the data folder, and beside each backup that is still where it was made."""
    lines = "".join(f"{key_of(each)} {now().isoformat()}\n" for each in subjects)
    _append(home / IN_THE_HOME, lines)
    for backup in _backups(session):
        try:
            _append(_beside(backup), lines)
        except OSError as error:
            log.warning("The erasure could not be noted beside %s: %s", backup, error.strerror)


def watch(session: Session, backup: Path) -> None:
    files = [*_backups(session), backup.resolve()]
    session.merge(Setting(name=BACKUPS, value={"files": list(map(str, files))}))


def read(home: Path, backup: Path) -> dict[str, datetime]:
    """When each key was last erased."""
    files = filter(Path.exists, (home / IN_THE_HOME, _beside(backup)))
    lines = sorted(line for file in files for line in file.read_text().splitlines() if line.strip())
    return {key: datetime.fromisoformat(moment) for key, moment in map(str.split, lines)}


def _backups(session: Session) -> list[Path]:
    kept = session.get(Setting, BACKUPS)
    return list(filter(Path.exists, map(Path, kept.value["files"]))) if kept else []


def _beside(backup: Path) -> Path:
    return backup.with_name(f"{backup.name}.erased")


def _append(file: Path, lines: str) -> None:
    with file.open("a") as opened:
        opened.write(lines)
