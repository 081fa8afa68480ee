"""What a database's error means, in words that quote no row."""

import sqlite3

from sqlalchemy.exc import DBAPIError, ProgrammingError

FULL, UNWRITABLE, READ_ONLY = "the disk is full", "the disk cannot be read or written", "the database is read-only"
DAMAGED, LOCKED = "the database is damaged", "another process has kept the database locked"
SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_CANTOPEN: "the database's file cannot be opened",
}
POSTGRESQL = {
    "53100": FULL,
    "58030": UNWRITABLE,
    "25006": READ_ONLY,
    "XX001": DAMAGED,
    "53300": "the database has too many connections",
    "57P01": "the database is shutting down",
}
"""By SQLSTATE."""


def cause_of(error: DBAPIError) -> str:
    kind = type(error.orig).__name__
    if isinstance(error.orig, sqlite3.Error):
        return SQLITE.get(_sqlite_code(error), kind)
    if state := getattr(error.orig, "sqlstate", None):
        return POSTGRESQL.get(state, kind)
    return "the database cannot be reached" if kind in ("OperationalError", "ConnectionTimeout") else kind


def is_of_the_disk(error: DBAPIError) -> bool:
    return cause_of(error) in (FULL, UNWRITABLE)


def is_of_the_surroundings(error: DBAPIError) -> bool:
    """Any other error is a fault in Candor's own code."""
    return cause_of(error) != type(error.orig).__name__


def is_of_the_tables(error: DBAPIError) -> bool:
    """Whether a table or a column is missing, or is there already."""
    state = getattr(error.orig, "sqlstate", None)
    is_postgresqls = isinstance(error, ProgrammingError) and state in ("42P01", "42P07", "42701", "42703")
    return is_postgresqls or _sqlite_code(error) == sqlite3.SQLITE_ERROR


def _sqlite_code(error: DBAPIError) -> int:
    """The upper bits only give more detail."""
    return int(getattr(error.orig, "sqlite_errorcode", 0)) & 0xFF
