"""A calibrator turns a draft's signals into the probability that it is right."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, Self

import numpy as np

from bot.calibration.forest import Forest
from bot.calibration.linear import FITTED, Linear

Model = Linear | Forest
THRESHOLDS = tuple(percent / 100 for percent in range(99, 29, -1))
NEVER = 1.01
"""The threshold that no draft reaches."""
TRUST_IN_SCORES = 30
"""How many labels the scores' own claims are worth. Few drafts lie above a high threshold, and few are noisy."""


@dataclass(frozen=True)
class Point:
    """What answering from one threshold is expected to mean."""

    threshold: float
    share: float
    """Of the drafts, those sent."""
    error: float
    """Of those sent, the wrong ones."""


@dataclass(frozen=True)
class Calibrator:
    models: tuple[Model, ...]
    """One for each set of signals, so that none has to stand in for a signal that is missing."""
    curve: tuple[Point, ...]
    """From the highest threshold down, cross-validated."""
    origin: str

    def probability(self, features: Mapping[str, float]) -> float:
        return richest(self.models, features).probability(features)

    def threshold_for(self, budget: float) -> float:
        """The lowest threshold that is expected to keep to the budget. This is an estimate, and proves nothing."""
        return min((point.threshold for point in self.curve if point.error <= budget), default=NEVER)

    def as_json(self) -> dict[str, Any]:
        models = [{name: value for name, value in vars(model).items() if name != "origin"} for model in self.models]
        return {"origin": self.origin, "models": models, "curve": [asdict(point) for point in self.curve]}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        models = tuple(Forest(**model) if "trees" in model else Linear(**model) for model in stored["models"])
        return cls(models, tuple(Point(**point) for point in stored["curve"]), stored["origin"])


def richest(models: Sequence[Model], features: Mapping[str, float]) -> Model:
    """The model that uses the most of these features, and needs no other."""
    usable = (model for model in models if set(model.names) <= features.keys())
    return max(usable, key=lambda model: len(model.names))


@cache
def shipped_calibrator(name: str) -> Calibrator:
    return Calibrator.from_json(json.loads((FITTED / f"{name}.json").read_text()))


def curve(confidences: Sequence[float], right: Sequence[bool]) -> tuple[Point, ...]:
    thresholds, doubt = np.array(THRESHOLDS), 1 - np.array(confidences)
    sent = np.array(confidences) >= thresholds[:, None]
    count, wrong = sent.sum(axis=1), (sent & ~np.array(right, dtype=bool)).sum(axis=1)
    # The error that the scores themselves foretell. One more draft, just at the threshold, keeps it defined.
    claimed = (sent @ doubt + 1 - thresholds) / (count + 1)
    errors = (wrong + TRUST_IN_SCORES * claimed) / (count + TRUST_IN_SCORES)
    return tuple(map(Point, THRESHOLDS, (count / len(right)).round(4).tolist(), errors.round(4).tolist()))
