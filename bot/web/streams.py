"""One poller for all of a process's open streams, so that a stream holds no database connection."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import Select, select

from bot.core import metrics
from bot.core.database import Database
from bot.core.errors import Busy
from bot.core.loop import Loop
from models.conversations import Conversation, Message

MOST_IN_A_CONVERSATION, MOST_FROM_AN_ADDRESS = 10, 100
NEWEST, FULL_LOOK_EVERY = 50, 2.0
"""Most polls read only the newest messages. Asking after every stream is dear, and finds what a burst has hidden."""
NEWEST_MESSAGES = select(Message.conversation_id, Message.seq).order_by(Message.created_at.desc()).limit(NEWEST)


@dataclass(frozen=True, eq=False)
class _Waiter:
    conversation_id: str
    after: int
    loop: asyncio.AbstractEventLoop
    event: asyncio.Event

    def wake(self) -> None:
        self.loop.call_soon_threadsafe(self.event.set)


class Streams:
    def __init__(self, db: Database, most: int) -> None:
        self._db, self._most = db, most
        self._open: Counter[str] = Counter()
        self._waiters: set[_Waiter] = set()
        self._lock = threading.Lock()
        self._next_full_look = 0.0
        self.closed = False
        # This process's own writes wake it at once; the interval is for those of other processes.
        self.poller = Loop("stream poller", self._poll, every=0.1)
        db.after_write(self.poller.wake)

    @contextmanager
    def place(self, conversation_id: str, address: str | None) -> Iterator[None]:
        """Room for one more stream. Only the event loop's thread counts them."""
        limits = {"": self._most, conversation_id: MOST_IN_A_CONVERSATION}
        limits |= {address: MOST_FROM_AN_ADDRESS} if address else {}
        if any(self._open[name] >= most for name, most in limits.items()):
            raise Busy("Too many streams are open. Try again shortly, or ask for the messages instead.")
        self._open += Counter(list(limits))
        try:
            with metrics.STREAMS.track_inprogress():
                yield
        finally:
            self._open -= Counter(list(limits))

    async def wait(self, conversation_id: str, after: int, seconds: float) -> bool:
        """Whether the conversation got a message past `after` in the time given."""
        waiter = _Waiter(conversation_id, after, asyncio.get_running_loop(), asyncio.Event())
        with self._lock:
            self._waiters.add(waiter)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(waiter.event.wait(), seconds)
            return waiter.event.is_set()
        finally:
            with self._lock:
                self._waiters.discard(waiter)

    def close(self) -> None:
        """End every stream, so that the server can stop. Widgets reconnect by themselves."""
        self.closed = True
        self.poller.wake()

    def _poll(self) -> None:
        with self._lock:
            waiters = list(self._waiters)
        if not waiters:
            return
        latest = self._latest_seqs({waiter.conversation_id for waiter in waiters})
        for waiter in waiters:
            if self.closed or latest.get(waiter.conversation_id, 0) > waiter.after:
                waiter.wake()

    def _latest_seqs(self, watched: set[str]) -> dict[str, int]:
        query: Select[str, int] = NEWEST_MESSAGES
        if time.monotonic() >= self._next_full_look:
            self._next_full_look = time.monotonic() + FULL_LOOK_EVERY
            query = select(Conversation.id, Conversation.last_seq).where(Conversation.id.in_(watched))
        with self._db.read() as session:
            return dict(sorted(session.execute(query)))
