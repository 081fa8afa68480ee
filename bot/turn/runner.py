"""Live turns: claim one under a lease, work it out with no transaction open, and commit it if it is still wanted."""

import logging
import secrets
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from pydantic import ValidationError
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from bot.core import metrics
from bot.core.clock import has_come
from bot.core.loop import Loop
from bot.turn import pipeline
from bot.turn.fallback import Handled, Responder
from bot.turn.incoming import PAUSE
from bot.turn.inquiry import Inquiry
from bot.turn.loading import inquiry_for
from bot.turn.shop import Shop
from bot.turn.storage import commit
from bot.understanding import risk_floor
from models.base import now
from models.conversations import Conversation, Medium, Message, Turn, TurnStatus

log = logging.getLogger(__name__)

LOCAL_THREADS, HOSTED_THREADS = 4, 96
"""A hosted model's turn is mostly waiting."""
MAILS_SHARE = 0.25
"""Of the threads. Nobody sits waiting for a mail's reply."""
SPARE_THREADS = 4
"""For shoppers who ask for a person, which needs no hosted model and must not wait for one."""
LEASE = timedelta(seconds=15)
"""Renewed while the turn runs, so it only expires when its process has died."""
MOST_ATTEMPTS = 2
FREE = (
    Turn.status == TurnStatus.OPEN,
    has_come(Turn.lease_until, longest_wait=LEASE),
    has_come(Turn.not_before, longest_wait=PAUSE),
)
CHATS_FIRST = (Conversation.medium == Medium.MAIL, Turn.id)
NEXT = select(Turn.id, Conversation.medium).join(Conversation).where(*FREE).order_by(*CHATS_FIRST).limit(1)


class Waiting(NamedTuple):
    turn_id: int
    medium: Medium


class Runner:
    def __init__(self, shop: Shop, responder: Responder | None = None) -> None:
        self._shop, self._db = shop, shop.db
        self._responder = responder or Responder(shop)
        self._threads = LOCAL_THREADS if shop.model.is_local else HOSTED_THREADS
        self._pool = ThreadPoolExecutor(self._threads + SPARE_THREADS, thread_name_prefix="turn")
        self._leases: dict[str, Medium] = {}
        self._lock = threading.Lock()
        self._dispatcher = Loop("turn dispatcher", self._dispatch, every=0.2)
        self._db.after_write(self._dispatcher.wake)

    @contextmanager
    def running(self) -> Iterator[None]:
        with Loop("lease renewal", self._renew, LEASE.total_seconds() / 3), self._pool, self._dispatcher:
            yield

    def run_next(self) -> None:
        """Do one waiting turn in this thread."""
        if (found := self._next()) and (turn := self._claim(found.turn_id)):
            self._run(turn)

    def _dispatch(self) -> None:
        """Start the turns that nobody holds: new ones, and those of a process that died."""
        while (found := self._next()) and (turn := self._claim(found.turn_id)):
            with self._lock:
                self._leases[str(turn.lease)] = found.medium
            self._pool.submit(self._run, turn)

    def _next(self) -> Waiting | None:
        with self._lock:
            running = list(self._leases.values())
        if len(running) >= self._threads + SPARE_THREADS:
            return None
        with self._db.read() as session:
            if len(running) >= self._threads:
                return self._asking_for_a_person(session)
            found = next((Waiting(*row) for row in session.execute(NEXT).all()), None)
        has_had_its_share = running.count(Medium.MAIL) >= self._threads * MAILS_SHARE
        return None if found and found.medium is Medium.MAIL and has_had_its_share else found

    def _asking_for_a_person(self, session: Session) -> Waiting | None:
        last = (Message.conversation_id == Turn.conversation_id) & (Message.seq == Turn.last_seq)
        waiting = select(Turn.id, Message.text, Message.extras).join(Message, last).join(Conversation)
        waiting = waiting.where(*FREE, Conversation.medium == Medium.CHAT).order_by(Turn.id)
        for turn_id, text, extras in session.execute(waiting):
            if extras.get("wants_person") or risk_floor.only_asks_for_a_person(text):
                return Waiting(turn_id, Medium.CHAT)
        return None

    def _claim(self, turn_id: int) -> Turn | None:
        with self._db.write() as session:
            return session.scalar(
                update(Turn)
                .where(Turn.id == turn_id, *FREE)
                .values(lease=secrets.token_hex(8), lease_until=now() + LEASE, attempts=Turn.attempts + 1)
                .returning(Turn)
            )

    def _renew(self) -> None:
        with self._lock:
            leases = list(self._leases)
        if leases:
            with self._db.write() as session:
                held = (Turn.status == TurnStatus.OPEN, Turn.lease.in_(leases))
                session.execute(update(Turn).where(*held).values(lease_until=now() + LEASE))

    def _run(self, claimed: Turn) -> None:
        try:
            inquiry, handled = self._work_out(claimed)
            with self._db.write() as session:
                is_stored = commit(session, claimed, inquiry, handled)
            if is_stored:
                _observe(claimed, handled)
        except Exception:
            log.exception("Turn %s was not stored, and will be tried again when its lease ends", claimed.id)
        finally:
            with self._lock:
                self._leases.pop(str(claimed.lease), None)
            self._dispatcher.wake()

    def _work_out(self, claimed: Turn) -> tuple[Inquiry, Handled]:
        if claimed.attempts > MOST_ATTEMPTS:
            # Something in the conversation keeps killing its turn, so none of it is loaded.
            return Inquiry(""), Handled(pipeline.failed(Inquiry("")), self._shop)
        try:
            with self._db.read() as session:
                inquiry = inquiry_for(session, claimed, can_mail=self._shop.settings.can_mail)
        except ValidationError:
            log.exception("Turn %s has a memory that cannot be read", claimed.id)
            return Inquiry(""), Handled(pipeline.failed(Inquiry("")), self._shop)
        return inquiry, self._responder.respond(inquiry)


def _observe(turn: Turn, handled: Handled) -> None:
    reply, model, seconds = handled.reply, handled.shop.model.name, (now() - turn.created_at).total_seconds()
    metrics.TURNS.labels(reply.decision.value, model).inc()
    metrics.TURN_SECONDS.observe(seconds)
    fields = {"conversation": turn.conversation_id, "decision": reply.decision, "reason": reply.reason, "model": model}
    log.info("Turn %s is done", turn.id, extra={"fields": fields | {"seconds": round(seconds, 3)}})
