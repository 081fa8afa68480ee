"""Fetch new mail by IMAP. Nothing in the mailbox is changed, so people can go on using it."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError
from pydantic import BaseModel
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolExhausted
from sqlalchemy.orm import Session

from bot.core.database import Database, take_lock
from bot.core.settings import LOOPBACK, Settings
from bot.jobs import outages
from bot.mail import intake, message_ids, oauth, parsing, reading
from bot.mail.reading import Mail
from models.base import now
from models.handoffs import Service
from models.settings import Setting

log = logging.getLogger(__name__)

TIMEOUT = 30
CLOCK_SKEW = timedelta(hours=1)

Folder = dict[bytes, Any]
"""What the server says of one."""


class MailboxFailed(Exception):
    pass


class Position(BaseModel):
    """How far a folder has been read. It moves only after a mail is stored, so a kill loses none."""

    validity: int
    uid: int
    since: datetime
    """Older mail is left alone. That matters when it is moved into the folder, or the folder is numbered anew."""


class MailboxReader:
    """It keeps its connection from one look to the next. Any number of processes may each have one."""

    def __init__(self, db: Database, settings: Settings) -> None:
        self._db, self._settings = db, settings
        self._client: IMAPClient | None = None

    def fetch(self) -> None:
        db, settings = self._db, self._settings
        with db.write() as session:
            if not session.get(Setting, _pulse(settings)):
                _note_progress(session, settings)
        try:
            with _failing_in_words():
                _fetch(db, settings, *self._selected())
            cause = None
        except MailboxFailed as failure:
            self.close()
            log.warning("%s", cause := str(failure))
        with db.write() as session:
            outages.note(session, Service.MAILBOX, cause)
            if not cause:
                _note_progress(session, settings)

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            _hang_up(client)

    def _selected(self) -> tuple[IMAPClient, Folder]:
        """Servers end a session after a while, or when its token expires, and that is no outage."""
        if self._client:
            with suppress(IMAPClientError, OSError):
                return self._client, _select(self._client, self._settings)
            self.close()
        self._client = _signed_in(self._settings)
        return self._client, _select(self._client, self._settings)


def stall(session: Session, settings: Settings) -> str:
    """In words, if no process has got to the end of the mailbox lately. One that hangs cannot say so itself."""
    kept = session.get(Setting, _pulse(settings)) if settings.imap_url else None
    at = datetime.fromisoformat(kept.value["at"]) if kept else now()
    is_stalled = now() - at > outages.PATIENCE + timedelta(seconds=settings.imap_seconds)
    return f"The mailbox has not been read to its end since {at:%Y-%m-%d %H:%M} UTC." if is_stalled else ""


def _pulse(settings: Settings) -> str:
    return f"end of {_name(settings)}"


def _note_progress(session: Session, settings: Settings) -> None:
    take_lock(session, intake.MAIL_LOCK)
    session.merge(Setting(name=_pulse(settings), value={"at": now().isoformat()}))


def count(settings: Settings) -> int:
    """Of the folder's messages. Raises MailboxFailed."""
    with _failing_in_words(), _signed_in(settings) as client:
        return int(_select(client, settings)[b"EXISTS"])


@contextmanager
def _failing_in_words() -> Iterator[None]:
    try:
        yield
    except (IMAPClientError, OSError, UnicodeError, oauth.NoToken) as error:
        raise MailboxFailed(f"The mailbox could not be read: {error}") from error


def _signed_in(settings: Settings) -> IMAPClient:
    url, secure = _url(settings), ssl.create_default_context()
    client = IMAPClient(url.hostname, url.port, ssl=url.scheme == "imaps", ssl_context=secure, timeout=TIMEOUT)
    client.normalise_times = False
    try:
        if url.scheme == "imap" and url.hostname not in LOOPBACK:
            client.starttls(secure)
        if settings.mail_token_url:
            client.oauth2_login(unquote(url.username or ""), oauth.access_token(settings))
        else:
            client.login(unquote(url.username or ""), unquote(url.password or ""))
    except Exception as error:
        _hang_up(client)
        if isinstance(error, LoginError):
            oauth.forget(settings)
        raise
    return client


def _select(client: IMAPClient, settings: Settings) -> Folder:
    folder: Folder = client.select_folder(unquote(_url(settings).path.strip("/")) or "INBOX", readonly=True)
    return folder


def _hang_up(client: IMAPClient) -> None:
    with suppress(IMAPClientError, OSError):
        client.shutdown()


def _fetch(db: Database, settings: Settings, client: IMAPClient, folder: Folder) -> None:
    name, validity = _name(settings), folder[b"UIDVALIDITY"]
    with db.read() as session:
        stored = session.get(Setting, name)
    if not stored:
        _save(db, name, Position(validity=validity, uid=max(client.search(["UID", "*"]), default=0), since=now()))
        return
    place = Position.model_validate(stored.value)
    if place.validity == validity:
        found = [uid for uid in client.search(["UID", f"{place.uid + 1}:*"]) if uid > place.uid]
        since = place.since - CLOCK_SKEW
    else:
        found, since = client.search(["SINCE", place.since.date() - timedelta(days=1)]), place.since
    for uid, about in sorted(client.fetch(found, ["INTERNALDATE", "RFC822.SIZE"]).items()):
        came_at = about[b"INTERNALDATE"].astimezone(UTC)
        if came_at >= since and (mail := _mail(client, uid, about[b"RFC822.SIZE"], f"{name} {validity} {uid}")):
            _receive(db, settings, mail, came_at)
        if place.validity == validity:
            _save(db, name, place.model_copy(update={"uid": uid}))
    if place.validity != validity:
        _save(db, name, place.model_copy(update={"validity": validity, "uid": folder.get(b"UIDNEXT", 1) - 1}))


def _receive(db: Database, settings: Settings, mail: Mail, came_at: datetime) -> None:
    try:
        intake.receive(db, settings, mail, came_at)
    except (OperationalError, PoolExhausted):
        raise
    except Exception as error:  # Whatever is wrong with one mail, it must not hold up those behind it.
        log.exception("A mail could not be stored as it was read")
        fault = f"It could not be taken in ({type(error).__name__}). It is still in the mailbox."
        intake.receive(db, settings, Mail(mail.key, mail.raw, whole=fault, fault=fault))


def _mail(client: IMAPClient, uid: int, size: int, place: str) -> Mail | None:
    """None if it has just been deleted. One that is past a limit cannot be refused here, so it goes to a person."""
    section = "HEADER" if size > parsing.LARGEST_MAIL else ""
    try:
        fetched = client.fetch([uid], [f"BODY.PEEK[{section}]"]).get(uid)
    except IMAPClientAbortError:
        raise
    except IMAPClientError:  # A damaged message must not hold up those behind it.
        fault = f"The mail server would not hand over message {uid}. It is still in the mailbox."
        return Mail(message_ids.digest(place.encode()), None, whole=fault, fault=fault)
    if not fetched:
        return None
    raw = fetched[f"BODY[{section}]".encode()] or b""
    if section:
        return reading.unread(raw, f"{parsing.too_large()} It is still in the mailbox.")
    try:
        return reading.read(raw)
    except parsing.PastALimit as limit:
        return reading.unread(raw, str(limit))


def _url(settings: Settings) -> SplitResult:
    return urlsplit(settings.imap_url.get_secret_value() if settings.imap_url else "")


def _name(settings: Settings) -> str:
    """It leaves out the password, so that changing that loses no mail."""
    url = _url(settings)
    return f"mailbox {message_ids.digest(f'{url.username} {url.hostname} {url.path}'.encode())[:16]}"


def _save(db: Database, name: str, place: Position) -> None:
    with db.write() as session:
        take_lock(session, intake.MAIL_LOCK)
        stored = session.get(Setting, name)
        if not stored or stored.value["validity"] != place.validity or stored.value["uid"] < place.uid:
            session.merge(Setting(name=name, value=place.model_dump(mode="json")))
