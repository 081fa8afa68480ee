"""Which Slack thread belongs to which conversation."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from models.conversations import Conversation
from models.handoffs import Thread


def current(session: Session, conversation_id: str) -> Thread | None:
    return session.scalar(select(Thread).where(Thread.conversation_id == conversation_id, ~Thread.is_lost))


def at(session: Session, channel: str | None, ts: str | None) -> Thread | None:
    return session.scalar(select(Thread).where(Thread.channel == channel, Thread.ts == ts))


def keep(session: Session, conversation: Conversation, channel: str, ts: str, opened_by: int | None = None) -> Thread:
    """Record a card. An agent's press can get here before the worker that posted it."""
    thread = at(session, channel, ts) or Thread(conversation_id=conversation.id, channel=channel, ts=ts, seq=0)
    thread.opened_by = opened_by or thread.opened_by
    session.add(thread)
    return thread


def lose(session: Session, thread: Thread) -> None:
    """The next job opens another. Replies in this one are still heard."""
    session.execute(update(Thread).where(Thread.id == thread.id).values(is_lost=True))


def link(thread: Thread) -> str:
    return f"https://slack.com/archives/{thread.channel}/p{thread.ts.replace('.', '')}"
