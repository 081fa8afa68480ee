"""The record of a conversation's mail."""

import secrets
from datetime import timedelta

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session

from bot.core.text import EMAIL
from bot.handoff import outbox, transcript
from models.base import now
from models.conversations import Conversation
from models.handoffs import Errand
from models.letters import Author, Letter

MOST_AUTOMATIC, CAP_MEMORY = 10, timedelta(days=1)
"""To one address. Two machines that answer each other stop here, and so does mail that is forged to pester someone."""
SET_ASIDE_LIFE = timedelta(days=30)


def outgoing(session: Session, conversation: Conversation, author: Author) -> str:
    """The key of a letter that is about to be sent."""
    key, address = secrets.token_hex(16), (conversation.email or "").lower()
    session.add(Letter(key=key, conversation_id=conversation.id, author=author, address=address))
    return key


def mail_what_is_unseen(session: Session, conversation: Conversation, author: Author = Author.TEAM) -> None:
    key, after, until = outgoing(session, conversation, author), conversation.seen_seq, conversation.last_seq
    outbox.add(session, Errand.MAIL_REPLIES, conversation.id, letter=key, after=after, until=until)
    transcript.mark_seen(conversation, conversation.last_seq)


def is_capped(session: Session, address: str) -> bool:
    lately = (Letter.address == address.lower(), Letter.created_at > now() - CAP_MEMORY)
    return (session.scalar(select(func.count()).where(*lately, Letter.author == Author.BOT)) or 0) >= MOST_AUTOMATIC


def received(session: Session, conversation_id: str) -> list[Letter]:
    theirs = (Letter.conversation_id == conversation_id, Letter.author.in_([Author.SHOPPER, Author.MACHINE]))
    return list(session.scalars(select(Letter).where(*theirs, Letter.text != "").order_by(Letter.created_at)))


def mentioning(session: Session, email: str) -> list[Letter]:
    """As a contact form's mail does in its Reply-To, or a bounce in its report."""
    found = session.scalars(select(Letter).where(Letter.text.icontains(email, autoescape=True)))
    return [each for each in found if email in EMAIL.findall(each.text.lower())]


def set_aside(session: Session) -> list[Letter]:
    """The latest of those that belong to no conversation."""
    loose = select(Letter).where(Letter.conversation_id.is_(None), Letter.note != "")
    return list(session.scalars(loose.order_by(Letter.created_at.desc()).limit(100)))


def flag(session: Session, conversation: Conversation, fault: str) -> None:
    """On the conversation, in the inbox, and in its Slack thread."""
    if not conversation.is_erased and conversation.mail_fault != fault:
        conversation.mail_fault = fault
        outbox.add(session, Errand.ANNOUNCE, conversation.id, text=fault)
        outbox.add(session, Errand.CARD, conversation.id)


def erase(session: Session, *which: ColumnElement[bool]) -> None:
    blank: dict[str, object] = {"address": "", "subject": "", "references": [], "note": "", "text": "", "raw": None}
    session.execute(update(Letter).where(*which).values(**blank))
