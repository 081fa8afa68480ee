"""Errands for the workers. Those of one conversation are done in order, each by one worker at a time."""

from datetime import timedelta
from typing import Any

from sqlalchemy import Select, exists, select, update
from sqlalchemy.orm import Session, aliased

from models.base import now
from models.handoffs import Errand, Outbox, OutboxStatus

LEASE = timedelta(seconds=60)
LONGEST_WAIT = 300


def add(session: Session, errand: Errand, conversation_id: str | None, **payload: Any) -> None:
    session.add(Outbox(errand=errand, conversation_id=conversation_id, payload=payload))


def due() -> Select[int]:
    earlier = aliased(Outbox)
    blocked = exists().where(
        earlier.conversation_id.is_not_distinct_from(Outbox.conversation_id),  # Imports queue up too.
        earlier.id < Outbox.id,
        earlier.status == OutboxStatus.PENDING,
    )
    waiting = (Outbox.status == OutboxStatus.PENDING, Outbox.due_at <= now(), ~blocked)
    return select(Outbox.id).where(*waiting).order_by(Outbox.id).limit(1)


def claim(session: Session, errand_id: int) -> Outbox | None:
    """The errand, unless another worker has just claimed it. If this worker dies, it falls due again."""
    return session.scalar(
        update(Outbox)
        .where(Outbox.id == errand_id, Outbox.status == OutboxStatus.PENDING, Outbox.due_at <= now())
        .values(due_at=now() + LEASE, attempts=Outbox.attempts + 1)
        .returning(Outbox)
    )


def renew(session: Session, errand: Outbox) -> None:
    session.execute(update(Outbox).where(Outbox.id == errand.id).values(due_at=now() + LEASE))


def finish(session: Session, errand: Outbox, error: str | None = None) -> None:
    status = OutboxStatus.FAILED if error else OutboxStatus.DONE
    session.execute(update(Outbox).where(Outbox.id == errand.id).values(status=status, error=error))


def postpone(session: Session, errand: Outbox, error: str, seconds: float | None = None) -> None:
    wait = timedelta(seconds=seconds or min(2 ** (errand.attempts - 1), LONGEST_WAIT))
    session.execute(update(Outbox).where(Outbox.id == errand.id).values(due_at=now() + wait, error=error))
