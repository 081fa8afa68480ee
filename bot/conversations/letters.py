"""The record of a conversation's mail."""

import secrets
from datetime import timedelta

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from bot.conversations import receipts, transcript
from bot.core.text import EMAIL, mailbox_of, words
from bot.jobs import outbox
from models.base import now
from models.conversations import Conversation, Message, Role
from models.handoffs import JobKind
from models.letters import Author, Letter

MOST_AUTOMATIC, CAP_MEMORY = 10, timedelta(days=1)
"""To one address. Two machines that answer each other stop here, and so does mail that is forged to pester someone."""
SHORTEST_REPEAT, REPEAT_MEMORY = 8, timedelta(hours=1)
"""In words. A shopper may well say "Yes, send it" twice."""
SET_ASIDE_LIFE = timedelta(days=30)


def outgoing(session: Session, conversation: Conversation, author: Author) -> str:
    """The key of a letter that is about to be sent."""
    key, address = secrets.token_hex(16), (conversation.email or "").lower()
    session.add(Letter(key=key, conversation_id=conversation.id, author=author, address=address))
    return key


def mail_what_is_unseen(session: Session, conversation: Conversation, author: Author = Author.TEAM) -> None:
    key, after, until = outgoing(session, conversation, author), conversation.seen_seq, conversation.last_seq
    outbox.add(session, JobKind.MAIL_REPLIES, conversation.id, letter=key, after=after, until=until)
    transcript.mark_seen(conversation, conversation.last_seq)


def is_capped(session: Session, address: str) -> bool:
    lately = select(Letter.address).where(Letter.author == Author.BOT, Letter.created_at > now() - CAP_MEMORY)
    return list(map(mailbox_of, session.scalars(lately))).count(mailbox_of(address)) >= MOST_AUTOMATIC


def is_repeated(session: Session, conversation: Conversation, text: str) -> bool:
    """Whether the sender has just written the same in this thread, or twice in others, apart from a ticket's number."""
    if len(wording := _without_figures(text)) < SHORTEST_REPEAT or not conversation.visitor:
        return False
    theirs = (Conversation.visitor == conversation.visitor, Message.role == Role.SHOPPER)
    lately = select(Message).join(Conversation).where(*theirs, Message.created_at > now() - REPEAT_MEMORY)
    same = [each.conversation_id for each in session.scalars(lately) if _without_figures(each.text) == wording]
    return conversation.id in same or len(same) > 1


def _without_figures(text: str) -> list[str]:
    return [word for word in words(text) if word.isalpha()]


def texts(session: Session, conversation: Conversation) -> tuple[list[str], list[str]]:
    """Of our letters, and of all else that was said."""
    own = Letter.conversation_id.in_([conversation.id, conversation.follows_id])
    rows = session.execute(select(Letter.author, Letter.text).where(own).order_by(Letter.created_at)).all()
    ours = [text for author, text in rows if author in (Author.BOT, Author.TEAM)]
    return list(filter(None, ours)), [text for _, text in rows]


def fates(session: Session, conversation_id: str) -> dict[int, bool]:
    """Whether each message that was put in a letter has gone out."""
    sent = select(Letter.seqs, Letter.has_failed).filter_by(conversation_id=conversation_id).order_by(Letter.created_at)
    return {seq: not has_failed for seqs, has_failed in session.execute(sent) for seq in seqs}


def fail(session: Session, letter: Letter, fault: str) -> None:
    letter.has_failed = True
    flag(session, transcript.find(session, letter.conversation_id or "", lock=True), fault)
    receipts.tick(session, letter.conversation_id or "", letter.seqs, receipts.of_a_letter(letter))


def sent_keys(session: Session, conversation_id: str) -> list[str]:
    """Of the team's letters that have gone out. A letter gets its subject as it is written."""
    ours = select(Letter.key).filter_by(conversation_id=conversation_id, author=Author.TEAM, has_failed=False)
    return list(session.scalars(ours.where(Letter.subject != "").order_by(Letter.created_at)))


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
        outbox.add(session, JobKind.ANNOUNCE, conversation.id, text=fault)
        outbox.add(session, JobKind.CARD, conversation.id)


def erase(session: Session, *which: ColumnElement[bool]) -> None:
    blank: dict[str, object] = {"address": "", "subject": "", "references": [], "note": "", "text": "", "raw": None}
    session.execute(update(Letter).where(*which).values(**blank))
