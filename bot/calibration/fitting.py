"""Logistic regression that starts from known weights, and leaves them only as far as the labels insist."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from bot.calibration.linear import Linear

Features = Mapping[str, float]
Numbers = NDArray[np.float64]


def fit(rows: Sequence[Features], right: Sequence[bool], prior: Linear, shrinkage: float) -> Linear:
    """Weights for the prior's features. Each is a thing in a draft's favour, so no weight may turn negative."""
    values = np.array([[row[name] for name in prior.weights] for row in rows])
    # Scaling up a feature that hardly varies would free its weight from the prior just where labels say least.
    labels, centre, spread = np.array(right), values.mean(axis=0), np.maximum(values.std(axis=0), 1)
    start = np.array(list(prior.weights.values()))
    design = np.column_stack([(values - centre) / spread, np.ones(len(rows))])
    offset = values @ start + prior.bias

    def loss(change: Numbers) -> tuple[float, Numbers]:
        odds = offset + design @ change
        misfit = np.sum(np.logaddexp(0, odds) - odds * labels)
        return misfit + shrinkage / 2 * change @ change, design.T @ (expit(odds) - labels) + shrinkage * change

    bounds = [*((-least, None) for least in start * spread), (None, None)]
    change = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    moved = change[:-1] / spread
    weights = {name: round(float(weight), 4) + 0.0 for name, weight in zip(prior.weights, start + moved, strict=True)}
    return Linear(weights, round(float(prior.bias + change[-1] - moved @ centre), 4))
