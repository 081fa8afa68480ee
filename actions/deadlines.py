"""A deadline for the whole of an HTTP request. httpx times each read alone, which a trickle never reaches."""

import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import httpx

FRESH_CONNECTIONS = httpx.Limits(max_keepalive_connections=0)
"""For a client whose requests have a deadline. Only a connection that a request has opened can be cut."""


class TooSlow(httpx.ReadTimeout):
    pass


@contextmanager
def deadline(seconds: float) -> Iterator[dict[str, Any]]:
    """Yields the requests' `extensions`. When the time is up, it cuts their connections and raises TooSlow."""
    connections: list[socket.socket] = []
    is_up = threading.Event()

    def cut() -> None:
        is_up.set()
        for connection in connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def trace(event: str, about: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):
            own = about["return_value"].get_extra_info("socket").dup()  # TLS takes the original over.
            connections.append(held.enter_context(own))
            if is_up.is_set():
                cut()

    with ExitStack() as held:
        timer = threading.Timer(seconds, cut)
        held.callback(timer.cancel)
        timer.start()
        try:
            yield {"trace": trace}
        except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError):
            if not is_up.is_set():
                raise
        if is_up.is_set():
            raise TooSlow(f"it takes over {seconds:g} s")
