"""A round: freeze everything, draw drafts at random, have every one labelled, and test once."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session, lazyload

from bot.calibration import certifying
from bot.calibration.calibrator import Calibrator, curve
from bot.core.database import take_lock
from bot.core.errors import CandorError
from bot.core.profile import changed, load_profile
from bot.trust import auditions, labels
from bot.trust.pipelines import Pipeline, knowledge_digest
from bot.trust.signals import features
from models.base import now
from models.trust import Origin, Round, RoundStatus, ScoredDraft

SIZE = 300
DAYS = 7
RENEWAL = timedelta(days=30)
ROUNDS_LOCK = 0xCA4F
OPEN = (RoundStatus.COLLECTING, RoundStatus.LABELLING)

_chance = random.SystemRandom()


def current(session: Session) -> Round | None:
    return session.scalar(select(Round).where(Round.status.in_(OPEN)))


def plan(
    session: Session, pipeline: Pipeline, size: int = SIZE, days: float = DAYS, budget: float | None = None
) -> Round:
    """Refit on the shop's labels, and return the round that would test the fit. Nothing is stored yet."""
    _refuse_a_second(session)
    budget = (load_profile(session) if budget is None else changed(load_profile(session), budget=budget)).budget
    alpha = certifying.alpha_after(_tries(session, pipeline))
    if size < (fewest := certifying.fewest_draws(budget, alpha)):
        raise CandorError(
            f"{size} draws cannot prove a budget of {budget:.1%}, even if all are right. It takes {fewest}."
        )
    calibrator = labels.refit(labels.labelled(session, pipeline.model), auditions.shipped_for(session, pipeline))
    thresholds, chance = certifying.plan(calibrator.curve, budget, size, alpha)
    return Round(
        budget=budget,
        alpha=alpha,
        size=size,
        calibrator=calibrator.as_json(),
        thresholds=thresholds,
        chance=chance,
        model=pipeline.model,
        pipeline=pipeline.digest,
        knowledge=knowledge_digest(session),
        status=RoundStatus.COLLECTING,
        opened_at=now(),
        collects_until=now() + timedelta(days=days),
    )


def open_round(session: Session, planned: Round, drawn: Sequence[ScoredDraft] = ()) -> None:
    """With `drawn`, its drafts come from a file. Without, it waits for live traffic."""
    take_lock(session, ROUNDS_LOCK)
    _refuse_a_second(session)
    session.add(planned)
    session.flush()
    if drawn:
        planned.status, planned.drawn_at = RoundStatus.LABELLING, now()
        for draft in drawn:
            draft.round_id = planned.id
        session.add_all(drawn)


def pick(planned: Round, drafts: Iterable[ScoredDraft]) -> ScoredDraft | None:
    """At random, one of a conversation's drafts that some threshold of the round would send."""
    calibrator = Calibrator.from_json(planned.calibrator)
    eligible = [
        d for d in drafts if d.sendable and calibrator.probability(features(d.signals)) >= planned.thresholds[-1]
    ]
    return _chance.choice(eligible) if eligible else None


def collected(session: Session, waiting: Round) -> list[ScoredDraft]:
    """One draft from each conversation since the round opened. None of them can have been fitted on."""
    since = (
        ScoredDraft.created_at >= waiting.opened_at,
        ScoredDraft.pipeline == waiting.pipeline,
        ScoredDraft.sendable,
        ScoredDraft.text != "",  # It has been erased.
    )
    conversations: dict[str, list[ScoredDraft]] = {}
    for draft in session.scalars(select(ScoredDraft).where(*since).options(lazyload(ScoredDraft.labels))):
        conversations.setdefault(draft.conversation, []).append(draft)
    return [picked for drafts in conversations.values() if (picked := pick(waiting, drafts))]


def advance(session: Session) -> Round | None:
    """The open round, with its draw made if the time has come and there are enough conversations."""
    take_lock(session, ROUNDS_LOCK)
    waiting = current(session)
    if waiting and waiting.status is RoundStatus.LABELLING:
        _judge_if_complete(session, waiting)  # Its last draws without a label may have been erased.
        return None if waiting.ended_at else waiting
    if not waiting or waiting.status is not RoundStatus.COLLECTING or now() < waiting.collects_until:
        return waiting
    if len(found := collected(session, waiting)) >= waiting.size:
        for draft in _chance.sample(found, waiting.size):
            draft.round_id = waiting.id
        waiting.status, waiting.drawn_at = RoundStatus.LABELLING, now()
    return waiting


def labelling(session: Session) -> Round:
    underway = advance(session)
    if not underway or underway.status is not RoundStatus.LABELLING:
        raise CandorError("The open round has not made its draw yet." if underway else "No round is open.")
    return underway


def draws(session: Session, drawn_for: Round) -> Sequence[ScoredDraft]:
    return session.scalars(
        select(ScoredDraft).where(ScoredDraft.round_id == drawn_for.id).order_by(ScoredDraft.id)
    ).all()


def label(session: Session, verdicts: dict[int, bool], agent_id: int | None = None) -> Round:
    """Store labels for the open round's draws, by their ids. The last one to arrive ends the round."""
    underway = labelling(session)
    drawn = {draft.id: draft for draft in draws(session, underway)}
    if strays := sorted(verdicts.keys() - drawn.keys()):
        raise CandorError(f"Draft {strays[0]} is not one of the open round's draws.")
    for draft_id, is_right in verdicts.items():
        if not drawn[draft_id].is_erased:
            labels.record(session, drawn[draft_id], Origin.ROUND, is_right=is_right, agent_id=agent_id)
    _judge_if_complete(session, underway)
    return underway


def counts_as(draw: ScoredDraft) -> bool | None:
    """Right, wrong or not yet known. Leaving an erased draw out would let a shop erase its wrong answers."""
    return False if draw.is_erased else draw.verdict(Origin.ROUND)


def abandon(session: Session) -> None:
    take_lock(session, ROUNDS_LOCK)
    if not (unwanted := current(session)):
        raise CandorError("No round is open.")
    # Staff can read the conversations that a round is collecting, so only one that has none gets its alpha back.
    if not (unwanted.drawn_at or collected(session, unwanted)):
        unwanted.alpha = 0.0
    unwanted.status, unwanted.ended_at = RoundStatus.ABANDONED, now()


def _judge_if_complete(session: Session, ending: Round) -> None:
    """Testing before the last label, and again after it, would be two chances to get lucky."""
    drawn = draws(session, ending)
    if sum(counts_as(draft) is not None for draft in drawn) < ending.size:
        return
    calibrator = Calibrator.from_json(ending.calibrator)
    scores = [calibrator.probability(features(draft.signals)) for draft in drawn]
    right = [bool(counts_as(draft)) for draft in drawn]
    cases = list(zip(scores, right, strict=True))
    passed, result = certifying.certify(cases, ending.thresholds, ending.budget, ending.alpha)
    ending.status, ending.ended_at = RoundStatus.CERTIFIED if passed else RoundStatus.FAILED, now()
    ending.result = asdict(result)
    ending.curve = [asdict(point) for point in curve(scores, right) if point.threshold >= ending.thresholds[-1]]


def _tries(session: Session, pipeline: Pipeline) -> int:
    """The rounds that share one alpha with the next: those since the last certificate, and any just before.

    A recent one that passed counts too, or a shop could go on trying until a lower threshold passed by luck.
    """
    certified = session.scalar(select(func.max(Round.id)).where(Round.status == RoundStatus.CERTIFIED)) or 0
    recent = (Round.pipeline == pipeline.digest) & (Round.opened_at > now() - RENEWAL)
    return session.scalars(select(func.count()).where(Round.alpha > 0, (Round.id > certified) | recent)).one()


def _refuse_a_second(session: Session) -> None:
    if current(session):
        raise CandorError("A round is open already. Finish it or abandon it first.")
