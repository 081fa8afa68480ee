"""Simulate the audit on bots whose true error is known, with a manager who looks every day.

python -m benchmarks.audit
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from bot.calibration import bounds
from bot.calibration.bounds import DayOfLabels
from bot.trust.audit import DAYS

BUDGET, SHOPS = 0.05, 1000
WEEK = (1.3, 1.2, 1.1, 1.1, 1.0, 0.6, 0.7)
Traffic = Callable[[np.random.Generator, int], int]
TRAFFIC: dict[str, Traffic] = {
    "steady": lambda chance, day: 50,
    "uneven": lambda chance, day: int(chance.poisson(50 * WEEK[day % 7] * chance.lognormal(0, 0.25))),
    "with sales": lambda chance, day: int(chance.poisson(50 * (6 if chance.random() < 0.04 else 1))),
    "light": lambda chance, day: int(chance.poisson(8)),
}


@dataclass(frozen=True)
class Simulated:
    error: float
    traffic: str = "uneven"
    usual: int = 5
    errs_when_busy: bool = False

    def days(self, chance: np.random.Generator, count: int) -> Iterator[tuple[list[DayOfLabels], float]]:
        """After each day: the days that the claim covers, and the true share of their answers that was wrong."""
        sent = [TRAFFIC[self.traffic](chance, day) for day in range(count)]
        lean = np.array(sent, dtype=float) ** (2 if self.errs_when_busy else 1)
        wrong = np.diff(np.round(np.cumsum([0, *lean]) / lean.sum() * self.error * sum(sent))).astype(int)
        days = []
        for day, answers in enumerate(sent):
            start, errors = max(day + 1 - DAYS, 0), min(wrong[day], answers)
            draws = bounds.draws_for(answers, sent[start:day], self.usual)
            right = draws - (int(chance.hypergeometric(errors, answers - errors, draws)) if draws else 0)
            days.append(DayOfLabels(answers, draws, right))
            yield days[start:], wrong[start : day + 1].sum() / max(sum(sent[start : day + 1]), 1)

    def falsely_within(self, shops: int, first: int = 0) -> float:
        """The share of 60-day periods with a day on which the budget was shown as kept, and was not."""
        chance = np.random.default_rng(0)
        periods = (list(self.days(chance, first + DAYS))[first:] for _ in range(shops))
        return float(
            np.mean([any(bounds.share_at_most(days) <= BUDGET < true for days, true in each) for each in periods])
        )

    def within_a_month(self, shops: int, shows: Callable[[list[DayOfLabels]], bool]) -> float:
        chance = np.random.default_rng(0)
        return float(np.mean([any(shows(days) for days, _ in self.days(chance, 30)) for _ in range(shops)]))


def is_proved(days: list[DayOfLabels]) -> bool:
    return bounds.share_at_most(days) <= BUDGET


def is_broken(days: list[DayOfLabels]) -> bool:
    draws = sum(day.draws for day in days)
    return bounds.is_broken(draws - sum(day.right for day in days), draws, BUDGET)


def main() -> None:
    for traffic in TRAFFIC:
        over, when_busy = Simulated(0.052, traffic), Simulated(0.052, traffic, errs_when_busy=True)
        shares = [over.falsely_within(SHOPS), over.falsely_within(SHOPS, DAYS), when_busy.falsely_within(SHOPS)]
        proved = Simulated(0.01, traffic).within_a_month(SHOPS, is_proved)
        print(f"{traffic}: 5.2% passes (first period, a later one, wrong when busy) {shares}; 1% is proved {proved}")
    for usual in (3, 10):
        print(
            f"{usual} a day: 5.2% passes",
            [Simulated(0.052, usual=usual).falsely_within(SHOPS, each) for each in (0, DAYS)],
        )
    for error in (0.03, 0.10, 0.15):
        print(f"{error:.0%} wrong tightens within a month: {Simulated(error).within_a_month(SHOPS, is_broken)}")


if __name__ == "__main__":
    main()
