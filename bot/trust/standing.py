"""The rule in force, and how much of it is proved."""

from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.calibration.calibrator import Calibrator, Point
from bot.core.profile import Policy, Profile, load_profile
from bot.trust import auditions
from bot.trust.pipelines import Pipeline, knowledge_digest
from bot.trust.rule import Rule
from models.base import now
from models.trust import Round, RoundStatus

STALE_AFTER = timedelta(days=90)


class Status(StrEnum):
    PROVISIONAL = "provisional"
    CERTIFIED = "certified"
    STALE = "stale"


@dataclass(frozen=True)
class Standing:
    status: Status
    why: str
    budget: float
    rule: Rule
    last_round: Round | None
    """The latest that made its draw and has ended."""


def rule_in_force(session: Session, pipeline: Pipeline) -> Rule:
    profile, last = load_profile(session), _last_judged(session)
    if last and last.result and not _flaw(last, profile, pipeline):
        return Rule(Calibrator.from_json(last.calibrator), last.result["threshold"])
    calibrator = _provisional(session, pipeline)
    return Rule(calibrator, calibrator.threshold_for(profile.budget), profile.policy)


def standing(session: Session, pipeline: Pipeline) -> Standing:
    profile, last = load_profile(session), _last_judged(session)
    if last is None:
        status, why = Status.PROVISIONAL, "The threshold is an estimate: no round of your own labels has proved it."
    elif flaw := _flaw(last, profile, pipeline):
        status, why = Status.PROVISIONAL, flaw
    elif last.knowledge != knowledge_digest(session):
        status, why = Status.STALE, "What the bot knows has changed since the round opened."
    elif now() - (last.drawn_at or last.opened_at) > STALE_AFTER:
        status, why = Status.STALE, f"The round's drafts are more than {STALE_AFTER.days} days old."
    else:
        status, why = Status.CERTIFIED, "Your own labels prove the budget for the period that was sampled."
    return Standing(status, why, profile.budget, rule_in_force(session, pipeline), last)


def _flaw(last: Round, profile: Profile, pipeline: Pipeline) -> str | None:
    """Why the round certifies nothing today."""
    if last.status is RoundStatus.ABANDONED:
        return "The last round was abandoned after its draw, which counts as failing."
    if last.status is RoundStatus.FAILED:
        return "The last round did not prove the budget."
    if last.model != pipeline.model:
        return f"The certificate is void: it was for the model {last.model}."
    if last.pipeline != pipeline.digest:
        return "The certificate is void: a prompt, a model, its settings or the bot's decisions have changed."
    if profile.policy is not Policy.CALIBRATED:
        return "The certificate does not cover the token rule."
    return "The certificate is for a looser budget than today's." if last.budget > profile.budget else None


def _last_judged(session: Session) -> Round | None:
    judged = select(Round).where(Round.drawn_at.is_not(None), Round.ended_at.is_not(None))
    return session.scalar(judged.order_by(Round.id.desc()).limit(1))


def _provisional(session: Session, pipeline: Pipeline) -> Calibrator:
    """The latest fit for this pipeline. Its round's labels may raise a threshold, but not lower it."""
    latest = session.scalar(select(Round).where(Round.pipeline == pipeline.digest).order_by(Round.id.desc()).limit(1))
    if latest is None:
        return auditions.shipped_for(session, pipeline)
    calibrator = Calibrator.from_json(latest.calibrator)
    expected = {point.threshold: point.error for point in calibrator.curve}
    found = (Point(**point) for point in latest.curve)
    cautious = tuple(replace(point, error=max(point.error, expected[point.threshold])) for point in found)
    return replace(calibrator, curve=cautious or calibrator.curve)
