"""Conversations, their messages, and the bot's turns."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, false, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now
from models.people import Agent

TO_REVIEW = text("NOT is_helpful AND NOT is_reviewed")


class State(StrEnum):
    BOT = "bot"
    WAITING = "waiting"
    HUMAN = "human"
    CLOSED = "closed"


class Medium(StrEnum):
    CHAT = "chat"
    MAIL = "mail"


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


class Fate(StrEnum):
    """What an agent did with a draft that was held back."""

    SENT = "sent"
    EDITED = "edited"
    WRONG = "wrong"


class Outcome(StrEnum):
    CONFIRMED = "confirmed"
    ANSWERED = "answered"
    HANDED_OFF = "handed_off"
    ABANDONED = "abandoned"


class Conversation(Base):
    __tablename__ = "conversations"
    __table_args__ = (Index("ix_conversations_is_erased_updated_at", "is_erased", "updated_at"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    token_hash: Mapped[str]
    state: Mapped[State] = mapped_column(default=State.BOT, index=True)
    agent_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    last_seq: Mapped[int] = mapped_column(default=0)
    memory: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """What the bot carries from one turn to the next, such as a half-finished order lookup."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
    updated_at: Mapped[datetime] = mapped_column(default=now)

    medium: Mapped[Medium] = mapped_column(default=Medium.CHAT, server_default=Medium.CHAT.value)
    """How the shopper last wrote, and so how they are answered."""
    subject: Mapped[str | None]
    """Of the mail that began it. None if it began in the widget."""
    sender_name: Mapped[str | None]
    follows_id: Mapped[str | None] = mapped_column(index=True)
    """The chat whose mailed reply it answers. Only the team sees the two together."""
    merged_into_id: Mapped[str | None] = mapped_column(index=True)
    merged_seq: Mapped[int] = mapped_column(default=0, server_default="0")
    """The team reads its messages up to here in that other conversation. No shopper does."""
    case_details: Mapped[dict[str, str]] = mapped_column(default=dict, server_default="{}")
    """What the shopper has answered to each question of one of the shop's own cases."""
    case_turn_id: Mapped[int | None]
    """The turn that began the case, while it is being collected."""
    case_due_at: Mapped[datetime | None] = mapped_column(index=True)
    """When that case goes to the team unfinished."""
    mail_fault: Mapped[str | None]
    """Why a reply did not reach the shopper by mail, until somebody has dealt with that."""
    shown: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")
    """By an agent's id, the last message that the inbox has shown them."""
    summary: Mapped[str | None]
    summary_seq: Mapped[int] = mapped_column(default=0, server_default="0")

    visitor: Mapped[str | None] = mapped_column(index=True)
    """A keyed digest of the shopper's network address, if that is known, or of the address that they mail from."""
    blocked_at: Mapped[datetime | None]
    owed_since: Mapped[datetime | None]
    """Since when the agent who has it owes a reply."""
    email: Mapped[str | None]
    """Where the shopper asked to be reached. Nobody has checked that it is theirs."""
    email_is_doubted: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Schema 0007 kept an address that failed an order lookup. It may be a stranger's, so it gets no mail."""
    declines_mail: Mapped[bool] = mapped_column(default=False, server_default=false())
    identity: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """Who the shopper has proved to be, and until when."""
    order_summary: Mapped[str | None]
    """For the team: the order that the shopper last showed to be theirs."""
    looked_up: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """The shopper's order that was last looked up, from which a request can be raised."""
    action_memory: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")
    """The slots and buttons of the shop's own actions. Unlike `memory`, it outlasts a handoff."""
    seen_seq: Mapped[int] = mapped_column(default=0, server_default="0")
    """The last message that the shopper has seen, or been mailed."""
    unseen_since: Mapped[datetime | None] = mapped_column(index=True)
    """When an agent wrote the first message after that one."""
    rating: Mapped[int | None]
    """The shopper's, from 1 to 5."""

    # These sum up its turns, so that a report reads one table.
    outcome: Mapped[Outcome | None]
    """None until the bot has replied."""
    reason: Mapped[str | None]
    """Why it was first handed off."""
    intent: Mapped[str | None]
    risk: Mapped[Risk | None]
    """These two are of that handoff or, with none, of its first question."""
    topic: Mapped[str | None] = mapped_column(index=True)
    """Its first everyday question. It is empty if there is none, and None until the conversation has been read."""
    product: Mapped[str | None]
    """The handle of the first product that it asked about."""
    cost: Mapped[float] = mapped_column(default=0.0, server_default="0")
    """Of its model calls, in US dollars."""
    is_erased: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Its words, files and details are gone. Its counts are not."""
    is_sample: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It is part of the demo's made-up history."""

    agent: Mapped[Agent | None] = relationship()

    @property
    def request_under_way(self) -> dict[str, Any]:
        """What the bot has collected so far. It is empty if the bot is collecting nothing."""
        return dict(self.memory.get("task", {}).get("request", {}))

    @property
    def is_with_the_team(self) -> bool:
        return self.state in (State.WAITING, State.HUMAN)

    @property
    def began_by_mail(self) -> bool:
        """Then nobody holds its token, and only its own address ever hears from it."""
        return self.subject is not None


class ChatLink(Base):
    """A further token for a conversation, from a link in a mail."""

    __tablename__ = "chat_links"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), index=True)
    expires_at: Mapped[datetime]


class Attachment(Base):
    __tablename__ = "attachments"

    id: Mapped[str] = mapped_column(primary_key=True)
    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    media_type: Mapped[str]
    data: Mapped[bytes]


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
    replaces: Mapped[int | None]
    """The seq of the message that it corrects. With no text, it deletes that message."""
    thread_id: Mapped[int | None]
    """The Slack thread that it was written in, which needs no copy of it."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)

    agent: Mapped[Agent | None] = relationship(lazy="joined")

    @property
    def is_from_the_team(self) -> bool:
        """An agent's reply, or the outcome of a request."""
        return self.role is Role.AGENT or "request" in self.extras

    @property
    def as_written(self) -> str:
        """For the team. Of a mail, `text` is only what the bot reads."""
        return str(self.extras.get("written", self.text))

    @property
    def faults(self) -> list[str]:
        """Of a mail: the files that were not taken, and why it could not be read."""
        return list(filter(None, [*self.extras.get("refused", []), self.extras.get("unreadable")]))

    @property
    def attachment(self) -> dict[str, str] | None:
        """The id, name and type of its file."""
        return self.extras.get("attachment")


class Remark(Base):
    """Something that an agent typed, in its latest version, whether or not the shopper gets it."""

    __tablename__ = "remarks"

    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    """Slack's name for it, or the inbox form's."""
    agent_id: Mapped[int] = mapped_column(ForeignKey("agents.id"))
    by_holder: Mapped[bool]
    """Its writer had the conversation at the time."""
    version: Mapped[float]
    aside: Mapped[str] = mapped_column(default="")
    """The part that stays with the team."""
    files: Mapped[list[str]] = mapped_column(default=list)
    """The ids of the Slack files in it that are for the shopper."""
    seq: Mapped[int | None]
    """The message that the shopper got."""
    thread_id: Mapped[int | None]
    written_at: Mapped[datetime]

    agent: Mapped[Agent] = relationship(lazy="joined")


class Turn(Base):
    """The bot's work on the shopper messages from `first_seq` to `last_seq`. A conversation has one open at most."""

    __tablename__ = "turns"
    __table_args__ = (
        Index("ix_turns_created_at_decision", "created_at", "decision"),
        Index("ix_turns_to_review", "id", postgresql_where=TO_REVIEW, sqlite_where=TO_REVIEW),
    )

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
    created_at: Mapped[datetime] = mapped_column(default=now)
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
    fate: Mapped[Fate | None]
    is_helpful: Mapped[bool | None]
    """The shopper's thumb."""
    is_reviewed: Mapped[bool] = mapped_column(default=False, server_default=false())
    """A manager has looked at it, after a thumb down."""
    sources: Mapped[list[dict[str, Any]]] = mapped_column(default=list)
    signals: Mapped[dict[str, Any]] = mapped_column(default=dict)
    reasons: Mapped[list[str]] = mapped_column(default=list)
