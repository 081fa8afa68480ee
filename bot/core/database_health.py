"""Whether the database could store a shopper's message now."""

import secrets
import shutil

from sqlalchemy import delete
from sqlalchemy.exc import DBAPIError

from bot.core.database import LEAST_ROOM, Database
from bot.core.database_errors import FULL
from models.settings import Setting

PROBE_BYTES = 8192
"""More than a page, so that it needs room of its own."""


def fault_of(db: Database) -> str | None:
    """Only a write can tell, since a database on a full disk can still be read."""
    if db.file and shutil.disk_usage(db.file.parent).free < LEAST_ROOM:
        return FULL
    if recent := db.disk_faults.get("last"):
        return db.cause_of(recent)
    probe = Setting(name=f"probe {secrets.token_hex(8)}", value={"filler": secrets.token_urlsafe(PROBE_BYTES)})
    try:
        with db.write() as session:
            session.add(probe)
            session.execute(delete(Setting).filter_by(name=probe.name))
    except DBAPIError as error:
        return db.cause_of(error)
    return None
