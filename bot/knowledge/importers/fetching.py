"""Download from one website, within limits."""

import ipaddress
import socket
import time
from dataclasses import dataclass

import httpx

from bot.knowledge.importers.limits import LARGEST_FILE, LONGEST_DOWNLOAD, MOST_REDIRECTS
from bot.knowledge.records import Unreadable


class Gone(Unreadable):
    """The site says that there is no such page for the public, which is no reason to doubt its other pages."""


@dataclass(frozen=True)
class Download:
    url: str
    """Where the redirects ended."""
    content_type: str
    data: bytes


class Fetcher:
    def __init__(self, client: httpx.Client, *, public_only: bool) -> None:
        self._client, self._public_only = client, public_only

    def get(self, address: str) -> Download:
        try:
            url = httpx.URL(address)
            # Redirects are followed by hand, so that each one's address is checked.
            for _ in range(MOST_REDIRECTS + 1):
                self._check(address, url)
                with self._client.stream("GET", url) as response:
                    if not response.next_request:
                        return Download(str(url), response.headers.get("content-type", ""), _body(address, response))
                    url = response.next_request.url
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
            raise Unreadable(f"{address}: it could not be fetched: {error or type(error).__name__}.") from error
        raise Unreadable(f"{address}: it redirects more than {MOST_REDIRECTS} times.")

    def _check(self, address: str, url: httpx.URL) -> None:
        if url.scheme not in ("http", "https") or not url.host or url.userinfo:
            raise Unreadable(f"{address}: write an address like https://shop.example/pages/returns, with no password.")
        if self._public_only:
            found = socket.getaddrinfo(url.raw_host, None)
            if not all(ipaddress.ip_address(entry[4][0]).is_global for entry in found):
                raise Unreadable(f"{address}: this leads to a private network. Use `candor import` on the server.")


def _body(address: str, response: httpx.Response) -> bytes:
    if not response.is_success:
        kind = Gone if response.status_code in (401, 404, 410) else Unreadable
        raise kind(f"{address}: the site answered {response.status_code} {response.reason_phrase}.")
    data, deadline = bytearray(), time.monotonic() + LONGEST_DOWNLOAD
    for chunk in response.iter_bytes():
        data += chunk
        if len(data) > LARGEST_FILE or time.monotonic() > deadline:
            raise Unreadable(f"{address}: it is over {LARGEST_FILE >> 20} MB, or takes over {LONGEST_DOWNLOAD} s.")
    return bytes(data)
