"""Store a mail, once, in the conversation that it belongs to."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.conversations import letters
from bot.core.database import Database, take_lock
from bot.core.profile import load_profile
from bot.core.settings import Settings
from bot.core.text import mailbox_of
from bot.locales.letters import not_taken
from bot.mail import machines, message_ids, quoting, threads
from bot.mail.parsing import PastALimit
from bot.mail.reading import LONGEST_TEXT, Mail, read
from bot.mail.relays import Relays
from bot.privacy import restoring
from bot.turn import incoming
from models.conversations import Conversation
from models.letters import Author, Letter

MAIL_LOCK = 0x3A11
BLOCKED = "Its sender is blocked"
IN_THE_QUOTE = "Part of it is typed into the quoted text."
REPEATED = "it repeats the sender's last mail, as an auto-responder would"


def receive(
    db: Database, settings: Settings, mail: Mail, came_at: datetime | None = None, *, instead_of: str = ""
) -> None:
    """`came_at` is for mail that has waited in a mailbox. `instead_of` is the key under which it was set aside."""
    own_address = (settings.mail_from or "").lower()
    with db.write() as session:
        take_lock(session, MAIL_LOCK)
        taking_back = delete(Letter).filter_by(key=instead_of, note=BLOCKED).returning(Letter.key)
        if instead_of and not session.scalar(taking_back):
            return
        relays = Relays(own_address, load_profile(session).relay_addresses)
        mail = relays.unwrapped(mail)
        if came_at and (restored := restoring.last(session)) and came_at < restored.at:
            if restored.has_erased(mail.sender, came_at):
                return
            mail = replace(mail, held=restoring.MAY_BE_ANSWERED)
        fingerprint = message_ids.digest(f"{mail.key} {mail.sender} {mail.said.text}".encode(errors="replace"))
        if _was_handled(session, mail, fingerprint, own_address):
            return
        mail = replace(mail, key=fingerprint) if session.get(Letter, mail.key) else mail
        references = [*mail.references, mail.message_id] if mail.message_id else []
        letter = Letter(key=mail.key, author=Author.MACHINE, address=mail.sender, references=references)
        letter.subject, letter.text, letter.raw = mail.subject, mail.whole, mail.raw
        letter.note, letter.fingerprint, letter.is_doubted = mail.machine, fingerprint, mail.is_doubted
        if mail.machine:
            letter.conversation_id = _note_on_its_conversation(session, mail)
        else:
            try:
                with session.begin_nested():
                    letter.conversation_id = _admit(session, mail, is_answerable=not relays.is_the_shops(mail.sender))
                letter.author = Author.SHOPPER
            except incoming.Blocked:
                letter.note = BLOCKED
        session.add(letter)


def readmit(db: Database, settings: Settings, conversation_id: str) -> None:
    """After an unblock. A mail whose original was not kept, for a card number in it, stays where it is."""
    with db.read() as session:
        theirs = mailbox_of((session.get_one(Conversation, conversation_id).email or "").lower())
        set_aside = select(Letter).where(Letter.note == BLOCKED, Letter.raw.is_not(None)).order_by(Letter.created_at)
        found = {each.key: each.raw for each in session.scalars(set_aside) if mailbox_of(each.address) == theirs}
    for key, raw in found.items():
        with suppress(PastALimit):
            receive(db, settings, read(raw or b""), instead_of=key)


def _was_handled(session: Session, mail: Mail, fingerprint: str, own_address: str) -> bool:
    """Some programs give every mail the same Message-ID, so it counts only with the same sender and words."""
    if not (earlier := session.get(Letter, mail.key)):
        return False
    if earlier.author in (Author.BOT, Author.TEAM):
        is_the_same = mail.sender == own_address
    else:
        is_the_same = (
            earlier.fingerprint == fingerprint if earlier.fingerprint else earlier.address in ("", mail.sender)
        )
    return is_the_same or session.get(Letter, fingerprint) is not None


def _admit(session: Session, mail: Mail, *, is_answerable: bool) -> str:
    conversation = threads.conversation_for(session, mail, is_answerable=is_answerable)
    mail = _in_its_thread(session, mail, conversation)
    room = max(incoming.room_for_files(session, conversation), 0)
    refused = mail.refused + [not_taken(file.name, incoming.NO_ROOM) for file in mail.files[room:]]
    text, written = mail.said.text[:LONGEST_TEXT] or mail.subject or "A mail with no text.", mail.said.written
    extras = {
        "letter": mail.key,
        "refused": refused,
        "unreadable": mail.fault or mail.said.fault,
        "held": mail.held or (REPEATED if letters.is_repeated(session, conversation, text) else ""),
        "written": "" if written == text else _clipped(written),
    }
    incoming.from_mail(session, conversation, text, {name: value for name, value in extras.items() if value})
    for number, file in enumerate(mail.files[:room]):
        incoming.file_from_shopper(session, conversation, file, f"{mail.key} {number}")
    return conversation.id


def _in_its_thread(session: Session, mail: Mail, conversation: Conversation) -> Mail:
    """With what only the earlier letters show to be new: a changed subject, and words typed into our own."""
    said = mail.said.under(mail.subject) if threads.has_a_new_subject(session, mail) else mail.said
    ours, theirs = letters.texts(session, conversation)
    if added := "\n".join(quoting.typed_into(said.history, mail.name, ours, theirs)):
        said = replace(said, text=f"{said.text}\n\n{added}", written=f"{said.written}\n{added}", fault=IN_THE_QUOTE)
    return replace(mail, said=said)


def _clipped(written: str) -> str:
    return written if len(written) <= LONGEST_TEXT else f"{written[:LONGEST_TEXT]}\n[It goes on in the original.]"


def _note_on_its_conversation(session: Session, mail: Mail) -> str | None:
    ours = next((each for each in threads.referred_to(session, mail) if each.author in (Author.BOT, Author.TEAM)), None)
    if ours and mail.machine == machines.BOUNCE:
        ours.has_bounced = True
        letters.fail(session, ours, f"A mail to {ours.address} bounced, so the shopper has not had it.")
    return ours.conversation_id if ours else None
