"""The shopper's messages that an agent has not been shown, and those that nobody has answered."""

from itertools import takewhile

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.conversations.reasons import Reason
from bot.core.profile import load_profile
from bot.core.text import is_thanks
from bot.desk import queue
from models.conversations import Conversation, Message, Role
from models.handoffs import Thread
from models.people import Agent

PASSING = (Reason.PAUSED, Reason.MODEL_FAILED, Reason.TURN_FAILED, Reason.STORE_DOWN)
"""The bot could answer these another time. It would hand off any other question again."""


def note_shown(conversation: Conversation, agent: Agent, seq: int) -> None:
    conversation.shown = conversation.shown | {str(agent.id): max(seq, shown_to(conversation, agent))}


def shown_to(conversation: Conversation, agent: Agent) -> int:
    return int(conversation.shown.get(str(agent.id), 0))


def not_shown(session: Session, conversation: Conversation, agent: Agent) -> list[Message]:
    handoff = queue.latest_handoff(session, conversation.id)
    seen = max(handoff.seq if handoff else 0, shown_to(conversation, agent))
    if agent.slack_user:
        seen = max(seen, session.scalar(select(func.max(Thread.seq)).filter_by(conversation_id=conversation.id)) or 0)
    since = transcript.messages(session, conversation.id, after=seen)
    return [message for message in since if message.role is Role.SHOPPER and _needs_a_reply(message)]


def left_open(session: Session, conversation: Conversation) -> list[Message]:
    """The shopper's last messages, if nobody has replied and they say more than goodbye."""
    handoff = queue.latest_handoff(session, conversation.id)
    is_passing = handoff and handoff.reason in PASSING and not load_profile(session).is_paused
    promise = handoff.turn.reply_seq if handoff and is_passing else None
    latest = transcript.messages(session, conversation.id, after=conversation.last_seq - 20)
    sent = (each for each in reversed(latest) if "unsent" not in each.extras)
    spoken = (each for each in sent if each.role is not Role.SYSTEM and each.seq != promise)
    trailing = list(takewhile(lambda message: message.role is Role.SHOPPER, spoken))[::-1]
    return trailing if any(map(_needs_a_reply, trailing)) else []


def _needs_a_reply(message: Message) -> bool:
    return not is_thanks(message.text)
