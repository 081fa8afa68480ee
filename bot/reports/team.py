"""How the team has dealt with the handoffs of a period. Every time is counted from the handoff."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session

from bot.conversations.reasons import Reason
from bot.core.hours import Hours
from bot.core.profile import Profile
from bot.reports.periods import Moments, Period
from models.approvals import ENDED, Approval, Stage
from models.base import now
from models.handoffs import HandoffRecord
from models.people import Agent

Seconds = NDArray[np.float64]
"""Moments since 1970, or lengths of time. NaN is what has not happened yet."""
QUARTER_HOUR = 900


@dataclass(frozen=True)
class Wait:
    """In seconds."""

    count: int
    median: float | None
    ninetieth: float | None


@dataclass(frozen=True)
class Load:
    agent_id: int
    name: str
    handoffs: int
    first_reply: Wait
    """In opening hours."""


@dataclass(frozen=True)
class Requests:
    asked: int
    approved: int
    denied: int
    open: int
    refunded: dict[str, Decimal]
    """By currency: what was paid back in the period, cancellations included."""


@dataclass(frozen=True)
class Team:
    handoffs: int
    first_reply: Wait
    first_reply_open: Wait
    close: Wait
    close_open: Wait
    missed_deadlines: int
    agents: list[Load]
    by_hour: list[list[int]]
    """Handoffs on each day from Monday, in each of its hours."""
    requests: Requests


class Handoffs:
    """A period's handoffs, as columns."""

    def __init__(self, session: Session, period: Period, profile: Profile) -> None:
        moments = (
            _seconds(session, each)
            for each in (HandoffRecord.created_at, HandoffRecord.replied_at, HandoffRecord.ended_at)
        )
        parked = case((HandoffRecord.parking.is_not(None), _seconds(session, HandoffRecord.parked_at)))
        deadline = func.coalesce(HandoffRecord.reply_minutes, profile.reply_minutes) * 60 + HandoffRecord.parked_seconds
        query = select(HandoffRecord.id, HandoffRecord.agent_id, *moments, parked, deadline).where(*made_in(period))
        rows = list(map(tuple, session.connection().execute(query).all()))
        columns = np.array(rows, dtype=float).reshape(-1, 7).T
        self.id, self.agent, self.made, self.replied, self.ended, self._parked, self._deadline = columns
        self._now = now().timestamp()
        latest = np.fmax(np.nan_to_num(self.ended, nan=self._now), self.replied).max(initial=0)
        self._edges, self._open = _open_clock(profile.hours, self.made.min() if rows else latest, latest)

    def open_until(self, moments: Seconds) -> Seconds:
        after, before = (np.interp(each, self._edges, self._open) for each in (moments, self.made))
        return np.asarray(after - before)

    @property
    def is_late(self) -> NDArray[np.bool_]:
        """One that was closed, or is still waiting, without a reply can be late too."""
        until = np.where(np.isnan(self.replied), np.nan_to_num(self.ended, nan=self._now), self.replied)
        return np.asarray(self.open_until(np.fmin(until, self._parked)).round(2) > self._deadline)


def made_in(period: Period) -> tuple[ColumnElement[bool], ...]:
    """A mail that an agent began was never handed off."""
    return period.holds(HandoffRecord.created_at), HandoffRecord.reason != Reason.BY_THE_TEAM


def team(session: Session, period: Period, profile: Profile) -> Team:
    each = Handoffs(session, period, profile)
    replies = each.open_until(each.replied)
    loads = [
        Load(agent_id, name, int(own.sum()), _wait(replies[own]))
        for agent_id, name in session.execute(select(Agent.id, Agent.name))
        if (own := each.agent == agent_id).any()
    ]
    return Team(
        handoffs=len(each.made),
        first_reply=_wait(each.replied - each.made),
        first_reply_open=_wait(replies),
        close=_wait(each.ended - each.made),
        close_open=_wait(each.open_until(each.ended)),
        missed_deadlines=int(each.is_late.sum()),
        agents=sorted(loads, key=lambda load: (-load.handoffs, load.name)),
        by_hour=_by_hour(each.made, period),
        requests=_requests(session, period),
    )


def _seconds(session: Session, column: Moments) -> ColumnElement[float]:
    if session.get_bind().dialect.name == "sqlite":
        return (func.julianday(column) - 2440587.5) * 86400
    return func.date_part("epoch", column)


def _open_clock(hours: Hours, start: float, end: float) -> tuple[list[float], list[float]]:
    """A clock that runs only while the shop is open: when it starts or stops, and what it then shows."""
    edges, shown = [start - 1], [0.0]
    for opens, closes in hours.between(*(datetime.fromtimestamp(each, UTC) for each in (start - 1, end + 1))):
        edges += [opens.timestamp(), closes.timestamp()]
        shown += [shown[-1], shown[-1] + (closes - opens) / timedelta(seconds=1)]
    return edges, shown


def _wait(lengths: Seconds) -> Wait:
    if not len(known := lengths[~np.isnan(lengths)]):
        return Wait(0, None, None)
    return Wait(len(known), *np.percentile(known, [50, 90]).round().tolist())


def _by_hour(moments: Seconds, period: Period) -> list[list[int]]:
    week = [[0] * 24 for _ in range(7)]
    # Every time zone is a whole number of quarter hours from UTC.
    for quarter, count in zip(*np.unique(moments.round(2) // QUARTER_HOUR, return_counts=True), strict=True):
        local = datetime.fromtimestamp(quarter * QUARTER_HOUR, period.zone)
        week[local.weekday()][local.hour] += int(count)
    return week


def _requests(session: Session, period: Period) -> Requests:
    by_stage = select(Approval.stage, func.count()).where(period.holds(Approval.created_at)).group_by(Approval.stage)
    stages = Counter(dict(session.execute(by_stage).all()))
    refunded: dict[str, Decimal] = defaultdict(Decimal)
    paid = (Approval.stage == Stage.DONE, period.holds(Approval.ended_at))
    for currency, amount in session.execute(select(Approval.currency, Approval.amount).where(*paid)):
        if amount:
            refunded[currency] += amount
    return Requests(
        asked=stages.total(),
        approved=stages.total() - stages[Stage.PENDING] - stages[Stage.DENIED] - stages[Stage.WITHDRAWN],
        denied=stages[Stage.DENIED],
        open=sum(count for stage, count in stages.items() if stage not in ENDED),
        refunded=dict(sorted(refunded.items())),
    )
