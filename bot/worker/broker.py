"""The address of Redis, as Celery must be given it."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from celery import Celery

from bot.core.settings import Settings

VERIFIED = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
"""Left to itself, Celery takes any certificate."""


def url_of(settings: Settings) -> str:
    url = urlsplit(settings.broker_url)
    given = dict(parse_qsl(url.query))
    if url.scheme != "rediss" or "ssl_cert_reqs" in given:
        return settings.broker_url
    return url._replace(query=urlencode(VERIFIED | given)).geturl()


def reach(settings: Settings) -> str:
    """Connect, and return the address without its password."""
    app = Celery(broker=url_of(settings), set_as_current=False)
    with app.connection(transport_options={"socket_timeout": 3, "socket_connect_timeout": 3}) as connection:
        connection.connect()
        return str(connection.as_uri())
