import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FITTED = Path(__file__).parent / "fitted"


@dataclass(frozen=True)
class Linear:
    """A logistic model over named features."""

    weights: dict[str, float]
    bias: float
    origin: str = ""
    """What it was fitted on, and how."""

    @property
    def names(self) -> list[str]:
        return list(self.weights)

    def log_odds(self, features: Mapping[str, float]) -> float:
        return self.bias + sum(weight * features[name] for name, weight in self.weights.items())

    def probability(self, features: Mapping[str, float]) -> float:
        return sigmoid(self.log_odds(features))


@cache
def shipped(name: str) -> Linear:
    return Linear(**json.loads((FITTED / f"{name}.json").read_text()))


def sigmoid(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def logit(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))
