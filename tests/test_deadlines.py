"""A server that sends its headers a byte at a time never lets a single read time out."""

import socket
import threading
import time
from contextlib import suppress

import pytest

from bot.conversations import transcript
from bot.core.settings import Settings
from bot.jobs.outbox import DeliveryError
from bot.knowledge.importers import fetching
from bot.knowledge.importers.website import read_address
from bot.knowledge.records import Unreadable
from bot.worker import webhooks
from models.base import now
from models.handoffs import Job


@pytest.fixture
def trickle():
    def answer(server):
        with suppress(OSError), server.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            for _ in range(200):
                connection.sendall(b"a")
                time.sleep(0.05)
            connection.sendall(b"\r\nContent-Length: 0\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=answer, args=[server], daemon=True).start()
        yield f"http://127.0.0.1:{server.getsockname()[1]}/page"


def test_a_page_is_given_up(trickle, monkeypatch):
    monkeypatch.setattr(fetching, "LONGEST_DOWNLOAD", 0.5)
    with pytest.raises(Unreadable, match=r"takes over 0\.5 s"):
        read_address(trickle)


def test_a_webhook_is_given_up(trickle, db, tmp_path, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT", 0.5)
    with db.write() as session:
        own, _ = transcript.start(session)
    job = Job(conversation_id=own, payload={"id": "1", "type": "x", "data": {}}, created_at=now())
    with pytest.raises(DeliveryError, match="TooSlow"):
        webhooks.deliver(db, Settings(home=tmp_path, webhook_url=trickle, webhook_secret="s" * 16), job)
