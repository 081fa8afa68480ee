"""What people say of drafts, and the calibrator that is fitted on it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from sklearn.metrics import log_loss
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.calibration import fitting
from bot.calibration.calibrator import Calibrator, curve, richest
from bot.calibration.linear import Linear
from bot.teaching import recalls
from bot.trust.rule import AS_SHIPPED
from bot.trust.signals import features
from models.base import now
from models.conversations import Turn
from models.trust import Label, Origin, ScoredDraft

SAMPLE = "sample"
"""The pipeline of the demo's history, on which nothing is fitted."""
FEWEST_LABELS = 40
MOST_LABELS = 5000
FOLDS = 5
SHRINKAGE = 1.0


@dataclass(frozen=True)
class LabelledDraft:
    features: dict[str, float]
    is_right: bool
    fold: int


def record(
    session: Session, draft: ScoredDraft, origin: Origin, *, is_right: bool, agent_id: int | None = None
) -> None:
    """A second label from the same origin corrects the first. The team's verdict on a sent answer recalls it."""
    session.merge(Label(draft_id=draft.id, origin=origin, is_right=is_right, agent_id=agent_id, created_at=now()))
    session.flush()
    session.expire(draft, ["labels"])
    if origin is not Origin.THUMB and draft.turn_id:
        recalls.judge(session, session.get_one(Turn, draft.turn_id), draft, draft.question, is_right=is_right)


def labelled(session: Session, model: str) -> Sequence[ScoredDraft]:
    """The model's latest drafts that have a label of any origin."""
    drafts = select(ScoredDraft).where(ScoredDraft.id.in_(select(Label.draft_id)), ScoredDraft.model == model)
    drafts = drafts.where(ScoredDraft.pipeline != SAMPLE)
    return session.scalars(drafts.order_by(ScoredDraft.id.desc()).limit(MOST_LABELS)).all()


def refit(drafts: Sequence[ScoredDraft], shipped: Calibrator) -> Calibrator:
    """A correction to the shipped estimate. It is kept only if it predicts labels that it has not seen better."""
    drafts = [draft for draft in drafts if draft.sendable]  # No threshold has a say over the others.
    if len(drafts) < FEWEST_LABELS:
        return shipped
    cases = [LabelledDraft(features(draft.signals), bool(draft.verdict()), _fold(draft)) for draft in drafts]
    right = [case.is_right for case in cases]
    without = [_fitted([case for case in cases if case.fold != fold]) for fold in range(FOLDS)]
    held_out = [richest(without[case.fold], case.features).probability(case.features) for case in cases]
    before = [AS_SHIPPED.probability(case.features) for case in cases]
    if log_loss(right, held_out, labels=[False, True]) >= log_loss(right, before, labels=[False, True]):
        origin = f"As shipped, since a refit on {len(drafts)} of the shop's labels was no better."
        return Calibrator((AS_SHIPPED,), curve(before, right), origin)
    return Calibrator(_fitted(cases), curve(held_out, right), f"Refitted on {len(drafts)} of the shop's labels.")


def _fold(draft: ScoredDraft) -> int:
    return zlib.crc32(draft.conversation.encode()) % FOLDS


def _fitted(cases: Sequence[LabelledDraft]) -> tuple[Linear, ...]:
    """A model for each set of signals that enough drafts have, and one for a draft with none of those sets."""
    models = []
    for names in dict.fromkeys([frozenset(AS_SHIPPED.weights), *(frozenset(case.features) for case in cases)]):
        own = [case for case in cases if names <= case.features.keys()]
        prior = Linear(dict.fromkeys(sorted(names), 0.0) | AS_SHIPPED.weights, 0.0)
        if len(own) >= FEWEST_LABELS // 2:
            models.append(fitting.fit([c.features for c in own], [c.is_right for c in own], prior, SHRINKAGE))
    return (*models, AS_SHIPPED)
