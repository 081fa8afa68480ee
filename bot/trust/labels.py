"""What people say of drafts, and the calibrator that is fitted on it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from sklearn.metrics import log_loss
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.calibration import fitting
from bot.calibration.calibrator import Calibrator, richest
from bot.calibration.linear import Linear
from bot.trust.rule import AS_SHIPPED
from bot.trust.signals import features
from models.base import now
from models.conversations import Decision, Turn
from models.trust import Label, Origin, ScoredDraft

SAMPLE = "sample"
"""The pipeline of the demo's history, on which nothing is fitted."""
FEWEST_LABELS, FEWEST_WRONG = 40, 3
"""Right answers alone would only teach it to be surer of everything."""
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
    """A second label from the same origin corrects the first."""
    session.merge(Label(draft_id=draft.id, origin=origin, is_right=is_right, agent_id=agent_id, created_at=now()))
    session.flush()
    session.expire(draft, ["labels"])


def fair_ones(session: Session, model: str) -> Sequence[ScoredDraft]:
    """The model's latest drafts with a label that can be fitted on: one that was drawn, or one of a held-back draft.

    People mark a sent answer mostly when it is wrong, and anyone can give a thumb.
    """
    was_held_back = ScoredDraft.turn_id.in_(select(Turn.id).where(Turn.decision == Decision.ESCALATE))
    is_fair = Label.origin.in_([Origin.AUDIT, Origin.ROUND]) | ((Label.origin == Origin.AGENT) & was_held_back)
    drafts = select(ScoredDraft).where(ScoredDraft.id.in_(select(Label.draft_id).join(ScoredDraft).where(is_fair)))
    drafts = drafts.where(ScoredDraft.model == model, ScoredDraft.pipeline != SAMPLE, ScoredDraft.sendable)
    return session.scalars(drafts.order_by(ScoredDraft.id.desc()).limit(MOST_LABELS)).all()


def refit(drafts: Sequence[ScoredDraft]) -> Calibrator | None:
    """A correction to the shipped estimate, if it predicts labels that it has not seen better."""
    cases = [LabelledDraft(features(draft.signals), bool(draft.verdict()), _fold(draft)) for draft in drafts]
    right = [case.is_right for case in cases]
    if len(cases) < FEWEST_LABELS or right.count(False) < FEWEST_WRONG:
        return None
    without = [_fitted([case for case in cases if case.fold != fold]) for fold in range(FOLDS)]
    held_out = [richest(without[case.fold], case.features).probability(case.features) for case in cases]
    before = [AS_SHIPPED.probability(case.features) for case in cases]
    if log_loss(right, held_out, labels=[False, True]) >= log_loss(right, before, labels=[False, True]):
        return None
    return Calibrator(_fitted(cases), (), f"Refitted on {len(drafts)} of the shop's labels.")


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
