"""Time a handoff's way to Slack and a reply's way back, on loopback with an idle channel, and then the inbox's pages.

python -m benchmarks.desk
"""

import json
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import httpx
import numpy as np

from benchmarks.reporting import percentiles
from bot.core.database import Database
from bot.desk import queue
from tests import programs
from tests.clients import Chat, Staff, call
from tests.deployment import deployed
from tests.desk import Desk
from tests.standins.slack import Slack

ROUNDS, MOST_OPEN = 100, 1000


def measure(name: str, desk: Desk) -> None:
    posted_at, bare, outward, inward = [], [], [], []
    desk.slack.on_call = lambda method, _, is_done: method == "chat.postMessage" and posted_at.append(time.time())
    for _ in range(ROUNDS + 1):
        posted_at.clear()
        chat = desk.hand_off()
        thread = desk.slack.thread_for(chat)
        with desk.db.read() as session:
            outward.append(posted_at[0] - queue.latest_handoff(session, chat.id).created_at.timestamp())
        thread.press("take", "U1")
        desk.settle()
        with httpx.stream("GET", f"{chat.url}/events", params={"after": 3}, headers=chat.headers) as stream:
            lines = stream.iter_lines()
            next(lines)
            start = time.time()
            thread.reply("On it.", "U1")
            assert json.loads(next(line[6:] for line in lines if line.startswith("data: ")))["text"] == "On it."
            inward.append(time.time() - start)
        desk.settle()
        start = time.time()
        call("GET", f"{desk.url}/healthz")
        bare.append(time.time() - start)
    for way, seconds in {"handoff to Slack": outward, "Slack to the stream": inward}.items():
        ratio = np.median(seconds) / np.median(bare)
        print(f"{name}, {way}: {percentiles(seconds[1:])}; the median is {ratio:.1f} times a request to /healthz")


def measure_pages(desk: Desk) -> None:
    """An agent's browser asks for its page every 1.5 seconds."""
    manager = Staff(desk.db, desk.url)
    for more in (0, MOST_OPEN - ROUNDS - 2):
        for _ in range(more):
            Chat(desk.url).post("Hello", wants_person=True)
        chat = desk.hand_off()
        desk.settle(600)
        bare = np.median(timeit.repeat(partial(manager.get, "/account"), number=1, repeat=20))
        for name, path in {"The inbox": "/inbox", "A conversation": f"/conversations/{chat.id}"}.items():
            seconds = timeit.repeat(partial(manager.get, path), number=1, repeat=20)
            ratio = np.median(seconds) / bare
            print(f"{name}, {ROUNDS + 2 + more} open: {percentiles(seconds)}; {ratio:.1f} times the password page")


def main(scratch: Path) -> None:
    port, db = programs.free_port(), Database(f"sqlite:///{scratch / 'candor.db'}")
    with Slack() as slack, programs.candor("serve", settings=slack.settings() | {"home": scratch}, port=port) as web:
        web.wait_until_ready()
        measure("SQLite, one process", desk := Desk(db, f"http://127.0.0.1:{port}", slack))
        measure_pages(desk)
    with programs.postgres() as postgres, deployed(postgres, scratch) as deployment:
        measure("PostgreSQL, Redis and a worker", deployment)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
