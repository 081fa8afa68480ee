from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Any

Node = Any
"""A leaf's probability, or [the number of a feature, a threshold, the node up to it, the node above it]."""


@dataclass(frozen=True)
class Forest:
    """Decision trees that vote. They learn what no weight can: that a sure answer needs every signal to agree."""

    names: list[str]
    trees: list[Node]

    def probability(self, features: Mapping[str, float]) -> float:
        values = [features[name] for name in self.names]
        return fmean(_leaf(tree, values) for tree in self.trees)


def _leaf(node: Node, values: list[float]) -> float:
    while isinstance(node, list):
        feature, threshold, below, above = node
        node = below if values[feature] <= threshold else above
    return float(node)
