"""Logs that hold no shopper's words and no secret.

Candor logs only ids and names of its own. But an error from a model, a store or a library may quote anything, so of an
error only its kind is written, with the lines of code that led to it.
"""

import errno
import json
import logging
import os
import traceback
from collections.abc import Iterable
from copy import copy
from datetime import UTC, datetime

from sqlalchemy.exc import DBAPIError

from bot.core.database_errors import cause_of

OWN_PACKAGES = ("bot", "actions")
SHORTEST_SECRET = 8


class Discreet(logging.Formatter):
    def __init__(self, secrets: Iterable[str], *, as_json: bool) -> None:
        super().__init__()
        keys = (value for name, value in os.environ.items() if name.endswith(("_API_KEY", "_SECRET_ACCESS_KEY")))
        self._secrets = [each for each in (*secrets, *keys) if len(each) >= SHORTEST_SECRET]
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        if isinstance(record.args, tuple):
            record = copy(record)
            record.args = tuple(
                kind_of(each) if isinstance(each, BaseException) else each for each in record.args or ()
            )
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": self._redacted(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            entry |= {"error": kind_of(error), "trace": "\n" + "".join(traceback.format_tb(error.__traceback__))}
            if record.name.partition(".")[0] not in OWN_PACKAGES:  # Libraries write the error into their message.
                entry["message"] = "Something failed"
        return json.dumps(entry) if self._as_json else " ".join(map(str, entry.values()))

    def _redacted(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text


def kind_of(error: BaseException) -> str:
    """Candor's own errors say what happened, and put anything that they quote after a colon."""
    if isinstance(error, DBAPIError):
        return f"{type(error).__name__} ({cause_of(error)})"
    if isinstance(error, OSError) and error.errno and error.errno in errno.errorcode:
        return f"{type(error).__name__} ({os.strerror(error.errno)})"
    is_own = type(error).__module__.partition(".")[0] in OWN_PACKAGES
    return str(error).partition(":")[0] if is_own else type(error).__name__


def start(secrets: Iterable[str], *, as_json: bool) -> None:
    """For a process that keeps running. JSON has a line for every turn too."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(secrets, as_json=as_json))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("bot").setLevel(logging.INFO if as_json else logging.WARNING)
