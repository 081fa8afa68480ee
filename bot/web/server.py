"""Run the application on a socket."""

import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from bot.errors import CandorError


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise CandorError(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from error


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI, on_ready: Callable[[], None] = lambda: None) -> None:
        # No access log: sign-in links would be written to it.
        super().__init__(
            uvicorn.Config(app, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=10)
        )
        self._streams, self._on_ready = app.state.site.streams, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.close()  # uvicorn waits for every response to end, and a stream never would.
        await super().shutdown(sockets)
