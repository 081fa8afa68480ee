"""The kinds of model that are fitted to labelled rows, each in the form that the product loads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression

from bot.calibration.forest import Forest
from bot.calibration.linear import Linear
from bot.calibration.probe import Probe

TREES, SMALLEST_LEAF = 100, 5
SUREST_LEAF = 0.98
"""A few rows that were all right do not show that the next one is."""
PROBE_FREEDOM = 0.01
"""A probe has a thousand weights and a few thousand rows, so it is held tightly."""


@dataclass(frozen=True)
class Row:
    fold: int
    features: Any
    right: bool
    suite: str = ""
    weight: int = 1


def logistic(rows: Sequence[Row], origin: str = "") -> Linear:
    names = list(rows[0].features)
    values = [[row.features[name] for name in names] for row in rows]
    model = LogisticRegression(max_iter=2000).fit(values, [row.right for row in rows], [row.weight for row in rows])
    weights = dict(zip(names, model.coef_[0].round(4).tolist(), strict=True))
    return Linear(weights, round(float(model.intercept_[0]), 4), origin)


def probe(rows: Sequence[Row], origin: str = "") -> Probe:
    """Odds mean the same when one number is added to them all, so each row is centred, and so are the weights."""
    values = np.array([row.features for row in rows], dtype=float)
    values -= values.mean(axis=1, keepdims=True)
    centre, spread = values.mean(axis=0), values.std(axis=0)
    model = LogisticRegression(C=PROBE_FREEDOM, max_iter=2000)
    model.fit((values - centre) / spread, [row.right for row in rows])
    weights = model.coef_[0] / spread
    bias = model.intercept_[0] - weights @ centre
    return Probe((weights - weights.mean()).round(7).tolist(), round(float(bias), 4), origin)


def forest(rows: Sequence[Row], names: list[str]) -> Forest:
    model = ExtraTreesClassifier(TREES, min_samples_leaf=SMALLEST_LEAF, max_features=0.6, random_state=0)
    values = [[row.features[name] for name in names] for row in rows]
    model.fit(values, [row.right for row in rows], [row.weight for row in rows])
    return Forest(names, [_node(each.tree_) for each in model.estimators_])


def _node(tree, at: int = 0):
    if tree.children_left[at] < 0:
        return min(round(float(tree.value[at, 0, 1]), 2), SUREST_LEAF)
    below, above = _node(tree, tree.children_left[at]), _node(tree, tree.children_right[at])
    return below if below == above else [int(tree.feature[at]), round(float(tree.threshold[at]), 2), below, above]
