"""A backup is an SQLite file, whichever database it is of. So restoring one is also the way to PostgreSQL."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Integer, delete, func, insert, inspect, select, text
from sqlalchemy.exc import DatabaseError, DataError, IntegrityError

from bot.core.database import Database
from bot.core.database_errors import is_of_the_disk
from bot.core.errors import CandorError
from bot.privacy import erasures, restoring
from models import Base

ROWS_AT_ONCE, FILES_AT_ONCE = 1000, 4
HOLDS_FILES = ("attachments", "uploads", "letters")
A_SHOPS_OWN = ("conversations", "generations", "agents")


def back_up(db: Database, file: Path) -> int:
    """The number of rows. Servers may keep running: it is of one moment."""
    if file.exists():
        raise CandorError(f"{file} exists already. Choose another name.")
    if not _holds_a_shop(db):
        raise CandorError(f"{db.name} holds no shop. Check CANDOR_HOME and CANDOR_DATABASE_URL.")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            with _opened(partial := Path(scratch, "backup.db")) as target:
                target.migrate()
                count = _copy(db, target)
            partial.chmod(0o600)
            partial.rename(file)
    except OSError as error:
        raise CandorError(f"Cannot write {file}: {error.strerror}.") from error
    with db.write() as session:
        erasures.watch(session, file)
    return count


def restore(file: Path, db: Database, home: Path) -> int:
    """All of it or none. The file may be from an earlier release, and is left as it is."""
    if _holds_a_shop(db):
        raise CandorError(f"{db.name} holds a shop already. Set CANDOR_HOME or CANDOR_DATABASE_URL to an empty one.")
    if (journal := Path(f"{file}-wal")).exists() and journal.stat().st_size:
        raise CandorError(f"{file} is a database in use, with its latest rows elsewhere. Run `candor backup` on it.")
    with tempfile.TemporaryDirectory() as scratch, _opened(Path(shutil.copy(file, Path(scratch, "copy")))) as source:
        damaged = CandorError(f"{file} is damaged, or is not a backup made by `candor backup`.")
        if not _is_a_whole_backup(source):
            raise damaged
        source.migrate()
        try:
            with source.write() as session:
                restoring.catch_up(session, erasures.read(home, file))
            return _copy(source, db)
        except (ValueError, LookupError, ArithmeticError, TypeError, IntegrityError, DataError) as error:
            raise damaged from error  # SQLite's own check does not look inside the values.


def _is_a_whole_backup(db: Database) -> bool:
    try:
        with db.read() as session:
            is_intact = session.scalar(text("PRAGMA integrity_check")) == "ok"
        return is_intact and inspect(db.engine).has_table("alembic_version")
    except DatabaseError as error:
        if is_of_the_disk(error):
            raise
        return False


def _holds_a_shop(db: Database) -> bool:
    with db.read() as session:
        return any(session.scalar(select(1).select_from(Base.metadata.tables[name]).limit(1)) for name in A_SHOPS_OWN)


@contextmanager
def _opened(file: Path) -> Iterator[Database]:
    db = Database(f"sqlite:///{file}")
    try:
        yield db
    finally:
        db.engine.dispose()


def _copy(source: Database, target: Database) -> int:
    count = 0
    with source.engine.connect() as reading, target.write() as session:
        if reading.dialect.name == "postgresql":
            reading.execution_options(isolation_level="REPEATABLE READ")
        for table in reversed(Base.metadata.sorted_tables):  # A server that was started on it has left some settings.
            session.execute(delete(table))
        for table in Base.metadata.sorted_tables:
            size = FILES_AT_ONCE if table.name in HOLDS_FILES else ROWS_AT_ONCE
            for rows in reading.execute(select(table).execution_options(yield_per=size)).mappings().partitions():
                session.execute(insert(table), [dict(row) for row in rows])
                count += len(rows)
        if session.get_bind().dialect.name == "postgresql":
            _count_on_from_the_last_ids(session.connection())
    return count


def _count_on_from_the_last_ids(connection: Connection) -> None:
    for table in Base.metadata.sorted_tables:
        if "id" in table.c and isinstance(table.c.id.type, Integer):
            sequence, last = func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id)
            connection.execute(select(func.setval(sequence, func.coalesce(last, 0) + 1, False)))
