"""From a few labels a day to the most answers that can be wrong.

It is a bet against the bot. Each draw stands for some of its day's answers, and gets a stake `c` in proportion to
those. If a share `p` of that day's answers is wrong, the product of `exp(c * p)` over all draws and `1 - c` over the
wrong ones does not grow on average. By Ville's inequality it then reaches `1 / ALPHA`, on any day at all, with a chance
of at most ALPHA. Solving for the number of wrong answers gives `most_wrong`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

ALPHA = 0.05
USUAL_STAKE, HIGHEST_STAKE = 0.85, 0.97
"""The first proves 5% soonest for a bot that is under 1% wrong. No stake may reach 1."""
BUSIEST = 4
"""A day gets at most this many times the usual number of draws."""
ALARMING = 3
"""The test for a broken budget is keenest for a bot that errs this many times as often."""


@dataclass(frozen=True)
class DayOfLabels:
    answers: int
    draws: int
    right: int
    """Any other draw counts as wrong, so that skipping or erasing one can hide nothing."""

    @property
    def weight(self) -> float:
        return self.answers / self.draws


def draws_for(answers: int, earlier: Sequence[int], usual: int) -> int:
    """More on a busy day and fewer on a quiet one, so that each draw stands for about as many answers."""
    mean = fmean([answers, *filter(None, earlier)])
    in_proportion = round(usual * answers / mean) if answers else 0
    return min(answers, max(in_proportion, 1), BUSIEST * usual)


def most_wrong(days: Sequence[DayOfLabels]) -> float:
    """A day whose every answer was drawn needs no bet."""
    counted = sum(day.answers - day.right for day in days if day.draws == day.answers)
    if not (sampled := [day for day in days if day.draws < day.answers]):
        return counted
    mean_weight = sum(day.answers for day in sampled) / sum(day.draws for day in sampled)
    stake = min(USUAL_STAKE / mean_weight, HIGHEST_STAKE / max(day.weight for day in sampled))
    lost = sum((day.draws - day.right) * -math.log(1 - stake * day.weight) for day in sampled)
    return counted + min((math.log(1 / ALPHA) + lost) / stake, sum(day.answers - day.right for day in sampled))


def share_at_most(days: Sequence[DayOfLabels]) -> float:
    answers = sum(day.answers for day in days)
    return most_wrong(days) / answers if answers else 1.0


def more_labels_for(days: Sequence[DayOfLabels], budget: float) -> int:
    """About how many it would take to prove the budget, if all were right and traffic stayed as it is."""
    answers, draws = sum(day.answers for day in days), sum(day.draws for day in days)
    if any(day.draws < day.answers for day in days) or not draws:
        wrong = sum(day.draws - day.right for day in days)
        fewest = (math.log(1 / ALPHA) - wrong * math.log(1 - USUAL_STAKE)) / (USUAL_STAKE * budget)
        return math.ceil(max(fewest, share_at_most(days) * draws / budget) - draws)
    return math.ceil(most_wrong(days) / budget - answers)


def is_broken(wrong: int, labels: int, budget: float) -> bool:
    """The opposite bet, on labelled draws alone."""
    alarming = min(ALARMING * budget, (1 + budget) / 2)
    won = wrong * math.log(alarming / budget) + (labels - wrong) * math.log((1 - alarming) / (1 - budget))
    return won >= math.log(1 / ALPHA)
