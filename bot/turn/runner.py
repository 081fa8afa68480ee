"""Live turns: claim one under a lease, work it out with no transaction open, and commit it if it is still wanted."""

import logging
import secrets
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from bot.handoff import approvals, expecting, identities, outages, outbox, states, transcript
from bot.handoff.reasons import Reason
from bot.knowledge.questions import Said
from bot.loop import Loop
from bot.turn import keeping, pipeline, wording
from bot.turn.replies import Inquiry, Memory, Reply
from bot.turn.shop import Shop
from models.base import now
from models.conversations import Conversation, Decision, Role, State, Turn, TurnStatus
from models.handoffs import Errand, Service

log = logging.getLogger(__name__)

THREADS = 4
LEASE = timedelta(seconds=15)
"""Renewed while the turn runs, so it only expires when its process has died."""
MOST_ATTEMPTS = 2
REMEMBERED = 12


class Runner:
    def __init__(self, shop: Shop) -> None:
        self._shop, self._db = shop, shop.db
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="turn")
        self._leases: set[str] = set()
        self._lock = threading.Lock()
        self._dispatcher = Loop("turn dispatcher", self._dispatch, every=0.2)
        self._db.after_write(self._dispatcher.wake)

    @contextmanager
    def running(self) -> Iterator[None]:
        with Loop("lease renewal", self._renew, every=LEASE.total_seconds() / 3), self._pool, self._dispatcher:
            yield

    def run_next(self) -> None:
        """Do one waiting turn in this thread."""
        if turn := self._claim():
            self._run(turn)

    def _dispatch(self) -> None:
        """Start the turns that nobody holds: new ones, and those of a process that died."""
        while len(self._leases) < THREADS and (turn := self._claim()):
            with self._lock:
                self._leases.add(str(turn.lease))
            self._pool.submit(self._run, turn)

    def _claim(self) -> Turn | None:
        free = (Turn.status == TurnStatus.OPEN, Turn.lease_until <= now(), Turn.not_before <= now())
        with self._db.read() as session:
            turn_id = session.scalar(select(Turn.id).where(*free).order_by(Turn.id).limit(1))
        if turn_id is None:
            return None
        with self._db.write() as session:
            return session.scalar(
                update(Turn)
                .where(Turn.id == turn_id, *free)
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
            with self._db.read() as session:
                inquiry = _inquiry(session, claimed)
            if claimed.attempts > MOST_ATTEMPTS:  # Something about this message keeps killing its turn.
                reply = pipeline.failed(inquiry)
            else:
                reply = pipeline.respond(inquiry, self._shop)
            with self._db.write() as session:
                _commit(session, claimed, reply, self._shop)
        except Exception:
            log.exception("Turn %s was not stored, and will be tried again when its lease ends", claimed.id)
        finally:
            with self._lock:
                self._leases.discard(str(claimed.lease))
            self._dispatcher.wake()


def _inquiry(session: Session, turn: Turn) -> Inquiry:
    conversation = transcript.find(session, turn.conversation_id)
    messages = transcript.messages(session, conversation.id, after=turn.first_seq - REMEMBERED, until=turn.last_seq)
    new = [message for message in messages if message.seq >= turn.first_seq and message.role is Role.SHOPPER]
    history, page = [], None
    for message in transcript.standing(messages).values():
        if message.seq < turn.first_seq and message.role is not Role.SYSTEM:
            page = message.product if message.role is Role.SHOPPER else page
            history.append(Said(message.role is Role.SHOPPER, message.text, page))
    return Inquiry(
        message="\n".join(message.text for message in new if not message.attachment),
        page=new[-1].product,
        history=tuple(history),
        memory=Memory.model_validate(conversation.memory),
        waiting=conversation.state is State.WAITING,
        has_file=any(message.attachment for message in new),
        wants_person=any(message.extras.get("wants_person") for message in new),
        identity=identities.proved(conversation),
        visitor=conversation.visitor,
    )


def _commit(session: Session, claimed: Turn, reply: Reply, shop: Shop) -> None:
    conversation = transcript.find(session, claimed.conversation_id, lock=True)
    turn = session.get_one(Turn, claimed.id, with_for_update=True)
    if turn.status is not TurnStatus.OPEN or turn.lease != claimed.lease:
        return  # An agent took the conversation, or another process took the turn.
    if turn.last_seq != claimed.last_seq:  # The shopper wrote again meanwhile, so start over with all that they said.
        turn.lease, turn.lease_until, turn.attempts = None, now(), 0
        return
    shown = _on_the_card(conversation)
    for effect in reply.effects:
        effect.apply(session, conversation)
    if (proposal := reply.proposal) and not approvals.file(session, conversation, proposal.approval, proposal.order):
        text = reply.text.replace(reply.follow_up, wording.ALREADY_OPEN)
        reply = replace(reply, text=text, reason=Reason.HIGH_RISK, proposal=None)
    _record(session, conversation, turn, reply, shop.model.name)
    session.add_all(keeping.as_row(draft, shop, conversation.id, turn.id) for draft in reply.drafts)
    if reply.decision is Decision.ESCALATE:
        states.hand_off(session, conversation, turn, reply.reason)
    if reply.proposal:
        approvals.announce(session, conversation, reply.proposal.approval)
    elif shown and shown != _on_the_card(conversation):
        outbox.add(session, Errand.CARD, conversation.id, outbox.CAN_WAIT)
    if reply.reason is Reason.MODEL_FAILED:
        outages.note(session, Service.MODEL, f"{shop.model.name} gave no usable reply; the server's log says why")
    elif reply.drafts:
        outages.note(session, Service.MODEL, None)


def _on_the_card(conversation: Conversation) -> tuple[object, ...] | None:
    """What a turn can change of a waiting conversation's card."""
    is_waiting = conversation.state is State.WAITING
    return (conversation.order_summary, bool(conversation.memory.get("request"))) if is_waiting else None


def _record(session: Session, conversation: Conversation, turn: Turn, reply: Reply, model: str) -> None:
    text, extras = reply.text, reply.extras()
    is_handing_off = reply.decision is Decision.ESCALATE and conversation.state is State.BOT
    if is_handing_off and (warning := expecting.warning(session, conversation)):
        text, extras = f"{text}\n\n{warning}", extras | {"asks_for_email": not conversation.email}
    message = transcript.append(session, conversation, Role.BOT, text, extras=extras)
    conversation.memory = reply.memory.model_dump(mode="json")
    turn.status, turn.finished_at, turn.reply_seq, turn.model = TurnStatus.DONE, now(), message.seq, model
    turn.decision, turn.reasons = reply.decision, [reply.reason]
    turn.intent, turn.risk, turn.product = reply.tag.intent, reply.tag.risk, reply.product
    turn.draft, turn.confidence = reply.attempt.text or None, reply.attempt.confidence
    turn.sources, turn.signals = reply.cited(), reply.attempt.signals
