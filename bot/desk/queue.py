"""Who is waiting, and in what order they are served."""

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from models.conversations import Conversation, State
from models.handoffs import HandoffRecord

URGENCY = func.coalesce(HandoffRecord.priority, HandoffRecord.gravity)
ORDER = (HandoffRecord.is_held, URGENCY.desc(), HandoffRecord.created_at)


def waiting() -> Select[HandoffRecord]:
    unended = select(HandoffRecord).join(Conversation).where(HandoffRecord.ended_at.is_(None))
    return unended.where(Conversation.state == State.WAITING, HandoffRecord.parking.is_(None)).order_by(*ORDER)


def length(session: Session) -> int:
    return session.scalar(select(func.count()).select_from(waiting().where(~HandoffRecord.is_held).subquery())) or 0


def latest_handoff(session: Session, conversation_id: str) -> HandoffRecord | None:
    newest = (
        select(HandoffRecord).where(HandoffRecord.conversation_id == conversation_id).order_by(HandoffRecord.id.desc())
    )
    return session.scalars(newest.limit(1)).first()


def open_handoff(session: Session, conversation: Conversation) -> HandoffRecord | None:
    return latest_handoff(session, conversation.id) if conversation.is_with_the_team else None
