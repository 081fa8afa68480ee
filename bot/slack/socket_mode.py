"""Socket Mode: Slack's events over a connection that Candor opens, for servers with no public address."""

from collections.abc import Iterator
from contextlib import contextmanager

from slack_bolt import App
from slack_bolt.adapter.socket_mode.builtin import SocketModeHandler

from bot.core.database import Database
from bot.core.loop import Loop
from bot.jobs import outages
from models.handoffs import Service


@contextmanager
def listening(db: Database, app: App, app_token: str) -> Iterator[None]:
    client = SocketModeHandler(app, app_token).client

    def connect() -> None:
        # Once it has connected, the client reconnects by itself. Until then, Slack being down must not stop the chat.
        try:
            if client.current_session is None:
                client.wss_uri = None
                client.connect()
        finally:
            with db.write() as session:
                outages.note(session, Service.SLACK_SOCKET, None if client.is_connected() else "It is not connected")

    try:
        with Loop("Slack connection", connect, every=5):
            yield
    finally:
        client.close()
