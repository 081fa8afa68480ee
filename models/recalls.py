"""Answers that have been taken back, and the corrections that were sent for them."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, now


class Cause(StrEnum):
    MARKED_WRONG = "marked_wrong"
    CORRECTED = "corrected"
    RETIRED = "retired"
    RESTORED = "restored"
    REPRICED = "repriced"


SOURCE_CHANGED = (Cause.CORRECTED, Cause.RETIRED, Cause.REPRICED)


class Hold(StrEnum):
    """Which questions no longer get the answer."""

    ALL = "all"
    ITS_OWN = "its_own"
    """The source is right, and did not answer the questions for which it was marked wrong."""
    NONE = "none"


class Recall(Base):
    """It holds only the shop's own words."""

    __tablename__ = "recalls"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    lines: Mapped[list[dict[str, Any]]]
    """The title and quote of each source. An answer that cites all of them is the same answer."""
    cause: Mapped[Cause]
    hold: Mapped[Hold]
    marks: Mapped[dict[str, str]] = mapped_column(default=dict)
    """For each turn that was marked wrong, by its id, the digest of its question."""
    replacement: Mapped[str] = mapped_column(default="")
    """What the source says now."""
    opened_at: Mapped[datetime] = mapped_column(default=now)
    settled_at: Mapped[datetime | None]
    """When a manager sent corrections, or chose to send none."""

    @property
    def is_only_a_miss(self) -> bool:
        """Its source is right, and only the answers that were marked have misled anyone."""
        return self.cause is Cause.MARKED_WRONG and bool(self.marks) and self.hold is not Hold.ALL


class Retraction(Base):
    """A correction that has been sent. Its key lets a conversation have only one for a recall."""

    __tablename__ = "retractions"

    recall_id: Mapped[int] = mapped_column(ForeignKey("recalls.id", ondelete="CASCADE"), primary_key=True)
    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True)
    is_mailed: Mapped[bool]
    seq: Mapped[int | None]
    """Of its message."""
    created_at: Mapped[datetime] = mapped_column(default=now)
