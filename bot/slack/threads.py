"""Which Slack thread belongs to which conversation."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from models.handoffs import Thread


def current(session: Session, conversation_id: str) -> Thread | None:
    return session.scalar(select(Thread).where(Thread.conversation_id == conversation_id, ~Thread.is_lost))


def at(session: Session, channel: str | None, ts: str | None) -> Thread | None:
    return session.scalar(select(Thread).where(Thread.channel == channel, Thread.ts == ts))


def lose(session: Session, thread: Thread) -> None:
    """The next errand opens another. Replies in this one are still heard."""
    session.execute(update(Thread).where(Thread.id == thread.id).values(is_lost=True))


def link(thread: Thread) -> str:
    return f"https://slack.com/archives/{thread.channel}/p{thread.ts.replace('.', '')}"
