"""Download from one website, within limits."""

import ipaddress
import json
import logging
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from actions.deadlines import FRESH_CONNECTIONS, TooSlow, deadline
from bot.knowledge.importers.decoding import decode
from bot.knowledge.importers.limits import LARGEST_FILE, LONGEST_DOWNLOAD, LONGEST_WAIT, MOST_REDIRECTS
from bot.knowledge.records import Unreadable

log = logging.getLogger(__name__)

TRIES, TRIES_WHEN_THROTTLED = 3, 8
FIRST_WAIT, WORTH_SAYING = 0.5, 4
"""In seconds. Each wait is twice the one before, unless the site names its own."""


class Gone(Unreadable):
    """The site says that there is no such page for the public, which is no reason to doubt its other pages."""


class Unavailable(Unreadable):
    """The site is busy or down. `wait` is for how many seconds it has asked to be left alone."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class Throttled(Unavailable):
    pass


@dataclass(frozen=True)
class Download:
    url: str
    """Where the redirects ended."""
    content_type: str
    data: bytes
    charset: str | None = None

    def text(self) -> str:
        return decode(self.url, self.data, self.charset)

    def json(self) -> Any:
        """None if it is not JSON."""
        with suppress(ValueError, RecursionError):
            return json.loads(self.data)
        return None


class PublicOnly(httpx.HTTPTransport):
    """Connects to the very address that it has checked, so a name cannot be public first and private afterwards."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        host = request.url.raw_host.decode()
        addresses = [str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
        if not all(map(is_public, addresses)):
            raise Unreadable(f"{request.url}: this leads to a private network. Use `candor import` on the server.")
        for address in addresses[:-1]:
            with suppress(httpx.ConnectError):
                return super().handle_request(_sent_to(address, request, host))
        return super().handle_request(_sent_to(addresses[-1], request, host))


def is_public(address: str) -> bool:
    return ipaddress.ip_address(address).is_global


def _sent_to(address: str, request: httpx.Request, host: str) -> httpx.Request:
    url, extensions = request.url.copy_with(host=address), request.extensions | {"sni_hostname": host}
    return httpx.Request(request.method, url, headers=request.headers, extensions=extensions)


def client(*, public_only: bool) -> httpx.Client:
    # A connection that was kept could serve another name at the same address, without its certificate being checked.
    transport = PublicOnly(limits=FRESH_CONNECTIONS) if public_only else None
    return httpx.Client(timeout=20, headers={"User-Agent": "Candor"}, transport=transport, limits=FRESH_CONNECTIONS)


class Fetcher:
    def __init__(self, client: httpx.Client) -> None:
        self._client = client

    def get(self, address: str) -> Download:
        """Waits out a 429, and a moment's fault."""
        tried = 0
        while True:
            try:
                return self._get(address)
            except Unavailable as failure:
                tries = TRIES_WHEN_THROTTLED if isinstance(failure, Throttled) else TRIES
                wait = FIRST_WAIT * 2**tried if failure.wait is None else failure.wait
                tried += 1
                if tried >= tries or wait > LONGEST_WAIT:
                    raise
                if wait >= WORTH_SAYING:
                    log.warning("%s Waiting %.0f seconds.", failure, wait)
                time.sleep(wait)

    def find(self, address: str) -> Download | None:
        """For an address that the site may not have. Sites say so in many ways."""
        try:
            return self.get(address)
        except Unavailable:
            raise
        except Unreadable:
            return None

    def _get(self, address: str) -> Download:
        try:
            url = httpx.URL(address)
            # Redirects are followed by hand, so that each one's address is checked.
            for _ in range(MOST_REDIRECTS + 1):
                self._check(address, url)
                with deadline(LONGEST_DOWNLOAD) as timed, self._client.stream("GET", url, extensions=timed) as response:
                    if not response.next_request:
                        kind = response.headers.get("content-type", "")
                        return Download(str(url), kind, _body(address, response), response.charset_encoding)
                    url = response.next_request.url
        except TooSlow as error:
            raise Unreadable(f"{address}: {error}.") from error
        except (httpx.TimeoutException, httpx.NetworkError, httpx.RemoteProtocolError) as error:
            raise Unavailable(f"{address}: it could not be fetched: {error or type(error).__name__}.") from error
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
            raise Unreadable(f"{address}: it could not be fetched: {error or type(error).__name__}.") from error
        raise Unreadable(f"{address}: it redirects more than {MOST_REDIRECTS} times.")

    def _check(self, address: str, url: httpx.URL) -> None:
        if url.scheme not in ("http", "https") or not url.host or url.userinfo:
            raise Unreadable(f"{address}: write an address like https://shop.example/pages/returns, with no password.")


def _body(address: str, response: httpx.Response) -> bytes:
    if not response.is_success:
        raise _failure(address, response)
    data = bytearray()
    for chunk in response.iter_bytes():
        data += chunk
        if len(data) > LARGEST_FILE:
            raise Unreadable(f"{address}: it is over {LARGEST_FILE >> 20} MB.")
    return bytes(data)


def _failure(address: str, response: httpx.Response) -> Unreadable:
    message = f"{address}: the site answered {response.status_code} {response.reason_phrase}."
    match response.status_code:
        case 429:
            return Throttled(message, _asked_wait(response.headers.get("Retry-After", "")))
        case 502 | 503 | 504:
            return Unavailable(message)
        case 401 | 404 | 410:
            return Gone(message)
    return Unreadable(message)


def _asked_wait(header: str) -> float | None:
    """Retry-After holds seconds or a date."""
    with suppress(ValueError):
        return max(0.0, float(header))
    with suppress(ValueError, TypeError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return None
