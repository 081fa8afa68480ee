"""Simulate rounds on bots whose true error is known, to see what gets certified.

python -m benchmarks.certificate
"""

import numpy as np

from bot.calibration import certifying
from bot.calibration.calibrator import curve

BUDGET, SIZE = 0.05, 300


def drafts(chance: np.random.Generator, error: float, *, telling: bool) -> tuple[np.ndarray, np.ndarray]:
    """Confidences and labels. Unless the confidence is `telling`, the bot is as often wrong at every threshold."""
    doubt = chance.beta(2, 2 / 0.02 - 2, SIZE)
    return 1 - doubt, chance.random(SIZE) >= (doubt * error / 0.02 if telling else error)


def is_certified(chance: np.random.Generator, error: float, *, telling: bool, tries: int = 1) -> bool:
    """Each try plans on labels of its own, as a refit does, and then tests on fresh ones."""
    for failed in range(tries):
        alpha = certifying.alpha_after(failed)
        fitted = curve(*(column.tolist() for column in drafts(chance, error, telling=telling)))
        thresholds, _ = certifying.plan(fitted, BUDGET, SIZE, alpha)
        drawn = np.hstack([drafts(chance, error, telling=telling) for _ in range(4)])
        draws = [(score, bool(right)) for score, right in drawn.T.tolist() if score >= thresholds[-1]][:SIZE]
        if certifying.certify(draws, thresholds, BUDGET, alpha)[0]:
            return True
    return False


def certified_in(rounds: int, error: float, *, telling: bool = False, tries: int = 1) -> int:
    chance = np.random.default_rng(0)
    return sum(is_certified(chance, error, telling=telling, tries=tries) for _ in range(rounds))


if __name__ == "__main__":
    print(f"5.1% wrong: certified {certified_in(1000, 0.051)} times in 1,000")
    print(f"5.1% wrong, trying up to five rounds: {certified_in(1000, 0.051, tries=5)}")
    print(f"2% wrong: {certified_in(1000, 0.02)}; with a telling confidence, {certified_in(1000, 0.02, telling=True)}")
