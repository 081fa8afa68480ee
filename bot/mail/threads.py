"""The conversation that a mail belongs to."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations import identities, transcript
from bot.core.text import mailbox_of
from bot.desk import visitors
from bot.jobs import outbox
from bot.locales.letters import NO_SUBJECT
from bot.mail import machines, message_ids, subjects
from bot.mail.reading import Mail
from models.conversations import Conversation, Medium
from models.handoffs import JobKind
from models.letters import Author, Letter

ANSWERED_BY_MAIL = "The mailed reply was answered. That is a conversation of its own, linked from this one's page."
UNANSWERABLE = "Its sender takes no replies, so nothing can be mailed from here. See the original for an address."


def conversation_for(session: Session, mail: Mail, *, is_answerable: bool) -> Conversation:
    conversation = _continued(session, mail) or _begun(session, mail, is_answerable=is_answerable)
    if conversation.began_by_mail or identities.has_entered_a_code(conversation, mail.sender):
        return conversation
    return _following(session, mail, conversation)


def referred_to(session: Session, mail: Mail) -> list[Letter]:
    """The latest first."""
    found = (session.get(Letter, message_ids.key_of(each)) for each in reversed(mail.references))
    return [each for each in found if each and each.conversation_id and each.address and not each.note]


def has_a_new_subject(session: Session, mail: Mail) -> bool:
    earlier = referred_to(session, mail)
    return bool(earlier) and not any(_has_its_subject(letter, mail) for letter in earlier)


def _has_its_subject(letter: Letter, mail: Mail) -> bool:
    return subjects.is_same(letter.subject or NO_SUBJECT, mail.subject or NO_SUBJECT)


def _continued(session: Session, mail: Mail) -> Conversation | None:
    """A Message-ID is no secret, so the mail must come from the thread's own address too."""
    theirs = [each for each in referred_to(session, mail) if each.address == mail.sender]
    for letter in (each for each in theirs if _has_its_subject(each, mail)):
        conversation = transcript.find(session, letter.conversation_id or "", lock=True)
        conversation = _after_a_merge(session, conversation)
        if (conversation.email or "").lower() != mail.sender:
            continue
        # Only one who has read our own letters knows their ids. Anyone else may have forged the From line.
        if mail.is_doubted or all(each.author is Author.SHOPPER for each in theirs):
            conversation.identity = None
        return conversation
    return None


def _after_a_merge(session: Session, conversation: Conversation) -> Conversation:
    """Mail follows its thread only into other mail, since a chat's shopper would read it."""
    if not (conversation.merged_into_id and conversation.began_by_mail):
        return conversation
    kept = transcript.find(session, conversation.merged_into_id, lock=True)
    return kept if kept.began_by_mail and not kept.is_erased else conversation


def _begun(session: Session, mail: Mail, *, is_answerable: bool) -> Conversation:
    is_a_shoppers = is_answerable and mail.sender and not machines.takes_no_reply(mail.sender)
    visitor = visitors.digest(session, mailbox_of(mail.sender)) if is_a_shoppers else None
    conversation = transcript.find(session, transcript.start(session, visitor)[0], lock=True)
    conversation.medium, conversation.subject, conversation.sender_name = Medium.MAIL, mail.subject, mail.name
    if is_a_shoppers:
        conversation.email = mail.sender
    else:
        conversation.mail_fault, conversation.declines_mail = UNANSWERABLE, True
    return conversation


def _following(session: Session, mail: Mail, chat: Conversation) -> Conversation:
    """Anyone can leave any address in a chat, and would read there what its owner writes."""
    if earlier := session.scalar(select(Conversation.id).filter_by(follows_id=chat.id, email=mail.sender)):
        return transcript.find(session, earlier, lock=True)
    conversation = _begun(session, mail, is_answerable=True)
    conversation.follows_id, conversation.memory = chat.id, {"answers_an_agent": True}
    outbox.add(session, JobKind.ANNOUNCE, chat.id, text=ANSWERED_BY_MAIL)
    return conversation
