"""Requests that wait for a person's approval, and what guards them."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now
from models.people import Agent


class Kind(StrEnum):
    REFUND = "refund"
    RETURN = "return"
    EXCHANGE = "exchange"
    CANCEL = "cancel"
    ADDRESS = "address_change"
    CUSTOM = "custom"
    """One of the shop's own actions."""

    @property
    def is_about_items(self) -> bool:
        return self in (Kind.REFUND, Kind.RETURN, Kind.EXCHANGE)


class Stage(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    RUNNING = "running"
    """It may have reached the store. From here on nothing is sent without first looking."""
    ACCEPTED = "accepted"
    """The store has it, and has not finished."""
    UNKNOWN = "unknown"
    BY_HAND = "by_hand"
    DONE = "done"
    DENIED = "denied"
    FAILED = "failed"


ENDED = (Stage.DONE, Stage.DENIED, Stage.FAILED)


class Approval(Base):
    __tablename__ = "approvals"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    """Its name in the store, by which a lost outcome is found."""
    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id"), index=True)
    kind: Mapped[Kind]
    action: Mapped[str]
    """The name of the rasa-sdk action that carries it out."""
    order_id: Mapped[str | None] = mapped_column(index=True)
    order_name: Mapped[str | None]
    identity: Mapped[dict[str, Any] | None]
    items: Mapped[list[dict[str, Any]]]
    """Each with its line's id, name and quantity."""
    reason: Mapped[str]
    address: Mapped[dict[str, Any] | None]
    amount: Mapped[Decimal | None]
    currency: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)

    checks: Mapped[list[dict[str, Any]]]
    refunded: Mapped[Decimal]
    refundable: Mapped[Decimal]
    checked_at: Mapped[datetime] = mapped_column(default=now)
    """When the store gave the three above, which are what the approver sees."""

    stage: Mapped[Stage] = mapped_column(default=Stage.PENDING, index=True)
    version: Mapped[int] = mapped_column(default=1)
    """It rises with each step, so that a button from before the step does nothing."""
    note: Mapped[str] = mapped_column(default="")
    """Why it is at this stage."""
    approver_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    history: Mapped[list[dict[str, Any]]] = mapped_column(default=list)
    """Every step: when, by whom, to which stage, and for how much."""
    started_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]

    approver: Mapped[Agent | None] = relationship(lazy="selectin")


class Claim(Base):
    """An order line's open request. The key lets it have only one."""

    __tablename__ = "claims"

    order_id: Mapped[str] = mapped_column(primary_key=True)
    line_id: Mapped[str] = mapped_column(primary_key=True)
    approval_id: Mapped[int] = mapped_column(ForeignKey("approvals.id", ondelete="CASCADE"), index=True)


class Guess(Base):
    """A failed try at an order or a password, or a mailed code. They are counted across conversations."""

    __tablename__ = "guesses"

    id: Mapped[int] = mapped_column(primary_key=True)
    subject: Mapped[str] = mapped_column(index=True)
    """A digest of the order number, email or visitor."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
