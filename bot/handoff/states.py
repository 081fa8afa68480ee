"""Every change of a conversation's state. Slack and the inbox both come through here."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from bot.errors import CandorError
from bot.handoff import outbox, transcript
from bot.handoff.reasons import Reason
from bot.language import is_pleasantry
from models.base import now
from models.conversations import Conversation, Message, Role, State, Turn, TurnStatus
from models.handoffs import Errand, Handoff
from models.people import Agent

GRAVITY = {"human": 0, "anger": 0, "cancel": 2, "address_change": 2, "legal": 2, "safety_health": 3}
"""Of high-risk intents; 1 for the rest."""


class NotYours(CandorError):
    """An agent acted on a conversation that is not in their hands."""

    def __init__(self, conversation: Conversation) -> None:
        holder = conversation.agent.name if conversation.agent else ""
        super().__init__(
            {
                State.BOT: "The bot has this conversation.",
                State.WAITING: "Nobody has taken this conversation yet. Press Take first.",
                State.HUMAN: f"{holder} has taken this conversation.",
                State.CLOSED: "This conversation is closed.",
            }[conversation.state]
        )


def latest_handoff(session: Session, conversation_id: str) -> Handoff | None:
    newest = select(Handoff).where(Handoff.conversation_id == conversation_id).order_by(Handoff.id.desc())
    return session.scalars(newest.limit(1)).first()


def hand_off(session: Session, conversation: Conversation, turn: Turn, reason: Reason) -> None:
    if _move(session, conversation, {State.BOT}, State.WAITING):
        session.add(Handoff(conversation_id=conversation.id, turn_id=turn.id, reason=reason))
        outbox.add(session, Errand.CARD, conversation.id, announce=True)
    elif reason is Reason.HIGH_RISK and (handoff := latest_handoff(session, conversation.id)):
        # It is waiting already, but perhaps now for something graver, which is what the queue should show.
        is_graver = GRAVITY.get(turn.intent or "", 1) > GRAVITY.get(handoff.turn.intent or "", 1)
        if handoff.reason != reason or is_graver:
            handoff.turn, handoff.reason = turn, reason
            outbox.add(session, Errand.CARD, conversation.id)


def take(session: Session, conversation: Conversation, agent: Agent) -> bool:
    """False if the agent has it already, as after a double click."""
    if conversation.state is State.HUMAN and conversation.agent_id == agent.id:
        return False
    if not _move(session, conversation, {State.WAITING}, State.HUMAN, agent_id=agent.id):
        raise NotYours(conversation)
    _mark_handoff(session, conversation, taken_at=now(), agent_id=agent.id)
    # Whatever the bot is drafting now must not arrive after the agent has.
    drafting = (Turn.conversation_id == conversation.id, Turn.status == TurnStatus.OPEN)
    session.execute(update(Turn).where(*drafting).values(status=TurnStatus.DROPPED, finished_at=now()))
    _announce(session, conversation, f"{agent.name} joined the chat.")
    return True


def back_to_bot(session: Session, conversation: Conversation, agent: Agent) -> None:
    left_open = _left_open(session, conversation)
    _end(session, conversation, agent, State.BOT, "You're chatting with the AI assistant again.")
    if left_open:
        session.add(Turn(conversation_id=conversation.id, first_seq=left_open[0].seq, last_seq=left_open[-1].seq))


def close(session: Session, conversation: Conversation, agent: Agent) -> None:
    if _left_open(session, conversation):  # It may have arrived just as the agent pressed the button.
        back_to_bot(session, conversation, agent)
    else:
        _end(session, conversation, agent, State.CLOSED, "This chat is closed. Write again whenever you need us.")


MOVES: dict[str, Callable[[Session, Conversation, Agent], bool | None]] = {
    "take": take,
    "back_to_bot": back_to_bot,
    "close": close,
}
"""What an agent's buttons do, by the name that Slack and the inbox both use."""


def reopen(session: Session, conversation: Conversation) -> None:
    _move(session, conversation, {State.CLOSED}, State.BOT)


def require_holder(conversation: Conversation, agent: Agent) -> None:
    if conversation.state is not State.HUMAN or conversation.agent_id != agent.id:
        raise NotYours(conversation)


def _left_open(session: Session, conversation: Conversation) -> list[Message]:
    """The shopper's last messages, if nobody has replied and they say more than goodbye."""
    latest = transcript.messages(session, conversation.id, after=conversation.last_seq - 10)
    unanswered = list(takewhile(lambda message: message.role is Role.SHOPPER, reversed(latest)))[::-1]
    return [] if all(is_pleasantry(message.text) for message in unanswered) else unanswered


def _end(session: Session, conversation: Conversation, agent: Agent, state: State, notice: str) -> None:
    # A manager can free a conversation whose agent has gone home.
    if not (agent.is_manager and conversation.state is State.HUMAN):
        require_holder(conversation, agent)
    _move(session, conversation, {State.HUMAN}, state, agent_id=None, memory={})
    _mark_handoff(session, conversation, ended_at=now())
    _announce(session, conversation, notice)


def _move(session: Session, conversation: Conversation, start: set[State], end: State, **columns: Any) -> bool:
    # Two agents can press Take at once; the WHERE clause lets only one of them win.
    moved = session.scalar(
        update(Conversation)
        .where(Conversation.id == conversation.id, Conversation.state.in_(start))
        .values(state=end, updated_at=now(), **columns)
        .returning(Conversation.id)
    )
    session.refresh(conversation)
    return moved is not None


def _mark_handoff(session: Session, conversation: Conversation, **columns: Any) -> None:
    unended = (Handoff.conversation_id == conversation.id, Handoff.ended_at.is_(None))
    session.execute(update(Handoff).where(*unended).values(**columns))


def _announce(session: Session, conversation: Conversation, notice: str) -> None:
    transcript.append(session, conversation, Role.SYSTEM, notice, mirror=False)
    outbox.add(session, Errand.CARD, conversation.id)
