"""Changes that are tried before they go live, and the tests that a shop keeps."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now
from models.people import Agent


class Expect(StrEnum):
    ANSWER = "answer"
    NO_ANSWER = "no_answer"
    HUMAN = "human"


class KeptTest(Base):
    __tablename__ = "kept_tests"

    id: Mapped[int] = mapped_column(primary_key=True)
    turn_id: Mapped[int | None] = mapped_column(ForeignKey("turns.id", ondelete="SET NULL"), unique=True)
    shopper: Mapped[str | None]
    """Once retention has erased its conversation, a digest of the shopper's address, for export and erasure."""
    message: Mapped[str]
    product: Mapped[str | None]
    """The handle of the product page that it is asked on."""
    history: Mapped[list[dict[str, Any]]] = mapped_column(default=list)
    expect: Mapped[Expect]
    evidence: Mapped[list[str]] = mapped_column(default=list)
    """A right answer holds one of these."""


class RehearsalStatus(StrEnum):
    PLANNED = "planned"
    """It would cost money, and waits for the manager to start it."""
    RUNNING = "running"
    DONE = "done"
    STOPPED = "stopped"


class Rehearsal(Base):
    __tablename__ = "rehearsals"

    id: Mapped[int] = mapped_column(primary_key=True)
    agent_id: Mapped[int] = mapped_column(ForeignKey("agents.id"))
    change: Mapped[dict[str, Any]]
    replaces: Mapped[str]
    """A digest of what the change would replace, so that it never goes live over a later edit."""
    status: Mapped[RehearsalStatus]
    error: Mapped[str] = mapped_column(default="")
    estimate: Mapped[float]
    cost: Mapped[float] = mapped_column(default=0.0)
    """These two are in US dollars."""
    created_at: Mapped[datetime] = mapped_column(default=now)
    applied_at: Mapped[datetime | None]

    agent: Mapped[Agent] = relationship(lazy="joined")


class Take(Base):
    """One question of a rehearsal: a shopper's turn, or a kept test."""

    __tablename__ = "takes"

    id: Mapped[int] = mapped_column(primary_key=True)
    rehearsal_id: Mapped[int] = mapped_column(ForeignKey("rehearsals.id", ondelete="CASCADE"), index=True)
    turn_id: Mapped[int | None] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), index=True)
    test_id: Mapped[int | None] = mapped_column(ForeignKey("kept_tests.id", ondelete="CASCADE"), index=True)
    times: Mapped[int] = mapped_column(default=1)
    """How often it was asked."""
    claimed_until: Mapped[datetime] = mapped_column(default=now)
    result: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
