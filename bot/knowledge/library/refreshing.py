"""Fetch imported addresses again. Whatever goes wrong, the old text stays."""

import logging
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from bot.core.database import Database
from bot.core.errors import CandorError
from bot.knowledge import import_choices
from bot.knowledge.importers.website import read_address
from bot.knowledge.library import import_if_changed, replacing
from bot.knowledge.records import Document, Unreadable
from models.base import now
from models.knowledge import WebSource

log = logging.getLogger(__name__)

LEAST_LEFT = 0.25
"""With less left than this, a fetch is more likely a fault of the site than the shop's new range."""


def claim_due(session: Session, every: timedelta) -> list[str]:
    """Each address goes to only one of the processes that sweep."""
    is_due = WebSource.tried_at <= now() - every
    if not session.scalar(select(WebSource.address).where(is_due).limit(1)):
        return []
    return list(session.scalars(update(WebSource).where(is_due).values(tried_at=now()).returning(WebSource.address)))


def refresh(db: Database, address: str) -> None:
    with db.read() as session:
        source, conventions = session.get(WebSource, address), import_choices.conventions(session)
    if source is None:
        return
    try:
        document = read_address(
            address,
            source.decimal,
            public_only=source.public_only,
            includes=tuple(source.includes),
            conventions=conventions,
        )
        _import(db, document)
        outcome: dict[str, object] = {"fresh_at": now(), "error": None}
    except CandorError as failure:
        log.warning("An address could not be fetched again: %s", failure)
        outcome = {"error": str(failure)}
    with db.write() as session:
        session.execute(update(WebSource).where(WebSource.address == address).values(tried_at=now(), **outcome))


def _import(db: Database, fetched: Document) -> None:
    with db.read() as session:
        if not session.get(WebSource, fetched.name):  # It was removed while it was being fetched.
            return
        document = replacing.with_lost_pages(session, fetched)
        if document.is_left_out or replacing.loss(session, document, LEAST_LEFT):
            raise Unreadable(f"{document.name}: most of what it held is gone. If that is meant, import it again.")
    import_if_changed(db, document)
    if lost := [note for note in document.notes if note not in fetched.notes]:
        raise Unreadable(f"{' '.join(lost[:3])} If that is meant, import it again with --yes.")
