"""Handoffs to people, and the work that must leave this process."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now
from models.conversations import Turn


class Handoff(Base):
    __tablename__ = "handoffs"

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), index=True)
    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"))
    reason: Mapped[str]
    agent_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
    taken_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]

    turn: Mapped[Turn] = relationship(lazy="joined")


class Errand(StrEnum):
    CARD = "card"
    """Post the conversation's Slack card, or bring it up to date."""
    MIRROR = "mirror"
    """Copy one message into the conversation's Slack thread."""
    HINT = "hint"
    """Tell one Slack user something in private."""
    IMPORT = "import"
    """Import what was uploaded together."""


class OutboxStatus(StrEnum):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"


class Outbox(Base):
    """An errand for a worker, written in the transaction that made it necessary."""

    __tablename__ = "outbox"

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation_id: Mapped[str | None] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), index=True)
    errand: Mapped[Errand]
    payload: Mapped[dict[str, Any]] = mapped_column(default=dict)
    status: Mapped[OutboxStatus] = mapped_column(default=OutboxStatus.PENDING, index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[datetime] = mapped_column(default=now)
    """When a worker may next claim it. Claiming moves this ahead, so it is the lease too."""
    error: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)


class SlackThread(Base):
    __tablename__ = "slack_threads"
    __table_args__ = (UniqueConstraint("channel", "ts"),)

    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True)
    channel: Mapped[str]
    ts: Mapped[str]
