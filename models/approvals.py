"""Requests that wait for a person's approval, and what guards them."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now
from models.people import Agent


class Kind(StrEnum):
    REFUND = "refund"
    RETURN = "return"
    EXCHANGE = "exchange"
    EDIT = "edit"
    """A change to the items of an order that has not shipped."""
    CANCEL = "cancel"
    ADDRESS = "address_change"
    CUSTOM = "custom"
    """One of the shop's own actions."""

    @property
    def is_about_items(self) -> bool:
        return self in (Kind.REFUND, Kind.RETURN, Kind.EXCHANGE)

    @property
    def sends_goods_back(self) -> bool:
        return self in (Kind.RETURN, Kind.EXCHANGE)

    @property
    def swaps_items(self) -> bool:
        return self in (Kind.EXCHANGE, Kind.EDIT)

    @property
    def names_items(self) -> bool:
        return self.is_about_items or self.swaps_items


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
    WITHDRAWN = "withdrawn"


ENDED = (Stage.DONE, Stage.DENIED, Stage.FAILED, Stage.WITHDRAWN)


class StandingRule(Base):
    """A manager's approval, in advance, of requests of one kind that pass every check."""

    __tablename__ = "standing_rules"
    # Requests keep their rule's id, so SQLite must never hand out a deleted one again.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    manager_id: Mapped[int] = mapped_column(ForeignKey("agents.id"))
    """Whoever switched it on. Its approvals are theirs."""
    kind: Mapped[Kind]
    most: Mapped[Decimal]
    """What one request may be worth."""
    daily_sum: Mapped[Decimal]
    daily_count: Mapped[int]
    currency: Mapped[str]
    wait_minutes: Mapped[int]
    is_on: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)

    manager: Mapped[Agent] = relationship(lazy="selectin")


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
    """Each with its line's id, name, quantity and, from schema 0012, the price of one. `new` takes its place."""
    reason: Mapped[str]
    address: Mapped[dict[str, Any] | None]
    amount: Mapped[Decimal | None]
    currency: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
    slots: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")
    """What one of the shop's own actions will be given."""
    raised_by: Mapped[str | None]
    """The name of the agent who raised or last amended it."""
    followed_by: Mapped[int | None] = mapped_column(index=True)
    """The id of the refund that pays the rest of this one, or pays for this return."""
    is_follow_up: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It is such a refund."""
    fee: Mapped[Decimal | None]
    """What the shopper was told that a return costs."""
    balance: Mapped[Decimal | None]
    """What the shopper was told that they owe for the new items. It is negative if the shop owes them."""
    lines: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")
    """For an edit: the quantity of each of the order's lines, when the shopper confirmed it."""
    caveat: Mapped[str] = mapped_column(default="", server_default="")
    """What the shop's pages say that may rule it out."""

    full_amount: Mapped[Decimal | None]
    """What its items come to, if a person has set another amount."""
    leaves_items_out: Mapped[bool] = mapped_column(default=False, server_default=false())
    """An agent made it for fewer items than the shopper asked for, or than the order has."""
    explanation: Mapped[str] = mapped_column(default="", server_default="")
    """A person's reason for that amount, or for a denial. The shopper reads it."""
    label: Mapped[str] = mapped_column(default="", server_default="")
    """The link to a return's label."""
    later_words: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """What the shopper has written since a person last decided on it."""
    is_withdrawn: Mapped[bool] = mapped_column(default=False, server_default=false())
    """A model has read those words as taking it back."""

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

    rule_id: Mapped[int | None] = mapped_column(index=True)
    """The standing rule that will approve it, or has."""
    shown_at: Mapped[datetime | None]
    """When the team could first see that the rule will."""
    approved_by_rule_at: Mapped[datetime | None]
    rule_stopped_at: Mapped[datetime | None]
    """When somebody on the team stopped its rule."""

    approver: Mapped[Agent | None] = relationship(lazy="selectin")
    rule: Mapped[StandingRule | None] = relationship(
        primaryjoin="foreign(Approval.rule_id) == StandingRule.id", lazy="selectin", viewonly=True
    )

    @property
    def awaits_its_rule(self) -> bool:
        return self.stage is Stage.PENDING and self.rule_id is not None and not self.approved_by_rule_at

    @property
    def has_new_items(self) -> bool:
        return any("new" in item for item in self.items)

    @property
    def rest(self) -> Decimal:
        """What a partial refund leaves unpaid."""
        return max((self.full_amount or Decimal(0)) - (self.amount or Decimal(0)), Decimal(0))

    @property
    def is_partial(self) -> bool:
        return self.kind is Kind.REFUND and (self.rest > 0 or not (self.items or self.is_follow_up))

    @property
    def price(self) -> Decimal | None:
        """Of its items, if that was kept."""
        if not all("price" in item for item in self.items):
            return None
        return sum((Decimal(item["price"]) * item["quantity"] for item in self.items), Decimal(0))

    @property
    def covers_its_items(self) -> bool:
        """A refund that only leaves out the shipping still takes its items off the order."""
        is_enough = self.price is not None and (self.amount or 0) >= round(self.price, 2)
        return bool(self.items) and (is_enough or not self.rest)

    @property
    def passes_every_check(self) -> bool:
        return bool(self.checks) and all(each["passed"] for each in self.checks)


class LineClaim(Base):
    """The open request of an order's line, or of its address. The key lets each have only one."""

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
