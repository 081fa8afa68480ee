"""Fetch new mail by IMAP. Nothing in the mailbox is changed, so people can go on using it."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import unquote, urlsplit

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError
from pydantic import BaseModel

from bot.core.database import Database, take_lock
from bot.core.settings import LOOPBACK, Settings
from bot.handoff import outages
from bot.mail import intake, message_ids, reading
from bot.mail.reading import Mail
from models.base import now
from models.handoffs import Service
from models.settings import Setting

log = logging.getLogger(__name__)

TIMEOUT = 30


class MailboxFailed(Exception):
    pass


class Place(BaseModel):
    """How far a folder has been read. It moves only after a mail is stored, so a kill loses none."""

    validity: int
    uid: int
    since: datetime
    """Older mail is left alone. That matters when the server numbers the folder anew."""


def fetch(db: Database, settings: Settings) -> None:
    """Any number of processes may do it at once."""
    try:
        with opened(settings) as (client, folder):
            _fetch(db, settings, client, folder)
        cause = None
    except MailboxFailed as failure:
        log.warning("%s", cause := str(failure))
    with db.write() as session:
        outages.note(session, Service.MAILBOX, cause)


@contextmanager
def opened(settings: Settings) -> Iterator[tuple[IMAPClient, dict[bytes, Any]]]:
    """The client, with what the server says of the folder."""
    url, secure = (
        urlsplit(settings.imap_url.get_secret_value() if settings.imap_url else ""),
        ssl.create_default_context(),
    )
    try:
        with IMAPClient(
            url.hostname, url.port, ssl=url.scheme == "imaps", ssl_context=secure, timeout=TIMEOUT
        ) as client:
            if url.scheme == "imap" and url.hostname not in LOOPBACK:
                client.starttls(secure)
            client.normalise_times = False
            client.login(unquote(url.username or ""), unquote(url.password or ""))
            yield client, client.select_folder(unquote(url.path.strip("/")) or "INBOX", readonly=True)
    except (IMAPClientError, OSError, UnicodeError) as error:
        raise MailboxFailed(f"The mailbox could not be read: {error}") from error


def _fetch(db: Database, settings: Settings, client: IMAPClient, folder: dict[bytes, Any]) -> None:
    name, validity = _name(settings), folder[b"UIDVALIDITY"]
    with db.read() as session:
        stored = session.get(Setting, name)
    if not stored:
        _save(db, name, Place(validity=validity, uid=max(client.search(["UID", "*"]), default=0), since=now()))
        return
    place = Place.model_validate(stored.value)
    if place.validity == validity:
        uids = [uid for uid in client.search(["UID", f"{place.uid + 1}:*"]) if uid > place.uid]
    else:
        near = client.search(["SINCE", place.since.date() - timedelta(days=1)])
        dates = client.fetch(near, ["INTERNALDATE"])
        uids = [uid for uid in near if dates[uid][b"INTERNALDATE"].astimezone(UTC) >= place.since]
    for uid in sorted(uids):
        if mail := _mail(client, uid):
            intake.receive(db, settings, mail)
        if place.validity == validity:
            _save(db, name, place.model_copy(update={"uid": uid}))
    if place.validity != validity:
        _save(db, name, place.model_copy(update={"validity": validity, "uid": folder.get(b"UIDNEXT", 1) - 1}))


def _mail(client: IMAPClient, uid: int) -> Mail | None:
    """None if it has just been deleted. One that is past a limit cannot be refused here, so it goes to a person."""
    about = client.fetch([uid], ["RFC822.SIZE", "BODY.PEEK[HEADER]"]).get(uid)
    if about and about[b"RFC822.SIZE"] > reading.LARGEST_MAIL:
        return reading.unread(about[b"BODY[HEADER]"], f"{reading.too_large()} It is still in the mailbox.")
    if not (fetched := client.fetch([uid], ["BODY.PEEK[]"]).get(uid)):
        return None
    try:
        return reading.read(fetched[b"BODY[]"])
    except reading.PastALimit as limit:
        return reading.unread(fetched[b"BODY[]"], str(limit))


def _name(settings: Settings) -> str:
    """It leaves out the password, so that changing that loses no mail."""
    url = urlsplit(settings.imap_url.get_secret_value() if settings.imap_url else "")
    return f"mailbox {message_ids.digest(f'{url.username} {url.hostname} {url.path}'.encode())[:16]}"


def _save(db: Database, name: str, place: Place) -> None:
    with db.write() as session:
        take_lock(session, intake.MAIL_LOCK)
        stored = session.get(Setting, name)
        if not stored or stored.value["validity"] != place.validity or stored.value["uid"] < place.uid:
            session.merge(Setting(name=name, value=place.model_dump(mode="json")))
