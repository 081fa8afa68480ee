"""Handoffs to people, and the work that must leave this process."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint, false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now
from models.conversations import Turn
from models.people import Agent


class Parking(StrEnum):
    """Why a conversation is out of the team's way for now."""

    SHOPPER = "shopper"
    SNOOZED = "snoozed"


class HandoffRecord(Base):
    __tablename__ = "handoffs"

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), index=True)
    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), index=True)
    reason: Mapped[str]
    agent_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
    taken_at: Mapped[datetime | None]
    replied_at: Mapped[datetime | None]
    """When a person first answered the shopper, or decided their request."""
    ended_at: Mapped[datetime | None] = mapped_column(index=True)
    seq: Mapped[int] = mapped_column(default=0, server_default="0")
    """The conversation's last message at the time. The card shows up to here, and the thread the rest."""
    gravity: Mapped[int] = mapped_column(default=0, server_default="0")
    """The graver are posted, and taken, first."""
    is_held: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Its visitor has several waiting already, so for now it waits in the inbox alone."""
    is_owed_a_reply: Mapped[bool] = mapped_column(default=True, server_default=true())
    """The shopper waits for more than decisions on their requests."""
    nudges: Mapped[int] = mapped_column(default=0, server_default="0")
    nudged_at: Mapped[datetime | None]

    # These four come from its conversation's tags.
    priority: Mapped[float | None]
    """It takes the place of `gravity` in the queue's order."""
    reply_minutes: Mapped[int | None]
    assignee_id: Mapped[int | None]
    """Who should take it."""
    channel: Mapped[str | None]

    parking: Mapped[Parking | None]
    parked_at: Mapped[datetime | None]
    parked_until: Mapped[datetime | None]
    parked_seconds: Mapped[int] = mapped_column(default=0, server_default="0")
    """Of opening hours, before the first reply. The deadline does not count them."""
    is_back: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Its time has come, and nobody has replied since. So it does not close by itself."""

    turn: Mapped[Turn] = relationship(lazy="joined")
    assignee: Mapped[Agent | None] = relationship(
        primaryjoin="foreign(HandoffRecord.assignee_id) == Agent.id", lazy="selectin", viewonly=True
    )


class Lane(StrEnum):
    """A conversation's jobs keep their order within a lane, so one service being down holds up no other."""

    SLACK = "slack"
    FILES = "files"
    MAIL = "mail"
    IMPORT = "import"
    LOOKUPS = "lookups"
    WEBHOOKS = "webhooks"
    STORE = "store"
    """Its jobs keep no order, since each approval guards itself."""


class JobKind(StrEnum):
    CARD = "card"
    """Post the conversation's Slack card, or bring it up to date."""
    MIRROR = "mirror"
    """Copy the conversation's messages, up to a given one, into its Slack thread."""
    HINT = "hint"
    """Tell one Slack user something in private."""
    TICK = "tick"
    """Mark a Slack message as relayed, seen, mailed or not delivered."""
    NUDGE = "nudge"
    ANNOUNCE = "announce"
    """Tell the team something, in the conversation's thread or else in the channel."""
    BACKLOG = "backlog"
    DIGEST = "digest"
    DRAW = "draw"
    """Post one of the audit's draws, or bring its post up to date."""
    RECALIBRATE = "recalibrate"
    ERASE = "erase"
    """Delete all that the bot has posted about the conversation."""
    FETCH = "fetch"
    """Download an agent's file from Slack, for the shopper."""
    MAIL_REPLIES = "mail_replies"
    MAIL = "mail"
    READMIT = "readmit"
    """Take in the mail that was set aside while its sender was blocked."""
    EXECUTE = "execute"
    """Carry out an approved request, or find out what became of it."""
    LOOK_UP = "look_up"
    """Find an order for an agent, and show it in their Slack form."""
    HISTORY = "history"
    """The same, for a shopper's earlier orders."""
    WEBHOOK = "webhook"
    SYNC = "sync"
    IMPORT = "import"
    """Import what was uploaded together."""
    REFRESH = "refresh"
    """Fetch an imported address again."""

    @property
    def lane(self) -> Lane:
        return _LANES.get(self, Lane.SLACK)


_LANES = {
    JobKind.FETCH: Lane.FILES,
    JobKind.READMIT: Lane.FILES,
    JobKind.MAIL_REPLIES: Lane.MAIL,
    JobKind.MAIL: Lane.MAIL,
    JobKind.EXECUTE: Lane.STORE,
    JobKind.LOOK_UP: Lane.LOOKUPS,
    JobKind.HISTORY: Lane.LOOKUPS,
    JobKind.WEBHOOK: Lane.WEBHOOKS,
    JobKind.RECALIBRATE: Lane.IMPORT,
    JobKind.SYNC: Lane.IMPORT,
    JobKind.IMPORT: Lane.IMPORT,
    JobKind.REFRESH: Lane.IMPORT,
}


class JobStatus(StrEnum):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"


class Job(Base):
    """A job for a worker, written in the transaction that made it necessary."""

    __tablename__ = "outbox"

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation_id: Mapped[str | None] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), index=True)
    kind: Mapped[JobKind] = mapped_column("errand")
    lane: Mapped[Lane] = mapped_column(server_default=Lane.SLACK.value)
    priority: Mapped[int] = mapped_column(default=0, server_default="0")
    payload: Mapped[dict[str, Any]] = mapped_column(default=dict)
    status: Mapped[JobStatus] = mapped_column(default=JobStatus.PENDING, index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[datetime] = mapped_column(default=now)
    """When a worker may next claim it. Claiming moves this ahead, so it is the lease's end too."""
    lease: Mapped[str | None]
    """Names the latest claim. Only the worker that made it may renew or settle the job."""
    error: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)


class Thread(Base):
    """A card in Slack and the replies under it. A conversation gets another only if its card is lost."""

    __tablename__ = "threads"
    __table_args__ = (UniqueConstraint("channel", "ts"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), index=True)
    channel: Mapped[str]
    ts: Mapped[str]
    opened_by: Mapped[int | None]
    """The job that posted the card."""
    seq: Mapped[int] = mapped_column(default=0)
    """The last message that has been copied, or needed no copy."""
    is_lost: Mapped[bool] = mapped_column(default=False)


class Service(StrEnum):
    SLACK = "slack"
    SLACK_SOCKET = "slack_socket"
    MODEL = "model"
    STORE = "store"
    MAIL = "mail"
    ACTIONS = "actions"
    MAILBOX = "mailbox"
    WEBHOOK = "webhook"


class Outage(Base):
    """A service that failed when it was last used."""

    __tablename__ = "outages"

    service: Mapped[Service] = mapped_column(primary_key=True)
    since: Mapped[datetime] = mapped_column(default=now)
    cause: Mapped[str]
    is_reported: Mapped[bool] = mapped_column(default=False)
