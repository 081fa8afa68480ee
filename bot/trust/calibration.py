"""The rule in force: the shipped one, corrected by the shop's labels, and tightened if they show the budget broken."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.calibration import bounds
from bot.calibration.calibrator import Calibrator
from bot.core.database import Database, take_lock
from bot.core.profile import Policy, load_profile
from bot.core.text import percent
from bot.jobs import outbox
from bot.trust import auditions, labels
from bot.trust.pipelines import Pipeline
from bot.trust.rule import Rule
from models.base import now
from models.conversations import Turn
from models.handoffs import JobKind
from models.settings import Setting
from models.trust import Draw, Verdict

CALIBRATION_LOCK = 0xCA4F
LATELY = timedelta(days=30)
"""Older labels are left out of the test for a broken budget, so that good months hide no bad one."""


class Tightening(BaseModel):
    at: datetime
    threshold: float
    wrong: int
    labels: int

    def __str__(self) -> str:
        return (
            f"{self.wrong} of {self.labels} labelled answers were wrong, which is over the budget. So on "
            f"{self.at:%Y-%m-%d} the bot tightened: it now answers only from {percent(self.threshold)} confidence."
        )


class Calibration(BaseModel):
    calibrator: dict[str, Any] | None = None
    tightening: Tightening | None = None
    judged_until: int = 0
    """The id of the last turn before the latest tightening. What was sent until then says nothing of today's rule."""


def stored(session: Session, pipeline: Pipeline) -> Calibration:
    row = session.get(Setting, _name(pipeline))
    return Calibration.model_validate(row.value if row else {})


def rule_in_force(session: Session, pipeline: Pipeline) -> Rule:
    """The audit sees only drafts that were sure enough, so its labels say nothing of where a lower threshold leads."""
    profile, own, shipped = load_profile(session), stored(session, pipeline), auditions.shipped_for(session, pipeline)
    calibrator = replace(Calibrator.from_json(own.calibrator), curve=shipped.curve) if own.calibrator else shipped
    threshold = shipped.threshold_for(profile.budget)
    if own.tightening:
        return Rule(calibrator, max(threshold, own.tightening.threshold), Policy.CALIBRATED)
    return Rule(calibrator, threshold, profile.policy)


def recalibrate(db: Database, pipeline: Pipeline) -> None:
    with db.read() as session:
        drafts = labels.fair_ones(session, pipeline.model)
    refitted = labels.refit(drafts)
    with db.write() as session:
        take_lock(session, CALIBRATION_LOCK)
        own = stored(session, pipeline)
        own.calibrator = refitted.as_json() if refitted else None
        if tightening := _tightening(session, pipeline, own):
            own.tightening, own.judged_until = tightening, session.scalars(select(func.max(Turn.id))).one() or 0
            outbox.add(session, JobKind.ANNOUNCE, None, text=str(tightening))
        _save(session, pipeline, own)


def loosen(session: Session, pipeline: Pipeline) -> None:
    """For a manager who has mended the cause."""
    take_lock(session, CALIBRATION_LOCK)
    _save(session, pipeline, stored(session, pipeline).model_copy(update={"tightening": None}))


def _tightening(session: Session, pipeline: Pipeline, own: Calibration) -> Tightening | None:
    """Each one halves the doubt that an answer may have."""
    since = (Turn.model == pipeline.model, Turn.id > own.judged_until, Turn.created_at > now() - LATELY)
    verdicts = list(session.scalars(select(Draw.verdict).join(Turn).where(*since, Draw.verdict.is_not(None))))
    wrong = len(verdicts) - verdicts.count(Verdict.RIGHT)
    if not bounds.is_broken(wrong, len(verdicts), load_profile(session).budget):
        return None
    threshold = round((1 + min(rule_in_force(session, pipeline).threshold, 1)) / 2, 4)
    return Tightening(at=now(), threshold=threshold, wrong=wrong, labels=len(verdicts))


def _save(session: Session, pipeline: Pipeline, calibration: Calibration) -> None:
    session.merge(Setting(name=_name(pipeline), value=calibration.model_dump(mode="json")))


def _name(pipeline: Pipeline) -> str:
    return f"calibration {pipeline.digest}"
