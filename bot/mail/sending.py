"""The mail that goes out: letters, replies that were missed in the widget, codes, and word to the manager."""

from email.message import EmailMessage

from sqlalchemy.orm import Session

from bot.conversations import files, letters, receipts, transcript
from bot.conversations.receipts import Receipt
from bot.core.database import Database
from bot.core.profile import load_profile
from bot.core.settings import Settings
from bot.jobs.outbox import DeliveryError
from bot.locales import desk
from bot.locales import letters as words
from bot.mail import headers, message_ids, quoting, smtp, writing
from bot.mail.subjects import in_reply
from models.conversations import Conversation, Medium, Message, Role
from models.handoffs import Job, JobKind
from models.letters import Author, Letter

MOST_ATTACHED = 3


def send_text(db: Database, settings: Settings, job: Job) -> None:
    payload = job.payload
    with db.write() as session:
        letter = _letter(session, settings, job, payload["to"], payload["subject"], payload["text"])
    letter["Auto-Submitted"] = "auto-generated"
    smtp.send(settings, letter)


def send_replies(db: Database, settings: Settings, job: Job) -> None:
    """Anyone can give any address, or forge it, so a shopper's own words are never quoted."""
    with db.write() as session:
        conversation = transcript.find(session, job.conversation_id or "", lock=True)
        record = session.get(Letter, job.payload.get("letter", ""))
        is_the_bots = bool(record and record.author is Author.BOT)
        replies = _replies(session, conversation, job, with_the_bots=is_the_bots)
        if not replies or not conversation.email:
            return
        if record:
            record.address = conversation.email.lower()  # They may have given another since.
            record.seqs = [each.replaces or each.seq for each in replies]
        corrections = {each.seq for each in replies if each.replaces and each.replaces <= job.payload["after"]}
        said = {each: words.correcting(each.text) if each.seq in corrections else each.text for each in replies}
        if conversation.medium is Medium.MAIL:
            letter = _in_the_thread(session, settings, job, conversation, said)
        else:
            letter = _missed_in_the_chat(session, settings, job, conversation, said)
        is_a_notification = conversation.medium is Medium.CHAT
        attached = [files.find(session, conversation.id, each.attachment["id"]) for each in replies if each.attachment]
    if not settings.can_mail:
        raise DeliveryError("Mail is not set up", permanent=True)
    if is_the_bots or is_a_notification:
        letter["Auto-Submitted"] = "auto-replied" if is_the_bots else "auto-generated"
    for file in filter(None, attached[:MOST_ATTACHED] if is_a_notification else attached):
        letter.add_attachment(file.data, *file.media_type.split("/"), filename=file.name)
    smtp.send(settings, letter)
    with db.write() as session:
        transcript.find(session, conversation.id, lock=True)
        receipts.tick(session, conversation.id, [each.replaces or each.seq for each in replies], Receipt.MAILED)


def _replies(session: Session, conversation: Conversation, job: Job, *, with_the_bots: bool) -> list[Message]:
    after, until = job.payload["after"], job.payload["until"]
    said = transcript.standing(transcript.messages(session, conversation.id)).items()
    unseen = (message for seq, message in said if message.seq > after and seq <= until)
    return [m for m in unseen if m.is_from_the_team or (with_the_bots and m.role is Role.BOT and m.seq == until)]


def _in_the_thread(
    session: Session, settings: Settings, job: Job, conversation: Conversation, replies: dict[Message, str]
) -> EmailMessage:
    text = writing.letter(
        replies, load_profile(session).name, settings.storefront, _refused(session, conversation, list(replies))
    )
    subject, thread = _thread(session, settings, job, conversation)
    letter = _letter(session, settings, job, conversation.email or "", subject, text, thread)
    if letter["In-Reply-To"]:
        del letter["Reply-To"]
    return letter


def _thread(session: Session, settings: Settings, job: Job, conversation: Conversation) -> tuple[str, list[str]]:
    """The subject, and the Message-IDs that come before. Until the shopper has written, those are our own."""
    if theirs := [each for each in letters.received(session, conversation.id) if each.author is Author.SHOPPER]:
        return in_reply(theirs[-1].subject or words.NO_SUBJECT), theirs[-1].references
    sender, subject = settings.mail_from or "", conversation.subject or words.NO_SUBJECT
    earlier = (key for key in letters.sent_keys(session, conversation.id) if key != job.payload.get("letter"))
    ours = [message_ids.ours(key, sender) for key in earlier]
    return (in_reply(subject) if ours else subject), ours


def _refused(session: Session, conversation: Conversation, replies: list[Message]) -> list[str]:
    """The files that were not taken, of the mail that the bot is answering."""
    before = transcript.messages(session, conversation.id, until=replies[-1].seq - 1)
    mails = [message for message in before if "letter" in message.extras]
    return list(mails[-1].extras.get("refused", [])) if mails and replies[-1].role is Role.BOT else []


def _missed_in_the_chat(
    session: Session, settings: Settings, job: Job, conversation: Conversation, replies: dict[Message, str]
) -> EmailMessage:
    shop, token = load_profile(session).name, transcript.link(session, conversation.id)
    link = f"{(settings.public_url or '').rstrip('/')}/chat#{conversation.id}.{token}"
    said = "\n\n".join(f"{each.agent.name if each.agent else shop}:\n{text}" for each, text in replies.items())
    return _letter(session, settings, job, conversation.email or "", *desk.replies_mail(shop, said, link))


def _letter(
    session: Session,
    settings: Settings,
    job: Job,
    to: str,
    subject: str,
    text: str,
    thread: list[str] | None = None,
) -> EmailMessage:
    profile, sender = load_profile(session), settings.mail_from or "candor@localhost"
    # The same for every attempt, so that a mailbox can drop a copy sent after a lost acknowledgement.
    message_id = f"<{job.id}.{job.created_at:%Y%m%d%H%M%S%f}@{sender.partition('@')[2]}>"
    if record := session.get(Letter, job.payload.get("letter") or ""):
        message_id, record.subject = message_ids.ours(record.key, sender), headers.plain(subject)
        record.text = quoting.LINK.sub("", text) if job.kind is JobKind.MAIL_REPLIES else subject
    letter = headers.addressed(profile.name, sender, to, subject, message_id)
    if record:
        headers.put_in_thread(letter, thread or [])
    if profile.contact_email and not settings.imap_url:
        letter["Reply-To"] = profile.contact_email
    letter.set_content(text, cte="quoted-printable")
    return letter
