"""Conversations, their messages, and the bot's turns."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now
from models.people import Agent


class State(StrEnum):
    BOT = "bot"
    WAITING = "waiting"
    HUMAN = "human"
    CLOSED = "closed"


class Role(StrEnum):
    SHOPPER = "shopper"
    BOT = "bot"
    AGENT = "agent"
    SYSTEM = "system"


class Decision(StrEnum):
    ANSWER = "answer"
    HEDGE = "hedge"
    CLARIFY = "clarify"
    DECLINE = "decline"
    ESCALATE = "escalate"


class Risk(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"

    @property
    def level(self) -> int:
        return list(Risk).index(self)


class TurnStatus(StrEnum):
    OPEN = "open"
    DONE = "done"
    DROPPED = "dropped"
    """An agent took the conversation before the bot had replied."""


class Conversation(Base):
    __tablename__ = "conversations"

    id: Mapped[str] = mapped_column(primary_key=True)
    token_hash: Mapped[str]
    state: Mapped[State] = mapped_column(default=State.BOT, index=True)
    agent_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    last_seq: Mapped[int] = mapped_column(default=0)
    memory: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """What the bot carries from one turn to the next, such as a half-finished order lookup."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
    updated_at: Mapped[datetime] = mapped_column(default=now, index=True)

    agent: Mapped[Agent | None] = relationship()


class Message(Base):
    __tablename__ = "messages"
    __table_args__ = (UniqueConstraint("conversation_id", "client_id"),)

    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True)
    seq: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    role: Mapped[Role]
    text: Mapped[str]
    client_id: Mapped[str | None]
    """The sender's own name for the message, which makes sending it twice harmless."""
    product: Mapped[str | None]
    """The handle of the product page that the shopper was on."""
    agent_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    extras: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """What the widget shows beside the text. The shopper receives all of it."""
    created_at: Mapped[datetime] = mapped_column(default=now)

    agent: Mapped[Agent | None] = relationship(lazy="joined")


class Turn(Base):
    """The bot's work on the shopper messages from `first_seq` to `last_seq`. A conversation has one open at most."""

    __tablename__ = "turns"

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), index=True)
    first_seq: Mapped[int]
    last_seq: Mapped[int]
    status: Mapped[TurnStatus] = mapped_column(default=TurnStatus.OPEN, index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    not_before: Mapped[datetime] = mapped_column(default=now)
    """The shopper may still be typing until then."""
    lease: Mapped[str | None]
    lease_until: Mapped[datetime] = mapped_column(default=now)
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
    finished_at: Mapped[datetime | None]

    reply_seq: Mapped[int | None]
    decision: Mapped[Decision | None]
    intent: Mapped[str | None]
    product: Mapped[str | None]
    """The handle of the product that the shopper asked about."""
    risk: Mapped[Risk | None]
    confidence: Mapped[float | None]
    model: Mapped[str | None]
    draft: Mapped[str | None]
    sources: Mapped[list[dict[str, Any]]] = mapped_column(default=list)
    signals: Mapped[dict[str, Any]] = mapped_column(default=dict)
    reasons: Mapped[list[str]] = mapped_column(default=list)
