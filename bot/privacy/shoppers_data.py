"""What is kept about a shopper: handing it over, and erasing it. Erasing empties rows, so that every count stays."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, delete, exists, func, select, update
from sqlalchemy.orm import Session

from actions.identity import Proof
from bot.approvals import lifecycle, request_text
from bot.conversations import letters, transcript
from bot.conversations.reasons import Reason
from bot.core.errors import CandorError
from bot.core.profile import load_profile
from bot.core.text import EMAIL, counted, is_address
from bot.desk import remarks, states, tags
from bot.jobs import outbox
from bot.knowledge.vectors import digest
from models.approvals import ENDED, Approval
from models.base import now
from models.conversations import Attachment, ChatLink, Conversation, Message, Remark, Role, State, Turn
from models.gaps import Unanswered
from models.handoffs import HandoffRecord, Job, JobKind, JobStatus, Thread
from models.lessons import AnswerStatus, SavedAnswer
from models.letters import Author, Letter
from models.orders import ErasedAddress, Order
from models.rehearsals import KeptTest, Take
from models.stock_alerts import StockAlert
from models.tags import Tagging
from models.trust import Draw, ScoredDraft

AT_ONCE = 50


def conversations_of(session: Session, who: str, *, mentions: bool = False) -> Sequence[str]:
    """By email or by id. With `mentions`, also those in which someone only gave the email, who may be anyone."""
    if not is_address(who):
        return [transcript.find(session, who).id]
    email = who.lower()
    identified = func.lower(Conversation.identity["email"].as_string()) == email
    mailed = select(Letter.conversation_id).where(Letter.address == email, Letter.author == Author.SHOPPER)
    by_the_team = select(HandoffRecord.conversation_id).filter_by(reason=Reason.BY_THE_TEAM)
    theirs = (
        (identified & (Conversation.identity["proof"].as_string() == Proof.CODE.value))
        | Conversation.order_summary.icontains(f" {email}:", autoescape=True)
        | (Conversation.subject.is_not(None) & Conversation.id.in_(mailed.where(~Letter.is_doubted)))
        | ((Conversation.email == email) & Conversation.id.in_(by_the_team))
    )
    if not mentions:
        return sorted(session.scalars(select(Conversation.id).where(theirs)))
    left = identified | (func.lower(Conversation.email) == email) | Conversation.id.in_(mailed)
    found = set(session.scalars(select(Conversation.id).where(theirs | left)))
    given = Message.role.in_([Role.SHOPPER, Role.SYSTEM])  # An address that was left, and later replaced.
    said = select(Message).where(given, Message.text.icontains(email, autoescape=True))
    found |= {m.conversation_id for m in session.scalars(said) if email in EMAIL.findall(m.text.lower())}
    found |= {each.conversation_id for each in letters.mentioning(session, email) if each.conversation_id}
    return sorted(found)


def address_in(conversation: Conversation) -> str:
    """The one by which the rest of its shopper's data is most likely to be found."""
    proved = (conversation.identity or {}).get("email")
    on_the_order = next(iter(EMAIL.findall(conversation.order_summary or "")), "")
    return str(proved or conversation.email or on_the_order)


def tests_of(session: Session, who: str) -> Sequence[KeptTest]:
    turns = select(Turn.id).where(Turn.conversation_id.in_(conversations_of(session, who)))
    theirs = KeptTest.turn_id.in_(turns) | (KeptTest.shopper == digest(who.lower()))
    return session.scalars(select(KeptTest).where(theirs)).all()


def export(session: Session, who: str) -> dict[str, Any]:
    orders = session.scalars(select(Order).where(Order.email == who.casefold()))
    alerts = session.scalars(select(StockAlert).filter_by(email=who.lower()))
    return {
        "conversations": [
            _exported(session, transcript.find(session, each)) for each in conversations_of(session, who)
        ],
        "imported_orders": [
            {"name": o.name, "placed_at": o.placed_at, "total": o.total, "items": [line.name for line in o.lines]}
            | ({"address": o.address} if o.address else {})
            for o in orders
        ],
        "stock_alerts": [{"product": each.product, "versions": each.versions} for each in alerts],
        "kept_tests": [{"message": each.message, "history": each.history} for each in tests_of(session, who)],
    }


def erase_shopper(session: Session, who: str) -> list[str]:
    """Returns the names of all that it erased, for the list of erasures."""
    conversations = conversations_of(session, who, mentions=True)
    for conversation_id in conversations:
        erase_on_request(session, transcript.find(session, conversation_id, lock=True))
    session.execute(delete(KeptTest).filter_by(shopper=digest(who.lower())))
    session.execute(delete(StockAlert).filter_by(email=who.lower()))
    session.execute(delete(Job).where(Job.kind == JobKind.MAIL, Job.payload["to"].as_string() == who.lower()))
    loose = [each.key for each in letters.mentioning(session, who.lower())]
    letters.erase(session, (Letter.address == who.lower()) | Letter.key.in_(loose))
    session.execute(update(Order).where(Order.email == who.casefold()).values(email="", address={}))
    if is_address(who):
        session.merge(ErasedAddress(digest=digest(who.lower()), erased_at=now()))
    return [who, digest(who.lower()), *conversations, *loose]


def expired(session: Session) -> Sequence[str]:
    """Some of the conversations whose time is up."""
    if not (days := load_profile(session).retention_days):
        return []
    return session.scalars(select(Conversation.id).where(_is_older_than(days)).limit(AT_ONCE)).all()


def lost_by_keeping_for(session: Session, days: int) -> str:
    """A warning, if that retention would erase anything at once."""
    kept_for = load_profile(session).retention_days
    is_shorter = bool(days) and (not kept_for or days < kept_for)
    if not (count := is_shorter and session.scalar(select(func.count()).where(_is_older_than(days)))):
        return ""
    return (
        f"Keeping text for {counted(days, 'day')} deletes that of {counted(count, 'closed conversation')} at once, "
        "here and in the bot's Slack posts. It cannot be brought back."
    )


def _is_older_than(days: int) -> ColumnElement[bool]:
    owed = exists().where(Approval.conversation_id == Conversation.id, Approval.stage.not_in(ENDED))
    is_old = Conversation.updated_at < now() - timedelta(days=days)
    return is_old & (Conversation.state == State.CLOSED) & ~Conversation.is_erased & ~owed


def erase_on_request(session: Session, conversation: Conversation) -> None:
    """Tests that were kept from its turns go too. They outlive retention, since a manager chose to keep them."""
    erase(session, conversation)
    turns = select(Turn.id).filter_by(conversation_id=conversation.id)
    session.execute(delete(KeptTest).where(KeptTest.turn_id.in_(turns)))


def erase(session: Session, conversation: Conversation) -> None:
    if states.owes_a_request(session, conversation):
        raise CandorError(f"Conversation {conversation.id} has an open request. Decide or finish it first.")
    states.close_silently(session, conversation)
    own, turns = {"conversation_id": conversation.id}, select(Turn.id).filter_by(conversation_id=conversation.id)
    if address := address_in(conversation):
        session.execute(update(KeptTest).where(KeptTest.turn_id.in_(turns)).values(shopper=digest(address.lower())))
    conversation.email = conversation.identity = conversation.order_summary = conversation.visitor = None
    conversation.token_hash, conversation.memory, conversation.is_erased = "", {}, True
    conversation.looked_up, conversation.action_memory = None, {}
    conversation.case_details, conversation.case_due_at = {}, None
    conversation.sender_name = conversation.mail_fault = conversation.summary = None
    conversation.subject = conversation.subject and ""
    letters.erase(session, Letter.conversation_id == conversation.id)
    transcript.mark_seen(conversation, conversation.last_seq)

    for table in (Attachment, Remark, ChatLink, Tagging):
        session.execute(delete(table).filter_by(**own))
    session.execute(delete(Unanswered).where(Unanswered.turn_id.in_(turns)))
    session.execute(delete(Take).where(Take.turn_id.in_(turns)))
    unused = (SavedAnswer.origin.startswith(f"{conversation.id}/"), SavedAnswer.status != AnswerStatus.APPROVED)
    session.execute(delete(SavedAnswer).where(*unused))
    session.execute(update(Message).filter_by(**own).values(text="", extras={}, product=None))
    session.execute(update(Turn).filter_by(**own).values(draft=None, sources=[], is_reviewed=True))
    blank: dict[str, Any] = {"question": "", "context": [], "text": "", "sources": [], "stated_reason": ""}
    session.execute(update(ScoredDraft).where(ScoredDraft.turn_id.in_(turns)).values(blank))
    for approval in lifecycle.of_conversation(session, conversation.id):
        approval.identity, approval.address, approval.reason, approval.note, approval.checks = None, None, "", "", []
        approval.explanation, approval.label, approval.later_words, approval.slots = "", "", [], {}
        approval.history = [step | {"note": ""} for step in approval.history]
    _erase_jobs(session, conversation)


def _erase_jobs(session: Session, conversation: Conversation) -> None:
    # One that is running stays, so that whatever it posts is there before the deleting starts.
    is_running = (Job.status == JobStatus.PENDING) & (Job.attempts > 0) & Job.error.is_(None)
    session.execute(delete(Job).where(Job.conversation_id == conversation.id, ~is_running))
    has_a_card = exists().where(Thread.conversation_id == conversation.id)
    was_drawn = exists().where(Draw.turn_id == Turn.id, Turn.conversation_id == conversation.id, Draw.ts.is_not(None))
    if outbox.is_busy(session, conversation.id, JobKind.ERASE.lane) or session.scalar(select(has_a_card | was_drawn)):
        outbox.add(session, JobKind.ERASE, conversation.id, outbox.CAN_WAIT)


def _exported(session: Session, conversation: Conversation) -> dict[str, Any]:
    said = transcript.standing(transcript.messages(session, conversation.id)).values()
    files = session.scalars(select(Attachment).filter_by(conversation_id=conversation.id))
    return {
        **{name: getattr(conversation, name) for name in ("id", "created_at", "email", "identity", "rating")},
        "order": conversation.order_summary,
        "case_details": conversation.case_details,
        "tags": tags.of(session, conversation.id),
        "slots": conversation.action_memory.get("slots", {}),
        "messages": [{"at": m.created_at, "from": m.agent.name if m.agent else m.role, "text": m.text} for m in said],
        "notes": [{"at": each.written_at, "text": each.aside} for each in remarks.asides(session, conversation.id)],
        "requests": [
            {"what": request_text.title(each), "status": request_text.status(each), **request_text.facts(each)}
            for each in lifecycle.of_conversation(session, conversation.id)
        ],
        "summary": conversation.summary,
        "mail": [{"at": each.created_at, "text": each.text} for each in letters.received(session, conversation.id)],
        "files": [{"name": file.name, "base64": b64encode(file.data).decode()} for file in files],
    }
