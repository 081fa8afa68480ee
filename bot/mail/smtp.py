import smtplib
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from urllib.parse import unquote, urlsplit

from cachetools import LRUCache

from bot.core.settings import LOOPBACK, Settings
from bot.jobs.outbox import DeliveryError
from bot.mail import oauth

_sent: LRUCache[str, bool] = LRUCache(10_000)
"""A job is tried again if the database is down when it ends. This process at least knows not to send again."""
_lock = threading.Lock()


def send(settings: Settings, letter: EmailMessage) -> None:
    message_id = str(letter["Message-ID"])
    with _lock:
        if message_id in _sent:
            return
    with connected(settings) as server:
        server.send_message(letter)
        with _lock:
            _sent[message_id] = True


@contextmanager
def connected(settings: Settings) -> Iterator[smtplib.SMTP]:
    if not settings.smtp_url:
        raise DeliveryError("Mail is not set up", permanent=True)
    url, secure = urlsplit(settings.smtp_url.get_secret_value()), ssl.create_default_context()
    host = url.hostname or ""
    try:
        with (
            smtplib.SMTP_SSL(host, url.port or 465, timeout=10, context=secure)
            if url.scheme == "smtps"
            else smtplib.SMTP(host, url.port or 587, timeout=10)
        ) as server:
            if url.scheme == "smtp" and host not in LOOPBACK:
                server.starttls(context=secure)
            if settings.mail_token_url:
                _sign_in_by_token(server, unquote(url.username or "") or str(settings.mail_from), settings)
            elif url.username:
                server.login(unquote(url.username), unquote(url.password or ""))
            yield server
    except smtplib.SMTPRecipientsRefused as error:
        is_final = all(code >= 500 for code, _ in error.recipients.values())
        raise DeliveryError("The mail server refused the address", permanent=is_final) from error
    except smtplib.SMTPResponseException as error:
        cause = f"The mail server answered {error.smtp_code}: {error.smtp_error!r}"
        raise DeliveryError(
            cause, permanent=isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
        ) from error
    except (OSError, oauth.NoToken) as error:
        raise DeliveryError(f"The mail server could not be used: {error}") from error


def _sign_in_by_token(server: smtplib.SMTP, user: str, settings: Settings) -> None:
    """A server that refuses sends its reason as a challenge, and wants an empty line for it."""
    opening = f"user={user}\1auth=Bearer {oauth.access_token(settings)}\1\1"
    server.ehlo_or_helo_if_needed()
    try:
        server.auth("XOAUTH2", lambda challenge=None: opening if challenge is None else "")
    except smtplib.SMTPAuthenticationError:
        oauth.forget(settings)
        raise
