"""How good a score is. Every figure comes with a 95% interval, since a shop's test set is small."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv
from scipy.stats import DegenerateDataWarning, bootstrap, mannwhitneyu

Array = NDArray[Any]
BINS = 5
RESAMPLES = 500


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    count: int
    """How many cases it rests on."""


def share(flags: Sequence[bool]) -> Estimate | None:
    """With an exact binomial interval."""
    if not len(flags):
        return None
    hits, count = int(sum(flags)), len(flags)
    low, high = 1 - upper_bound(count - hits, count, 0.025), upper_bound(hits, count, 0.025)
    return Estimate(hits / count, low, high, count)


def resampled(statistic: Callable[..., float], *columns: Sequence[float]) -> Estimate | None:
    """With a bootstrap interval. None where the statistic is undefined, as AUROC is when nothing is wrong."""
    arrays, count = [np.array(column) for column in columns], len(columns[0])
    if not count or math.isnan(value := statistic(*arrays)):
        return None
    if count == 1:
        return Estimate(float(value), float(value), float(value), count)

    def of_rows(rows: Array) -> float:
        # Rows are drawn by number, because scipy would turn a column of flags into floats.
        return statistic(*(array[rows.astype(int)] for array in arrays))

    with warnings.catch_warnings(action="ignore", category=DegenerateDataWarning):  # Some resamples have no value.
        drawn = bootstrap([np.arange(count)], of_rows, n_resamples=RESAMPLES, method="percentile", rng=0)
    low, high = np.nanquantile(drawn.bootstrap_distribution, [0.025, 0.975])
    return Estimate(float(value), float(low), float(high), count)


def auroc(scores: Array, right: Array) -> float:
    """The chance that a right draft scores above a wrong one."""
    good, bad = scores[right], scores[~right]
    if not (len(good) and len(bad)):
        return math.nan
    return float(mannwhitneyu(good, bad, method="asymptotic").statistic / (len(good) * len(bad)))


def calibration_error(scores: Array, right: Array) -> float:
    """The mean gap between confidence and the share right, over bins of equal width."""
    return float(np.abs(np.bincount(_bins(scores), scores - right)).sum() / len(scores))


def reliability(scores: Array, right: Array) -> list[tuple[float, Estimate]]:
    """For each bin that has drafts, their mean confidence and the share of them that is right."""
    bins = (_bins(scores) == number for number in range(BINS))
    return [(float(scores[within].mean()), found) for within in bins if (found := share(right[within].tolist()))]


def risk_coverage(scores: Array, right: Array) -> list[tuple[float, Estimate]]:
    """For thresholds from the highest down, the share of drafts sent and the share of those that is wrong."""
    thresholds = np.unique(np.quantile(scores, np.linspace(0, 1, 60), method="lower"))[::-1]
    sent = (scores >= threshold for threshold in thresholds)
    return [(float(kept.mean()), error) for kept in sent if (error := share((~right[kept]).tolist()))]


def _bins(scores: Array) -> Array:
    return np.asarray(np.minimum(scores * BINS, BINS - 1), dtype=int)


def upper_bound(hits: int, count: int, alpha: float) -> float:
    """Clopper and Pearson's."""
    return float(betaincinv(hits + 1, count - hits, 1 - alpha)) if hits < count else 1.0
