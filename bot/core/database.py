"""The one way into the database: short read and write transactions, on SQLite or PostgreSQL."""

import shutil
import sqlite3
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from importlib.resources import files
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from cachetools import TTLCache
from filelock import FileLock
from sqlalchemy import Connection, Engine, create_engine, event, func, inspect, make_url, select
from sqlalchemy.exc import ArgumentError, DatabaseError, DBAPIError, NoSuchTableError, OperationalError
from sqlalchemy.orm import Session

from bot.core.database_errors import FULL, cause_of, is_of_the_disk, is_of_the_tables
from bot.core.errors import CandorError
from bot.core.revisions import CountingSession
from models import Base

SCHEMA_LOCK = 0xCA4D
FAULT_MEMORY = 30
"""In seconds."""
LEAST_ROOM = 2**20
"""In bytes. With less, a disk counts as full."""
POSTGRESQL = {"connect_timeout": 5, "prepare_threshold": None}
"""A prepared statement's plan would ignore how long a period is, and does not pass through every pooler."""


class Database:
    def __init__(self, url: str) -> None:
        self.engine = _engine(url)
        self.name = self.engine.url.render_as_string(hide_password=True)
        self.file = Path(str(self.engine.url.database)) if self.engine.dialect.name == "sqlite" else None
        self.disk_faults: TTLCache[str, OperationalError] = TTLCache(1, FAULT_MEMORY)
        """The latest, while it is recent. On a nearly full disk, a small write can work where a message fails."""
        weakref.finalize(self, self.engine.dispose)
        self._writer = self.engine.execution_options(writes=True)
        self._listeners: list[Callable[[], None]] = []

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self.engine, expire_on_commit=False) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that commits on leaving the block. Never hold one across a model or network call."""
        try:
            with CountingSession(self._writer, expire_on_commit=False) as session, session.begin():
                yield session
        except OperationalError as error:
            if is_of_the_disk(error):
                self.disk_faults["last"] = error
            raise
        for listener in self._listeners:
            listener()

    def after_write(self, listener: Callable[[], None]) -> None:
        """Call `listener`, which must not block, whenever this process has committed."""
        self._listeners.append(listener)

    def empty_journal(self) -> None:
        """SQLite's journal holds old copies of rows, erased ones too. A long reader puts this off, and not writers."""
        if self.file:
            with closing(sqlite3.connect(self.file, timeout=0.5)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def migrate(self) -> None:
        # SQLite refuses, rather than waits, when two processes turn on a new file's journal at once.
        alone = FileLock(f"{self.file}.lock") if self.file and self.file.parent.is_dir() else nullcontext()
        try:
            with alone, self.write() as session:
                take_lock(session, SCHEMA_LOCK)
                command.upgrade(alembic_config(session.connection()), "head")
                if missing := _missing_from(session.connection()):
                    raise self._mismatch(f"it has no {', '.join(missing)}")
        except NoSuchTableError as error:
            raise self._mismatch(f"it has no table {error}") from error
        except DatabaseError as error:
            if is_of_the_tables(error):
                raise self._mismatch(str(error.orig).partition("\n")[0]) from error
            cause = self.cause_of(error) if is_of_the_disk(error) else error.orig
            raise CandorError(f"Cannot open the database {self.name}: {cause}") from error
        except CommandError as error:
            raise CandorError(
                f"The database {self.name} was made by a newer Candor; upgrade Candor. {error}"
            ) from error

    def cause_of(self, error: DBAPIError) -> str:
        """SQLite reports some writes to a full disk as mere I/O errors."""
        if self.file and is_of_the_disk(error) and shutil.disk_usage(self.file.parent).free < LEAST_ROOM:
            return FULL
        return cause_of(error)

    def _mismatch(self, found: str) -> CandorError:
        return CandorError(
            f"The tables of {self.name} do not match its version: {found}. "
            "Restore a backup into an empty database, or check that this is Candor's own."
        )


def _missing_from(connection: Connection) -> list[str]:
    found = {
        table: {each["name"] for each in columns}
        for (_, table), columns in inspect(connection).get_multi_columns().items()
    }
    missing = [f"table {name}" for name in Base.metadata.tables if name not in found]
    for name, table in Base.metadata.tables.items():
        missing += [f"column {column}" for column in table.columns if name in found and column.name not in found[name]]
    return missing


def take_lock(session: Session, key: int) -> None:
    """Shut out other transactions that take `key`. On SQLite every writer already does."""
    if session.get_bind().dialect.name == "postgresql":
        session.execute(select(func.pg_advisory_xact_lock(key)))


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection, "metadata": Base.metadata})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def _engine(address: str) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError) as error:
        raise CandorError("CANDOR_DATABASE_URL is not a URL; write postgresql://user:password@host/name.") from error
    # Statements carry shoppers' words, which must stay out of error logs.
    options: dict[str, Any] = {"hide_parameters": True, "pool_size": 20, "max_overflow": 15}
    if url.get_backend_name() in ("postgres", "postgresql"):
        return create_engine(
            url.set(drivername="postgresql+psycopg"), pool_pre_ping=True, connect_args=POSTGRESQL, **options
        )
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise CandorError("CANDOR_DATABASE_URL must name a PostgreSQL database or an SQLite file.")
    engine = create_engine(url, connect_args={"timeout": 30, "isolation_level": None}, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.executescript("PRAGMA journal_mode=WAL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads first and writes later fails at once if another wrote in between,
        # whatever the timeout. Taking the write lock at the start makes it wait its turn instead.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")

    return engine
