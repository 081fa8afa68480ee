"""The access token that stands in for a mail server's password. A process keeps one until it is about to expire."""

import threading
import time

from authlib.integrations.httpx_client import OAuth2Client, OAuthError

from bot.core.settings import Settings

MICROSOFT_SCOPE = "https://outlook.office365.com/.default"
TIMEOUT, MARGIN = 10, 120
"""In seconds."""

_tokens: dict[tuple[object, ...], tuple[str, float]] = {}
_lock = threading.Lock()


class NoToken(Exception):
    pass


def access_token(settings: Settings) -> str:
    with _lock:
        token, good_until = _tokens.get(_key(settings), ("", 0.0))
        if time.time() >= good_until:
            token, good_until = _tokens[_key(settings)] = _fetched(settings)
    return token


def forget(settings: Settings) -> None:
    """After a server has refused it, since it may have been revoked."""
    with _lock:
        _tokens.pop(_key(settings), None)


def _key(settings: Settings) -> tuple[object, ...]:
    return settings.mail_token_url, settings.mail_client_id, settings.mail_client_secret, settings.mail_refresh_token


def _fetched(settings: Settings) -> tuple[str, float]:
    secret = settings.mail_client_secret and settings.mail_client_secret.get_secret_value()
    url, app = settings.mail_token_url, settings.mail_client_id
    try:
        with OAuth2Client(app, secret, token_endpoint_auth_method="client_secret_post", timeout=TIMEOUT) as client:
            if settings.mail_refresh_token:
                given = client.refresh_token(url, settings.mail_refresh_token.get_secret_value())
            else:
                given = client.fetch_token(url, grant_type="client_credentials", scope=MICROSOFT_SCOPE)
        return given["access_token"], given.get("expires_at", 0) - MARGIN
    except OAuthError as error:
        raise NoToken(f"the token server refused: {error}") from error
    except Exception as error:  # It is down, or what it sent is no token.
        raise NoToken(f"the token server gave no token ({type(error).__name__})") from error
