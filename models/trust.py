"""Scored drafts, what people said of them, and the audit's draws."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now


class RoundStatus(StrEnum):
    COLLECTING = "collecting"
    LABELLING = "labelling"
    CERTIFIED = "certified"
    FAILED = "failed"
    ABANDONED = "abandoned"


class Round(Base):
    """One try at a certificate, by a release up to schema 0015. It is only read."""

    __tablename__ = "rounds"

    id: Mapped[int] = mapped_column(primary_key=True)
    budget: Mapped[float]
    alpha: Mapped[float]
    size: Mapped[int]
    calibrator: Mapped[dict[str, Any]]
    thresholds: Mapped[list[float]] = mapped_column(JSON)
    chance: Mapped[float]
    """Of passing, as the fitting data foretold it."""
    model: Mapped[str]
    pipeline: Mapped[str]
    knowledge: Mapped[str]
    file: Mapped[str | None]
    """Where its questions came from; None for live traffic."""
    opened_at: Mapped[datetime] = mapped_column(default=now)
    collects_until: Mapped[datetime]

    status: Mapped[RoundStatus]
    drawn_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]
    result: Mapped[dict[str, Any] | None]
    curve: Mapped[list[dict[str, Any]]] = mapped_column(default=list)
    """What its own labels say of each threshold."""


class Origin(StrEnum):
    """Where a label came from, the most trusted first."""

    AUDIT = "audit"
    ROUND = "round"
    AGENT = "agent"
    THUMB = "thumb"


class Label(Base):
    __tablename__ = "labels"

    draft_id: Mapped[int] = mapped_column(ForeignKey("scored_drafts.id", ondelete="CASCADE"), primary_key=True)
    origin: Mapped[Origin] = mapped_column(primary_key=True)
    is_right: Mapped[bool]
    agent_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    created_at: Mapped[datetime] = mapped_column(default=now)


class ScoredDraft(Base):
    __tablename__ = "scored_drafts"
    __table_args__ = (Index("ix_scored_drafts_created_at_confidence", "created_at", "sendable", "confidence"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    turn_id: Mapped[int | None] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), index=True)
    conversation: Mapped[str]
    """Its conversation's id or, for a question from a file, a digest of the question."""
    model: Mapped[str]
    pipeline: Mapped[str]
    question: Mapped[str]
    context: Mapped[list[str]]
    text: Mapped[str]
    sources: Mapped[list[dict[str, Any]]]
    signals: Mapped[dict[str, Any]]
    confidence: Mapped[float] = mapped_column(server_default="0")
    """As it was scored at the time."""
    stated_reason: Mapped[str] = mapped_column(default="")
    sendable: Mapped[bool]
    """Nothing but its confidence stood between it and a plain answer."""
    round_id: Mapped[int | None] = mapped_column(ForeignKey("rounds.id"), index=True)
    created_at: Mapped[datetime] = mapped_column(default=now)

    labels: Mapped[list[Label]] = relationship(lazy="selectin", passive_deletes=True)

    @property
    def is_erased(self) -> bool:
        return not self.text

    def verdict(self, *origins: Origin) -> bool | None:
        """Whether it is right, by the most trusted label from `origins`, or from anywhere."""
        given = {label.origin: label.is_right for label in self.labels}
        return next((given[origin] for origin in origins or Origin if origin in given), None)


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    """Its source is wrong, so every answer from it is."""
    MISSED = "missed"
    """Its source is right, and does not answer the question."""


class AuditDay(Base):
    """A day whose draws have been made."""

    __tablename__ = "audit_days"

    id: Mapped[int] = mapped_column(primary_key=True)
    starts_at: Mapped[datetime] = mapped_column(index=True)
    ends_at: Mapped[datetime]
    answers: Mapped[int]
    """Those that could be drawn."""

    draws: Mapped[list["Draw"]] = relationship(lazy="selectin", order_by="Draw.turn_id", passive_deletes=True)


class Draw(Base):
    __tablename__ = "draws"

    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), primary_key=True)
    day_id: Mapped[int] = mapped_column(ForeignKey("audit_days.id", ondelete="CASCADE"), index=True)
    verdict: Mapped[Verdict | None]
    agent_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    is_announced: Mapped[bool] = mapped_column(default=False)
    """Its post has been queued, or is not wanted."""
    channel: Mapped[str | None]
    ts: Mapped[str | None]
    """These two are of its post in Slack."""
