"""Messages from people. Sending one twice stores it once."""

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.handoff import states, transcript
from bot.handoff.masking import mask
from models.base import now
from models.conversations import Conversation, Message, Role, State, Turn, TurnStatus
from models.people import Agent

PAUSE = timedelta(seconds=2)
LONGEST_BURST = timedelta(seconds=10)
LONGEST_REPLY = 40_000
"""Slack's own limit, so that nothing an agent can type there is refused."""


def from_shopper(
    session: Session,
    conversation: Conversation,
    text: str,
    client_id: str,
    product: str | None = None,
    *,
    pressed: bool = False,
) -> Message:
    """Store the message and, unless an agent has the conversation, the turn that will answer it.

    `pressed` means that it came from a button, so that no more is on its way.
    """
    text = mask(transcript.checked(text))
    if earlier := transcript.already_sent(session, conversation, client_id):
        return earlier
    if conversation.state is State.CLOSED:
        states.reopen(session, conversation)
    message = transcript.append(session, conversation, Role.SHOPPER, text, client_id=client_id, product=product)
    if conversation.state is not State.HUMAN:
        is_open = (Turn.conversation_id == conversation.id, Turn.status == TurnStatus.OPEN)
        turn = session.scalar(select(Turn).where(*is_open))
        turn = turn or Turn(conversation_id=conversation.id, first_seq=message.seq, created_at=now())
        # A burst of messages gets one reply.
        turn.last_seq = message.seq
        turn.not_before = now() if pressed else min(now() + _pause_after(text), turn.created_at + LONGEST_BURST)
        session.add(turn)
    return message


def _pause_after(text: str) -> timedelta:
    """How long to wait for more. A few words with no closing mark are often the start of something."""
    is_open_ended = len(text.split()) <= 4 and not text.endswith(("?", ".", "!"))
    return PAUSE if is_open_ended else timedelta()


def from_agent(
    session: Session, conversation: Conversation, agent: Agent, text: str, client_id: str, *, in_slack: bool = False
) -> Message:
    client_id = f"agent {agent.id} {client_id}"  # A shopper's ids hold no spaces, so these never meet them.
    if earlier := transcript.already_sent(session, conversation, client_id):
        return earlier
    states.require_holder(conversation, agent)
    text = transcript.checked(text, LONGEST_REPLY)
    return transcript.append(
        session, conversation, Role.AGENT, text, mirror=not in_slack, client_id=client_id, agent=agent
    )
