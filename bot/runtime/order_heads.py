"""The message model's heads for messages about orders. training/data/orders/README.md says what each label means."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import softmax

from bot.runtime import Encoders
from bot.runtime.encoders import Floats

WEIGHTS = Path(__file__).parent / "order-heads.json"
SURE = {"record": 0.6, "reference": 0.6, "wish": 0.6, "stance": 0.6, "alert": 0.8}
"""The head for alerts reads every message, so it must be surer."""
USUAL_LENGTH = 10
"""Of the message model's vectors. The embedder's have a length of one."""


def read(text: str, encoders: Encoders) -> dict[str, str]:
    """The label of each head that is sure of one."""
    (vector,), found = vectors([text], encoders), {}
    for head, (labels, weights, biases) in _heads().items():
        chances = softmax(weights @ vector + biases)
        if chances.max() >= SURE[head] and (label := labels[chances.argmax()]) != "none":
            found[head] = label
    return found


def vectors(texts: Sequence[str], encoders: Encoders) -> Floats:
    """The tuning has blurred what its own labels don't need, such as "first" and "last". The embedder keeps that."""
    return np.hstack([encoders.message_model().means(texts) / USUAL_LENGTH, encoders.embedder().embed(texts)])


@cache
def _heads() -> dict[str, tuple[list[str], Floats, Floats]]:
    heads = json.loads(WEIGHTS.read_text("utf-8"))
    return {name: (each["labels"], np.array(each["weights"]), np.array(each["biases"])) for name, each in heads.items()}
