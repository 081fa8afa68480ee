"""Jobs for the workers. Those of one conversation and lane are done in order, each by one worker at a time."""

import secrets
from datetime import timedelta
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, select, update
from sqlalchemy.orm import Session, aliased

from bot.core.clock import has_come
from models.base import now
from models.handoffs import Job, JobKind, JobStatus, Lane

LEASE = timedelta(seconds=15)
"""Renewed while the job runs, so it only expires when its worker has died."""
LONGEST_WAIT = 60
LONGEST_ASKED_WAIT = timedelta(minutes=15)
"""The most that a service can ask to be left alone for."""
THROTTLED = "Told to post less"
"""A job with this error holds up its whole lane."""
LIVE, CAN_WAIT = 3, -1
"""Priorities, on the scale of a handoff's gravity. A chat in progress ranks with a cancellation."""


class DeliveryError(Exception):
    def __init__(self, cause: str, *, permanent: bool = False, retry_after: float | None = None) -> None:
        """With `retry_after`, the service is well, did nothing, and wants to be left alone for that many seconds."""
        super().__init__(cause)
        self.permanent, self.retry_after = permanent, retry_after


def add(
    session: Session,
    kind: JobKind,
    conversation_id: str | None,
    priority: int = LIVE,
    *,
    wait: timedelta = timedelta(),
    **payload: Any,
) -> None:
    # What stands before it in its line must hurry too.
    slower = (*_line(conversation_id, kind.lane), Job.priority < priority)
    session.execute(update(Job).where(*slower).values(priority=priority))
    session.add(
        Job(
            kind=kind,
            lane=kind.lane,
            conversation_id=conversation_id,
            priority=priority,
            payload=payload,
            due_at=now() + wait,
        )
    )


@cache
def due() -> Select[int]:
    other = aliased(Job)
    in_lane = exists().where(other.status == JobStatus.PENDING, other.lane == Job.lane)
    in_line = in_lane.where(other.conversation_id.is_not_distinct_from(Job.conversation_id))
    earlier = in_line.where(other.id < Job.id, other.lane != Lane.STORE)
    throttled = in_lane.where(other.error == THROTTLED, ~_is_due(other))
    # A mail server or a webhook that hangs must not tie up every thread.
    is_running = (other.attempts > 0, other.error.is_(None), ~_is_due(other))
    mailing = in_lane.where(other.lane.in_([Lane.MAIL, Lane.WEBHOOKS]), *is_running)
    waiting = (Job.status == JobStatus.PENDING, _is_due(Job), ~earlier, ~throttled, ~mailing)
    return select(Job.id).where(*waiting).order_by(Job.priority.desc(), Job.due_at, Job.id).limit(1)


def claim(session: Session, job_id: int) -> Job | None:
    """The job, unless another worker has just claimed it. If this worker dies, it falls due again."""
    return session.scalar(
        update(Job)
        .where(Job.id == job_id, Job.status == JobStatus.PENDING, _is_due(Job))
        .values(lease=secrets.token_hex(8), due_at=now() + LEASE, attempts=Job.attempts + 1, error=None)
        .returning(Job)
    )


def renew(session: Session, job: Job) -> bool:
    """False if the lease ran out, and another worker has claimed the job since."""
    held = update(Job).where(Job.id == job.id, Job.lease == job.lease)
    return session.scalar(held.values(due_at=now() + LEASE).returning(Job.id)) is not None


def settle(session: Session, job: Job, failure: DeliveryError | None) -> bool:
    """Record how an attempt went, if the job is still this worker's.

    The caller locks the job's conversation first, as every writer does.
    """
    if not renew(session, job):
        return False
    if failure is None or failure.permanent:
        # The rest of its line goes to the back of the queue, so that one talkative shopper cannot starve the others.
        rest = (*_line(job.conversation_id, job.lane), Job.attempts == 0)
        session.execute(update(Job).where(*rest).values(due_at=now()))
        outcome: dict[str, Any] = {"status": JobStatus.FAILED if failure else JobStatus.DONE}
        outcome["error"] = str(failure) if failure else None
    elif failure.retry_after is not None:
        # It does not count, so that more than one attempt always means that an earlier one may have got through.
        wait = min(timedelta(seconds=failure.retry_after), LONGEST_ASKED_WAIT)
        outcome = {"due_at": now() + wait, "error": str(failure), "attempts": job.attempts - 1}
    else:
        wait = timedelta(seconds=min(2 ** (job.attempts - 1), LONGEST_WAIT))
        outcome = {"due_at": now() + wait, "error": str(failure)}
    session.execute(update(Job).where(Job.id == job.id).values(lease=None, **outcome))
    return True


def is_busy(session: Session, conversation_id: str | None, lane: Lane) -> bool:
    return bool(session.scalar(select(exists().where(*_line(conversation_id, lane)))))


def _is_due(job: type[Job]) -> ColumnElement[bool]:
    is_new_or_running = job.error.is_(None) & has_come(job.due_at, longest_wait=LEASE)
    return is_new_or_running | has_come(job.due_at, longest_wait=LONGEST_ASKED_WAIT)


def _line(conversation_id: str | None, lane: Lane) -> tuple[ColumnElement[bool], ...]:
    return Job.conversation_id == conversation_id, Job.lane == lane, Job.status == JobStatus.PENDING
