"""Conversations' tags, and what a manager has tied to a tag."""

from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base
from models.people import Agent


class Priority(StrEnum):
    LOW = "low"
    HIGH = "high"
    URGENT = "urgent"


class Tagging(Base):
    __tablename__ = "taggings"

    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True, index=True)
    gravity: Mapped[int] = mapped_column(default=0)
    """Of the matter that it names. A product's tag and an agent's have none."""


class TagRule(Base):
    """Whatever is None stays as it is for any other handoff."""

    __tablename__ = "tag_rules"

    name: Mapped[str] = mapped_column(primary_key=True)
    priority: Mapped[Priority | None]
    reply_minutes: Mapped[int | None]
    assignee_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    channel: Mapped[str | None]

    assignee: Mapped[Agent | None] = relationship(lazy="joined")
