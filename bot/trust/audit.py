"""Each day, a few of the answers that were really sent are drawn at random. Their labels bound how many were wrong."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.calibration import bounds
from bot.calibration.bounds import DayOfLabels
from bot.core.database import take_lock
from bot.core.profile import load_profile
from models.base import now
from models.conversations import Conversation, Decision, Message, Turn
from models.trust import AuditDay, Draw, Verdict

DAYS = 60
MOST_OF_A_VISITOR = 3
"""In a day. One who repeats a question must not outweigh the other shoppers."""
LAST_TURNS = timedelta(minutes=10)
"""After midnight, for the day's last turns to finish."""
AUDIT_LOCK = 0xA0D7

_chance = random.SystemRandom()


@dataclass(frozen=True)
class ErrorClaim:
    """It is about what was sent, so no later change to the shop or the bot makes it untrue."""

    answers: int
    labels: int
    wrong: int
    """Of the labels."""
    skipped: int
    """Draws without a label, which count as wrong."""
    at_most: float
    budget: float
    more_labels: int
    starts_at: datetime | None
    ends_at: datetime | None

    @property
    def is_within_budget(self) -> bool:
        return self.at_most <= self.budget


def is_due(session: Session) -> bool:
    return _next_day(session)[1] + LAST_TURNS <= now()


def draw(session: Session) -> None:
    """For every day that has ended. Each is drawn once, so nobody can try again for luckier answers."""
    take_lock(session, AUDIT_LOCK)
    usual = load_profile(session).daily_draws
    while is_due(session):
        starts_at, ends_at = _next_day(session)
        sent = _counted(session, starts_at, ends_at)
        count = bounds.draws_for(len(sent), [day.answers for day in _days(session, ends_at)], usual)
        draws = [Draw(turn_id=turn_id) for turn_id in _chance.sample(sent, count)]
        session.add(AuditDay(starts_at=starts_at, ends_at=ends_at, answers=len(sent), draws=draws))
        session.flush()


def claim(session: Session, until: datetime | None = None) -> ErrorClaim:
    """Up to the last day that has a label. Nobody has begun on the days after it, so they are left out."""
    days = list(_days(session, min(until or now(), now())))
    while days and not any(each.verdict for each in days[-1].draws):
        days.pop()
    verdicts = [each.verdict for day in days for each in day.draws]
    labelled, budget = [_labels_of(day) for day in days if day.draws], load_profile(session).budget
    at_most, skipped = bounds.share_at_most(labelled), verdicts.count(None)
    return ErrorClaim(
        answers=sum(day.answers for day in labelled),
        labels=len(verdicts) - skipped,
        wrong=len(verdicts) - skipped - verdicts.count(Verdict.RIGHT),
        skipped=skipped,
        at_most=at_most,
        budget=budget,
        more_labels=max(bounds.more_labels_for(labelled, budget), 1) if at_most > budget else 0,
        starts_at=next((day.starts_at for day in days if day.draws), None),
        ends_at=days[-1].ends_at if days else None,
    )


def to_label(session: Session) -> Sequence[Draw]:
    """The oldest first. An erased answer cannot be read, and so never gets a label."""
    recent = select(Draw).join(AuditDay).join(Turn).join(Conversation).where(AuditDay.starts_at >= _first(now()))
    return session.scalars(recent.where(Draw.verdict.is_(None), ~Conversation.is_erased).order_by(Draw.turn_id)).all()


def _labels_of(day: AuditDay) -> DayOfLabels:
    return DayOfLabels(day.answers, len(day.draws), sum(each.verdict is Verdict.RIGHT for each in day.draws))


def _first(until: datetime) -> datetime:
    """Today has not been drawn yet, so it is no part of the count."""
    return until - timedelta(days=DAYS + 1)


def _days(session: Session, until: datetime) -> Sequence[AuditDay]:
    within = (AuditDay.starts_at > _first(until), AuditDay.ends_at <= until)
    return session.scalars(select(AuditDay).where(*within).order_by(AuditDay.starts_at)).all()


def _next_day(session: Session) -> tuple[datetime, datetime]:
    """It begins where the last one ended, so a change of time zone counts no answer twice."""
    zone, last = load_profile(session).hours.zone, session.scalar(select(func.max(AuditDay.ends_at)))
    yesterday = datetime.combine(now().astimezone(zone).date() - timedelta(days=1), time(), zone)
    starts_at = max(last or yesterday, _first(now()))
    return starts_at, datetime.combine(starts_at.astimezone(zone).date() + timedelta(days=1), time(), zone)


def _counted(session: Session, starts_at: datetime, ends_at: datetime) -> list[int]:
    """The ids of the day's turns that sent a plain answer. A shopper whose address is unknown is a visitor per chat."""
    reply = (Message.conversation_id == Turn.conversation_id) & (Message.seq == Turn.reply_seq)
    place = func.row_number().over(partition_by=func.coalesce(Conversation.visitor, Conversation.id), order_by=Turn.id)
    answers = (
        select(Turn.id, place.label("place"))
        .join(Conversation)
        .join(Message, reply)
        .where(Turn.created_at >= starts_at, Turn.created_at < ends_at, Turn.decision == Decision.ANSWER)
        .where(Message.extras["unsent"].as_string().is_(None))
        .subquery()
    )
    return list(session.scalars(select(answers.c.id).where(answers.c.place <= MOST_OF_A_VISITOR)))
