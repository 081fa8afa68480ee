"""Prove a threshold: exact binomial tests, in an order that is fixed before any label is seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.special import betaincinv
from scipy.stats import binom

from bot.calibration.calibrator import Point

ALPHA = 0.05
"""The chance that a bot over its budget is certified, however many rounds it takes."""
SPENT_IN_A_ROUND = 0.7
REACH = 1.5
"""Thresholds that are expected to exceed the budget by more than this factor are not worth labels."""


@dataclass(frozen=True)
class ThresholdResult:
    """The labelled draws at one threshold."""

    threshold: float
    answers: int
    wrong: int
    bound: float
    """The most that the share of wrong answers can plausibly be."""


def alpha_after(earlier_rounds: int) -> float:
    """Each round spends most of what the earlier ones have left, so that trying again is never a way to get lucky."""
    return ALPHA * SPENT_IN_A_ROUND * (1 - SPENT_IN_A_ROUND) ** earlier_rounds


def fewest_draws(budget: float, alpha: float) -> int:
    """With fewer, even a bot that is never wrong could not pass."""
    return math.ceil(math.log(alpha) / math.log(1 - budget))


def upper_bound(wrong: int, answers: int, alpha: float) -> float:
    """Clopper and Pearson's."""
    return float(betaincinv(wrong + 1, answers - wrong, 1 - alpha)) if wrong < answers else 1.0


def plan(curve: Sequence[Point], budget: float, size: int, alpha: float) -> tuple[list[float], float]:
    """The thresholds to test, in order, and the estimated chance that the first passes.

    Only drafts that reach the last are drawn. Testing ends at the first failure, so it starts where that is least
    likely: higher up there are too few answers to prove anything, and lower down too many mistakes.
    """
    reached = [point for point in curve if point.share]
    if not reached:
        return [curve[-1].threshold], 0.0
    lowest = min((p.threshold for p in reached if p.error <= REACH * budget), default=reached[0].threshold)
    points = [point for point in reached if point.threshold >= lowest]
    answers = [round(size * point.share / points[-1].share) for point in points]
    # ppf gives the fewest mistakes that are too many to pass.
    mistakes_allowed = binom.ppf(alpha, answers, budget) - 1
    chances = binom.cdf(mistakes_allowed, answers, [point.error for point in points])
    start = int(chances.argmax())
    return [point.threshold for point in points[start:]], float(chances[start])


def certify(
    draws: Sequence[tuple[float, bool]], thresholds: Sequence[float], budget: float, alpha: float
) -> tuple[bool, ThresholdResult]:
    """From each draw's confidence and label: the last threshold to pass or, with False, the first that did not."""
    passed = None
    for threshold in thresholds:
        sent = [right for confidence, right in draws if confidence >= threshold]
        wrong = sent.count(False)
        result = ThresholdResult(threshold, len(sent), wrong, upper_bound(wrong, len(sent), alpha))
        if result.bound > budget:
            break
        passed = result
    return passed is not None, passed or result
