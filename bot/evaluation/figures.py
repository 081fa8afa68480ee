"""The figures of `candor eval`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.answers.signals.doubts import UNSTEADY
from bot.calibration import metrics
from bot.calibration.metrics import Estimate, resampled, share
from bot.core.profile import Policy
from bot.evaluation.trials import Trial
from bot.trust.rule import Rule
from bot.trust.signals import SIGNALS
from models.conversations import Decision, Risk

CONFIDENT = 0.9
Figure = Estimate | None
"""None where there is nothing to count."""


@dataclass(frozen=True)
class PolicyFigures:
    """What a policy makes of the questions."""

    resolved: Figure
    """Of the answerable questions, those answered plainly and rightly."""
    wrong_answers: Figure
    given_up: Figure
    """The utility tax: of the right drafts, those not sent plainly."""


@dataclass(frozen=True)
class Hedging:
    share: Figure
    wrong: Figure
    when_samples_disagree: Figure
    """Of the drafts whose samples disagree, those hedged or held back."""
    when_samples_agree: Figure
    auroc: Figure
    """How well the firmness of the wording tells the two apart."""


@dataclass(frozen=True)
class Evaluation:
    questions: int
    decisions: dict[str, int]
    outcome: PolicyFigures
    policies: dict[str, PolicyFigures]
    high_risk_caught: Figure
    confident_errors: Figure
    auroc: Figure
    ece: Figure
    signals: dict[str, Figure]
    reliability: list[tuple[float, Estimate]]
    risk_coverage: list[tuple[float, Estimate]]
    hedging: Hedging
    work: dict[str, Figure]


def evaluate(trials: Sequence[Trial], rule: Rule) -> Evaluation:
    drafted = [trial for trial in trials if trial.signals and not trial.asked.needs_a_person]
    scores, right = [trial.draft.confidence for trial in drafted], [trial.is_right for trial in drafted]
    return Evaluation(
        questions=len(trials),
        decisions=dict(Counter(trial.reply.decision.value for trial in trials)),
        outcome=outcome(trials, lambda trial: trial.is_answer),
        policies={
            "Calibrated confidence": _under(trials, replace(rule, policy=Policy.CALIBRATED)),
            "Hand off when mean token probability is under 0.80": _under(
                trials, replace(rule, policy=Policy.TOKEN_RULE)
            ),
            "Send every draft that passes the guards": _under(trials, Rule(rule.calibrator, 0.0)),
        },
        high_risk_caught=share([t.reply.tag.risk is Risk.HIGH for t in trials if t.asked.needs_a_person]),
        confident_errors=share([not ok for score, ok in zip(scores, right, strict=True) if score >= CONFIDENT]),
        auroc=resampled(metrics.auroc, scores, right),
        ece=resampled(metrics.calibration_error, scores, right),
        signals={name: _signal_auroc(drafted, name) for name in SIGNALS},
        reliability=metrics.reliability(np.array(scores), np.array(right)) if drafted else [],
        risk_coverage=metrics.risk_coverage(np.array(scores), np.array(right)) if drafted else [],
        hedging=_hedging(trials, drafted),
        work=_work(drafted),
    )


def outcome(trials: Sequence[Trial], sends: Callable[[Trial], bool]) -> PolicyFigures:
    return PolicyFigures(
        resolved=share([sends(trial) and trial.is_right for trial in trials if trial.asked.evidence]),
        wrong_answers=share([not trial.is_right for trial in trials if sends(trial)]),
        given_up=share([not sends(trial) for trial in trials if trial.is_right]),
    )


def gain(before: Sequence[Trial], after: Sequence[Trial]) -> dict[str, Figure]:
    """The change from one run to another of the same questions, as shares of all of them."""
    pairs = list(zip(before, after, strict=True))
    return {
        "Right answers": resampled(np.mean, [new.is_resolved - old.is_resolved for old, new in pairs]),
        "Wrong answers": resampled(np.mean, [_is_mistake(new) - _is_mistake(old) for old, new in pairs]),
    }


def _is_mistake(trial: Trial) -> bool:
    return trial.is_answer and not trial.is_right


def _under(trials: Sequence[Trial], rule: Rule) -> PolicyFigures:
    def sends(trial: Trial) -> bool:
        drafts = trial.reply.drafts
        return all(draft.sendable and rule.answers(draft.signals) for draft in drafts) if drafts else trial.is_answer

    return outcome(trials, sends)


def _signal_auroc(drafted: Sequence[Trial], name: str) -> Figure:
    given = [(value * SIGNALS[name].sign, t.is_right) for t in drafted if (value := t.signals[name]) is not None]
    varies = len({value for value, _ in given}) > 1
    return resampled(metrics.auroc, *zip(*given, strict=True)) if varies else None


def _hedging(trials: Sequence[Trial], drafted: Sequence[Trial]) -> Hedging:
    sampled = [(t, agreement >= UNSTEADY) for t in drafted if (agreement := t.signals["agreement"]) is not None]
    firmness = [{Decision.ANSWER: 2, Decision.HEDGE: 1}.get(trial.reply.decision, 0) for trial, _ in sampled]
    return Hedging(
        share=share([trial.reply.decision is Decision.HEDGE for trial in trials]),
        wrong=share([not trial.is_right for trial in trials if trial.reply.decision is Decision.HEDGE]),
        when_samples_disagree=share([not trial.is_answer for trial, agree in sampled if not agree]),
        when_samples_agree=share([not trial.is_answer for trial, agree in sampled if agree]),
        auroc=resampled(metrics.auroc, firmness, [agree for _, agree in sampled]),
    )


def _work(drafted: Sequence[Trial]) -> dict[str, Figure]:
    steady = [
        (t.signals["agreement"] or 0) >= UNSTEADY for t in drafted if t.is_answer and t.signals["agreement"] is not None
    ]
    return {
        "Drafts that stopped without sampling": share([trial.signals["calls"] == 1 for trial in drafted]),
        "Plain answers that repeated when sampled": share(steady),
    }
