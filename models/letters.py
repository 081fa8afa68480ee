"""Mail that has come in or gone out."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, now


class Author(StrEnum):
    SHOPPER = "shopper"
    BOT = "bot"
    TEAM = "team"
    MACHINE = "machine"
    """A bounce, an auto-reply or a list. It is kept for the team, and never answered."""


class Letter(Base):
    """Erasing empties a row and keeps its key, so that the same mail is never handled again."""

    __tablename__ = "letters"

    key: Mapped[str] = mapped_column(primary_key=True)
    """The secret in our own Message-ID, or a digest of anyone else's."""
    conversation_id: Mapped[str | None] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), index=True)
    author: Mapped[Author]
    address: Mapped[str] = mapped_column(index=True)
    """The other party's, in lower case."""
    subject: Mapped[str] = mapped_column(default="")
    references: Mapped[list[str]] = mapped_column("message_ids", default=list)
    """Its thread's Message-IDs, ending with its own."""
    fingerprint: Mapped[str | None]
    """A digest of an incoming mail's id, sender and words. It is the key of one whose id was taken."""
    is_doubted: Mapped[bool] = mapped_column(default=False, server_default=false())
    """The address was typed into a form, or failed DMARC."""
    seqs: Mapped[list[int]] = mapped_column(default=list, server_default="[]")
    """The messages that an outgoing letter holds."""
    has_failed: Mapped[bool] = mapped_column(default=False, server_default=false())
    has_bounced: Mapped[bool] = mapped_column(default=False, server_default=false())
    note: Mapped[str] = mapped_column(default="")
    """Why it was not answered."""
    text: Mapped[str] = mapped_column(default="", deferred=True)
    """Its headers and all of its words, quotations included. Of our own, the words without their links."""
    raw: Mapped[bytes | None] = mapped_column(deferred=True)
    """None if it held a card number or a password."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
