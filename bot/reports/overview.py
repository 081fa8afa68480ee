"""How the conversations that began in a period have gone."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.conversations.outcomes import FINISHED
from bot.conversations.reasons import in_words
from bot.core import intents
from bot.core.text import whole_percent
from bot.reports.periods import Period
from models.conversations import Conversation, Decision, Outcome, Risk, State, Turn


class Group(NamedTuple):
    step: int
    outcome: Outcome
    reason: str | None
    intent: str | None
    risk: Risk | None
    rating: int | None
    size: int
    cost: float
    own_labels: Mapping[str, str]


SPLITS: dict[str, Callable[[Group], str]] = {
    "reason": lambda group: in_words(group.reason or "", group.intent, group.own_labels),
    "intent": lambda group: intents.label(group.intent or intents.UNKNOWN, group.own_labels),
    "risk": lambda group: f"{group.risk or intents.UNKNOWN} risk".capitalize(),
}


@dataclass(frozen=True)
class Escalation:
    conversations: int
    handed_off: int
    rate: float | None


@dataclass(frozen=True)
class Overview:
    conversations: int
    finished: int
    """By the bot, without a person."""
    handed_off: int
    escalation_rate: float | None
    waiting: int
    """Waiting for a person now, whenever they began."""
    outcomes: dict[str, int]
    shares: dict[str, int]
    """Each outcome's, to the nearest percent, so they may add up to 99 or 101."""
    reasons: dict[str, int]
    """Why conversations were first handed off, the commonest first."""
    by_intent: dict[str, Escalation]
    by_risk: dict[str, Escalation]
    by_date: dict[str, Escalation]
    handoffs_by_date: dict[str, dict[str, dict[str, int]]]
    """For each of "reason", "intent" and "risk": each day's handed-off conversations, split by it."""
    ratings: dict[int, int]
    mean_rating: float | None
    cost: float
    cost_per_conversation: float | None
    """Both in US dollars."""

    def hours_saved(self, minutes_each: int) -> float:
        """An estimate."""
        return self.finished * minutes_each / 60


def overview(session: Session, period: Period) -> Overview:
    groups = _groups(session, period)
    whole, cost = _escalation(groups), sum(group.cost for group in groups)
    outcomes = {outcome.value: sum(g.size for g in groups if g.outcome is outcome) for outcome in Outcome}
    ratings = {score: sum(g.size for g in groups if g.rating == score) for score in range(1, 6)}
    rated = sum(ratings.values())
    days = [day.isoformat() for day in period.steps]
    by_step = _split(groups, lambda group: days[group.step])
    by_intent = {name: _escalation(own) for name, own in _split(groups, lambda g: g.intent or intents.UNKNOWN).items()}
    return Overview(
        conversations=whole.conversations,
        finished=sum(outcomes[each] for each in FINISHED),
        handed_off=whole.handed_off,
        escalation_rate=whole.rate,
        waiting=session.scalar(select(func.count()).where(Conversation.state == State.WAITING)) or 0,
        outcomes=outcomes,
        shares={name: whole_percent(count / (whole.conversations or 1)) for name, count in outcomes.items()},
        reasons=_handoffs(groups, "reason"),
        by_intent=dict(sorted(by_intent.items(), key=lambda item: (-item[1].handed_off, item[0]))),
        by_risk={risk.value: _escalation([group for group in groups if group.risk is risk]) for risk in Risk},
        by_date={day: _escalation(by_step.get(day, [])) for day in days},
        handoffs_by_date={by: {day: _handoffs(by_step.get(day, []), by) for day in days} for by in SPLITS},
        ratings=ratings,
        mean_rating=sum(score * count for score, count in ratings.items()) / rated if rated else None,
        cost=cost,
        cost_per_conversation=cost / whole.conversations if whole.conversations else None,
    )


def decisions(session: Session, period: Period) -> dict[str, int]:
    """Of the turns in the period."""
    decided = select(Turn.decision, func.count()).where(period.holds(Turn.created_at)).group_by(Turn.decision)
    counts = dict(session.execute(decided).all())
    return {decision.value: counts.get(decision, 0) for decision in Decision}


def _groups(session: Session, period: Period) -> list[Group]:
    """All of the figures come from one pass over the period."""
    traits = (Conversation.outcome, Conversation.reason, Conversation.intent, Conversation.risk, Conversation.rating)
    step = period.step_of(Conversation.created_at).label("step")
    rows = select(step, *traits, Conversation.cost).where(period.holds(Conversation.created_at), traits[0].is_not(None))
    *alike, cost = rows.subquery().c
    counted = session.execute(select(*alike, func.count(), func.sum(cost)).group_by(*alike)).all()
    own_labels = intents.own_labels(session)
    return [Group._make([*row, own_labels]) for row in counted]


def _split(groups: Sequence[Group], key: Callable[[Group], str]) -> dict[str, list[Group]]:
    parts: dict[str, list[Group]] = {}
    for group in groups:
        parts.setdefault(key(group), []).append(group)
    return parts


def _escalation(groups: Sequence[Group]) -> Escalation:
    count, handed_off = sum(g.size for g in groups), sum(g.size for g in groups if g.outcome is Outcome.HANDED_OFF)
    return Escalation(count, handed_off, handed_off / count if count else None)


def _handoffs(groups: Sequence[Group], by: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for group in groups:
        if group.reason:
            counts[SPLITS[by](group)] += group.size
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
