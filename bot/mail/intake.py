"""Store a mail, once, in the conversation that it belongs to."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.database import Database, take_lock
from bot.core.settings import Settings
from bot.handoff import identities, incoming, letters, outbox, transcript, visitors
from bot.locales.letters import NO_SUBJECT, not_taken
from bot.mail import machines, message_ids, subjects
from bot.mail.reading import Mail
from models.conversations import Conversation, Medium
from models.handoffs import Errand
from models.letters import Author, Letter

MAIL_LOCK = 0x3A11
ANSWERED_BY_MAIL = "The mailed reply was answered. That is a conversation of its own, linked from this one's page."
UNANSWERABLE = "Its sender takes no replies, so nothing can be mailed from here. See the original for an address."


def receive(db: Database, settings: Settings, mail: Mail) -> None:
    with db.write() as session:
        take_lock(session, MAIL_LOCK)
        if session.get(Letter, mail.key):
            return
        references = [*mail.references, mail.message_id] if mail.message_id else []
        letter = Letter(key=mail.key, author=Author.MACHINE, address=mail.sender, references=references)
        letter.subject, letter.text, letter.raw = mail.subject, mail.whole, mail.raw
        is_our_own = mail.sender == (settings.mail_from or "").lower() and not mail.machine
        letter.note = mail.machine
        if mail.machine:
            letter.conversation_id = _note_on_its_conversation(session, mail)
        else:
            try:
                with session.begin_nested():
                    letter.conversation_id = _admit(session, mail, is_answerable=not is_our_own)
                letter.author = Author.SHOPPER
            except incoming.Blocked:
                letter.note = "Its sender is blocked"
        session.add(letter)


def _admit(session: Session, mail: Mail, *, is_answerable: bool) -> str:
    conversation = _continued(session, mail) or _begun(session, mail, is_answerable=is_answerable)
    if not (conversation.began_by_mail or identities.has_entered_a_code(conversation, mail.sender)):
        conversation = _following(session, mail, conversation)
    room = max(incoming.room_for_files(session, conversation), 0)
    refused = mail.refused + [not_taken(file.name, incoming.NO_ROOM) for file in mail.files[room:]]
    extras = {"letter": mail.key, "refused": refused, "unreadable": mail.fault, "held": mail.held}
    text = mail.text or mail.subject or "A mail with no text."
    incoming.from_mail(session, conversation, text, {name: value for name, value in extras.items() if value})
    for number, file in enumerate(mail.files[:room]):
        incoming.file_from_shopper(session, conversation, file, f"{mail.key} {number}")
    return conversation.id


def _continued(session: Session, mail: Mail) -> Conversation | None:
    """A Message-ID is no secret, so the mail must come from the thread's own address too."""
    theirs = [each for each in _referred_to(session, mail) if mail.sender and each.address == mail.sender]
    for letter in theirs:
        if not subjects.is_same(letter.subject or NO_SUBJECT, mail.subject or NO_SUBJECT):
            continue
        conversation = transcript.find(session, letter.conversation_id or "", lock=True)
        if (conversation.email or "").lower() != mail.sender:
            continue
        # Only one who has read our own letters knows their ids. Anyone else may have forged the From line.
        if all(each.author is Author.SHOPPER for each in theirs):
            conversation.identity = None
        return conversation
    return None


def _begun(session: Session, mail: Mail, *, is_answerable: bool) -> Conversation:
    is_a_shoppers = (
        is_answerable and mail.sender and not machines.takes_no_reply(mail.sender, has_reply_to=mail.has_reply_to)
    )
    conversation_id, _ = transcript.start(session, visitors.digest(session, mail.sender) if is_a_shoppers else None)
    conversation = transcript.find(session, conversation_id, lock=True)
    conversation.medium, conversation.subject, conversation.sender_name = Medium.MAIL, mail.subject, mail.name
    if is_a_shoppers:
        conversation.email = mail.sender
    else:  # A storefront's contact form writes from such an address, for many a real shopper.
        conversation.mail_fault, conversation.declines_mail = UNANSWERABLE, True
    return conversation


def _following(session: Session, mail: Mail, chat: Conversation) -> Conversation:
    """Anyone can leave any address in a chat, and would read there what its owner writes."""
    if earlier := session.scalar(select(Conversation.id).filter_by(follows_id=chat.id, email=mail.sender)):
        return transcript.find(session, earlier, lock=True)
    conversation = _begun(session, mail, is_answerable=True)
    conversation.follows_id, conversation.memory = chat.id, {"answers_an_agent": True}
    outbox.add(session, Errand.ANNOUNCE, chat.id, text=ANSWERED_BY_MAIL)
    return conversation


def _note_on_its_conversation(session: Session, mail: Mail) -> str | None:
    ours = next((each for each in _referred_to(session, mail) if each.author in (Author.BOT, Author.TEAM)), None)
    if ours and mail.machine == machines.BOUNCE:
        conversation = transcript.find(session, ours.conversation_id or "", lock=True)
        letters.flag(session, conversation, f"A mail to {ours.address} bounced, so the shopper has not had it.")
    return ours.conversation_id if ours else None


def _referred_to(session: Session, mail: Mail) -> list[Letter]:
    """The latest first."""
    found = (session.get(Letter, message_ids.key_of(each)) for each in reversed(mail.references))
    return [each for each in found if each and each.conversation_id and each.address and not each.note]
