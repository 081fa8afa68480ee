"""A backup knows nothing of what has happened since. Whatever may have been done already is not done again."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from bot.approvals import lifecycle
from bot.conversations import letters, transcript
from bot.knowledge.vectors import digest
from bot.privacy import shoppers_data
from bot.privacy.erasures import key_of
from models.approvals import ENDED, Approval, LineClaim, Stage
from models.base import now
from models.conversations import Conversation, Medium, Turn, TurnStatus
from models.handoffs import Job, JobKind, JobStatus
from models.letters import Letter
from models.orders import ErasedAddress, Order
from models.rehearsals import KeptTest
from models.settings import Setting

NAME = "restored"
MAY_BE_ANSWERED = "it came before a backup was restored, and may have been answered"
MAY_BE_SENT = "A reply was still to be mailed when the backup was made. It was not sent again, so check that it went."


class Restored(BaseModel):
    at: datetime
    erased: dict[str, datetime]

    def has_erased(self, subject: str, since: datetime) -> bool:
        return since <= self.erased.get(key_of(subject), datetime.min.replace(tzinfo=since.tzinfo))


def last(session: Session) -> Restored | None:
    kept = session.get(Setting, NAME)
    return Restored.model_validate(kept.value) if kept else None


def catch_up(session: Session, erased: dict[str, datetime]) -> None:
    restored = Restored(at=now(), erased=erased)
    session.merge(Setting(name=NAME, value=restored.model_dump(mode="json")))
    _erase_conversations(session, restored)
    _erase_addresses(session, restored)
    _doubt_approved_requests(session)
    _hold_mail(session)


def _erase_conversations(session: Session, restored: Restored) -> None:
    for conversation_id in session.scalars(select(Conversation.id)).all():
        if key_of(conversation_id) in restored.erased:
            # Nothing is erased while a request is open, so these have ended since.
            own = (Approval.conversation_id == conversation_id, Approval.stage.not_in(ENDED))
            session.execute(delete(LineClaim).where(LineClaim.approval_id.in_(select(Approval.id).where(*own))))
            session.execute(update(Approval).where(*own).values(stage=Stage.WITHDRAWN, ended_at=now()))
            shoppers_data.erase_on_request(session, transcript.find(session, conversation_id))


def _erase_addresses(session: Session, restored: Restored) -> None:
    """A shopper who has come back since keeps what is new."""
    for order_id, email, placed_at in session.execute(select(Order.id, Order.email, Order.placed_at)).all():
        if key_of(email) in restored.erased and (not placed_at or restored.has_erased(email, placed_at)):
            session.execute(update(Order).filter_by(id=order_id).values(email="", address={}))
            session.merge(ErasedAddress(digest=digest(email), erased_at=restored.erased[key_of(email)]))
    for key, address, created_at in session.execute(select(Letter.key, Letter.address, Letter.created_at)).all():
        if restored.has_erased(address, created_at) or key_of(key) in restored.erased:
            letters.erase(session, Letter.key == key)
    for test in session.scalars(select(KeptTest)).all():
        if test.shopper and key_of(test.shopper) in restored.erased:
            session.delete(test)


def _doubt_approved_requests(session: Session) -> None:
    for approval in session.scalars(select(Approval).filter_by(stage=Stage.APPROVED)).all():
        approval.started_at = now()
        conversation = transcript.find(session, approval.conversation_id)
        lifecycle.advance(session, conversation, approval, Stage.UNKNOWN, note="It was restored from a backup")


def _hold_mail(session: Session) -> None:
    unanswered = (
        select(Turn).join(Conversation).where(Turn.status == TurnStatus.OPEN, Conversation.medium == Medium.MAIL)
    )
    for turn in session.scalars(unanswered).all():
        for message in transcript.messages(session, turn.conversation_id, turn.last_seq - 1, turn.last_seq):
            message.extras = message.extras | {"held": MAY_BE_ANSWERED}
    unsent = (Job.status == JobStatus.PENDING, Job.kind.in_([JobKind.MAIL, JobKind.MAIL_REPLIES]))
    owed = session.scalars(select(Job.conversation_id).where(*unsent, Job.kind == JobKind.MAIL_REPLIES)).all()
    session.execute(delete(Job).where(*unsent))
    unseen = select(Conversation.id).where(Conversation.unseen_since.is_not(None), Conversation.email.is_not(None))
    for conversation_id in filter(None, {*owed, *session.scalars(unseen)}):
        conversation = transcript.find(session, conversation_id)
        transcript.mark_seen(conversation, conversation.last_seq)
        letters.flag(session, conversation, MAY_BE_SENT)
