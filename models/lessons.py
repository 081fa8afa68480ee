"""What staff have taught the bot, beside what was imported."""

from datetime import UTC, datetime
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now
from models.people import Agent

ENDED_BY_HAND = datetime(1970, 1, 2, tzinfo=UTC)
"""As a notice's end. Setting the clock back cannot revive it."""


class AnswerStatus(StrEnum):
    PROPOSED = "proposed"
    APPROVED = "approved"
    RETIRED = "retired"
    PREPARED = "prepared"
    """A hosted model wrote and verified it. With no text, the model was asked and gave no sure answer."""
    WITHHELD = "withheld"
    """It has no text. A manager has said that its everyday question goes to the team."""


class SavedAnswer(Base):
    """An agent's reply, a manager's own words, or the answer to an everyday question."""

    __tablename__ = "saved_answers"

    id: Mapped[int] = mapped_column(primary_key=True)
    question: Mapped[str]
    text: Mapped[str]
    product: Mapped[str | None]
    """The handle of the only product that it is true of."""
    wordings: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """Digests of the other ways in which its gap's shoppers put the question."""
    subject: Mapped[str | None]
    """The everyday question that it answers."""
    sources: Mapped[list[dict[str, str]]] = mapped_column(JSON, default=list, server_default="[]")
    """The lines of the pages that it was prepared from."""
    status: Mapped[AnswerStatus] = mapped_column(default=AnswerStatus.PROPOSED, index=True)
    review: Mapped[str | None]
    """What has changed on its subject since it was approved."""
    origin: Mapped[str | None] = mapped_column(unique=True)
    """The message that it was saved from, so that saving twice makes one."""
    author_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    updated_at: Mapped[datetime] = mapped_column(default=now, onupdate=now)

    author: Mapped[Agent | None] = relationship(lazy="joined")


MOST_REPLIES, LONGEST_REPLY_TITLE, LONGEST_REPLY = 100, 75, 2500
"""What fits in a Slack form."""


class SavedReply(Base):
    """Words that agents often need. The bot never uses them."""

    __tablename__ = "saved_replies"

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    text: Mapped[str]
    document: Mapped[str | None]
    """The file of macros that it came from, until someone saves it here."""


class Notice(Base):
    __tablename__ = "notices"

    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    topics: Mapped[list[str]] = mapped_column(default=list)
    """Intents whose every reply it leads."""
    subjects: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    """The everyday questions that it leads. Until a manager chooses, they are found by its meaning."""
    product: Mapped[str | None]
    expires_at: Mapped[datetime] = mapped_column(index=True)
    updated_at: Mapped[datetime] = mapped_column(default=now, onupdate=now)

    @property
    def was_ended_by_hand(self) -> bool:
        return self.expires_at == ENDED_BY_HAND


class Correction(Base):
    """A manager's wording for one imported passage. It holds through imports, until the passage itself changes."""

    __tablename__ = "corrections"

    passage: Mapped[str] = mapped_column(primary_key=True)
    """A digest of the passage and its place."""
    product: Mapped[str | None]
    text: Mapped[str]
    """Empty when the passage must not be quoted at all."""
    updated_at: Mapped[datetime] = mapped_column(default=now, onupdate=now)
