"""Who is waiting, and in what order they are served."""

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from models.conversations import Conversation, State
from models.handoffs import Handoff

ORDER = (Handoff.is_held, Handoff.gravity.desc(), Handoff.created_at)


def waiting() -> Select[Handoff]:
    unended = select(Handoff).join(Conversation).where(Handoff.ended_at.is_(None))
    return unended.where(Conversation.state == State.WAITING).order_by(*ORDER)


def length(session: Session) -> int:
    return session.scalar(select(func.count()).select_from(waiting().where(~Handoff.is_held).subquery())) or 0


def latest_handoff(session: Session, conversation_id: str) -> Handoff | None:
    newest = select(Handoff).where(Handoff.conversation_id == conversation_id).order_by(Handoff.id.desc())
    return session.scalars(newest.limit(1)).first()
