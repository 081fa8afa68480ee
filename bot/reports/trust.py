"""What the shop's own labels say of the bot's confidence, and what another budget would have meant."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy import Integer, cast, func, select
from sqlalchemy.orm import Session

from bot.calibration.calibrator import Calibrator
from bot.calibration.metrics import Array
from bot.reports.periods import Period
from bot.trust.rule import Rule
from models.conversations import TO_REVIEW, Decision, Turn
from models.trust import Label, Origin, ScoredDraft

MOST_LABELS = 3000
FEWEST_REVIEWED, MOST_REVIEWED = 10, 1000
BUDGETS = (0.005, *(percent / 100 for percent in range(1, 51)))


@dataclass(frozen=True)
class Reviewed:
    """The period's latest plain answers that staff have marked."""

    answers: int
    wrong: int
    is_over_budget: bool


@dataclass(frozen=True)
class WhatIf:
    budget: float
    answers: int
    errors: int
    extra_handoffs: int
    """Against today's rule; hedges included. It is negative for a looser budget."""


def labelled(session: Session, model: str) -> tuple[Array, Array]:
    """The confidence of each of the latest drafts that staff have marked, and whether it was right."""
    marks = select(Label.draft_id, Label.origin, Label.is_right).where(Label.origin != Origin.THUMB)
    latest = marks.order_by(Label.draft_id.desc()).limit(MOST_LABELS).subquery()
    rows = session.execute(
        select(latest.c.draft_id, ScoredDraft.confidence, latest.c.is_right)
        .join(ScoredDraft, ScoredDraft.id == latest.c.draft_id)
        .where(ScoredDraft.model == model)
        .order_by(latest.c.origin != Origin.AGENT)  # So that a draw's label wins.
    )
    cases = {draft: (confidence, is_right) for draft, confidence, is_right in rows}.values()
    return np.array([each[0] for each in cases]), np.array([each[1] for each in cases], dtype=bool)


def reviewed(session: Session, period: Period, budget: float) -> Reviewed:
    given = list(verdicts(session, period).values())
    count, wrong = len(given), given.count(False)
    return Reviewed(count, wrong, count >= FEWEST_REVIEWED and wrong > budget * count)


def verdicts(session: Session, period: Period) -> dict[int, bool]:
    """Whether each reviewed answer was right, by its draft's id. A draw's label wins."""
    sent = (Label.origin != Origin.THUMB, Turn.decision == Decision.ANSWER, period.holds(ScoredDraft.created_at))
    marks = select(Label.draft_id, Label.origin, Label.is_right).join(ScoredDraft).join(Turn).where(*sent)
    latest = marks.order_by(ScoredDraft.created_at.desc()).limit(MOST_REVIEWED).subquery()
    in_order = select(latest.c.draft_id, latest.c.is_right).order_by(latest.c.origin != Origin.AGENT)
    return dict(session.execute(in_order).all())


def what_if(session: Session, period: Period, rule: Rule, todays: float) -> list[WhatIf]:
    percent = cast(func.floor(ScoredDraft.confidence * 100 + 1e-9), Integer).label("percent")
    sendable = select(percent).where(period.holds(ScoredDraft.created_at), ScoredDraft.sendable).subquery()
    drafts = session.execute(select(sendable.c.percent, func.count()).group_by(sendable.c.percent)).all()

    def sent_from(threshold: float) -> int:
        return sum(count for level, count in drafts if level >= round(threshold * 100))

    def estimate(budget: float, calibrator: Calibrator) -> WhatIf:
        threshold = rule.threshold if budget == todays else calibrator.threshold_for(budget)
        error = next((point.error for point in calibrator.curve if point.threshold <= threshold), 0.0)
        answers = sent_from(threshold)
        return WhatIf(budget, answers, round(answers * error), sent_from(rule.threshold) - answers)

    return [estimate(budget, rule.calibrator) for budget in sorted({*BUDGETS, todays})]


def thumbs_down(session: Session) -> tuple[int, Turn | None]:
    """How many answers await a review, and the oldest."""
    count = session.scalar(select(func.count()).select_from(Turn).where(TO_REVIEW)) or 0
    return count, session.scalar(select(Turn).where(TO_REVIEW).order_by(Turn.id).limit(1))
