"""Fit a logistic model to groups of candidates, of which any number may be right."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, logsumexp

from bot.calibration.linear import Linear

# With a few hundred questions, a weight left free can take the wrong sign just to fit noise.
AGAINST = {
    "off_subject",
    "boilerplate",
    "worst_word",
    "page_on_other_product",
    "product_on_shop_topic",
    "cosine_behind",
    "reranker_behind",
}
EITHER_WAY = {"page", "page_despite_product", "field", "row", "length", "faq", "saved", "by_rule"}
SHRINKAGE, CHOICE_SHRINKAGE = 3.0, 0.3
RANKING = 3.0
"""How much putting a right candidate first counts, beside giving each candidate its true probability."""


@dataclass(frozen=True)
class Group:
    fold: int
    features: list[dict[str, float]]
    right: list[bool]


def _padded(groups: Sequence[Group]) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray]:
    """The features' names and values, and which places hold a candidate and a right one."""
    names = list(groups[0].features[0])
    width = max(len(group.right) for group in groups)
    values = np.zeros((len(groups), width, len(names)))
    present, right = np.zeros((2, len(groups), width), dtype=bool)
    for i, group in enumerate(groups):
        count = len(group.right)
        values[i, :count] = [[each[name] for name in names] for each in group.features]
        present[i, :count], right[i, :count] = True, group.right
    return names, values, present, right


def fit_choice(groups: Sequence[Group], origin: str = "") -> Linear:
    """For candidates of which one is meant. Only the differences between their log-odds mean anything."""
    names, values, present, right = _padded([group for group in groups if any(group.right)])
    shares = right / right.sum(axis=1, keepdims=True)

    def loss(weights):
        odds = np.where(present, values @ weights, -1e9)
        return CHOICE_SHRINKAGE * weights @ weights - (shares * log_softmax(odds, axis=1)).sum()

    weights = minimize(loss, np.zeros(len(names))).x.round(4).tolist()
    return Linear(dict(zip(names, weights, strict=True)), 0.0, origin)


def fit(groups: Sequence[Group], origin: str = "") -> Linear:
    names, values, present, right = _padded(groups)
    rows = values[present]
    # A rare yes-or-no feature has a tiny spread, and scaling by that would leave its weight unchecked.
    centre, spread = rows.mean(axis=0), np.where((rows == rows.round()).all(axis=0), 0.3, rows.std(axis=0))
    values = (values - centre) / spread
    answerable = right.any(axis=1, keepdims=True)

    def loss(parameters):
        weights = parameters[:-1]
        odds = values @ weights + parameters[-1]
        of_all, of_right = np.where(present, odds, -1e9), np.where(right, odds, -1e9)
        all_sum, right_sum = (logsumexp(each, axis=1, keepdims=True) for each in (of_all, of_right))
        total = (np.logaddexp(0, odds) - odds * right)[present].sum() + RANKING * (all_sum - right_sum)[
            answerable
        ].sum()
        slope = present * (expit(odds) - right)
        slope += RANKING * answerable * (np.exp(of_all - all_sum) - np.exp(of_right - right_sum))
        gradient = np.append(np.einsum("gc,gcf->f", slope, values) + SHRINKAGE * weights, slope.sum())
        return total + SHRINKAGE / 2 * weights @ weights, gradient

    signs = [(None, None) if name in EITHER_WAY else (None, 0) if name in AGAINST else (0, None) for name in names]
    best = minimize(loss, np.zeros(len(names) + 1), jac=True, bounds=[*signs, (None, None)]).x
    weights = best[:-1] / spread
    rounded = {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
    return Linear(rounded, round(float(best[-1] - weights @ centre), 4), origin)
