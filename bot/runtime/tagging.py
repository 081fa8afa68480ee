"""The model that reads a shopper's message: what it does, and what each of its words stands for."""

import json
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.special import softmax

from bot.runtime.encoders import Encoder, Floats

LABELS: dict[str, list[str]] = json.loads((Path(__file__).parent / "tagger-labels.json").read_text("utf-8"))
"""For each of the model's heads. training/data/messages/README.md says what each label means."""
LONGEST = 512

Chances = dict[str, float]


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    marks: Chances
    opens_a_part: float
    """The probability that a separate matter starts here."""


@dataclass(frozen=True)
class Tagged:
    acts: Chances
    kinds: Chances
    words: tuple[Word, ...]


class Tagger(Encoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, LONGEST)
        self.tag = lru_cache(256)(self._tag)

    def _tag(self, asked: str, message: str) -> Tagged:
        """`asked` names what the bot had just asked for."""
        encoding = self._tokenizer.encode(asked, message)
        (states,) = self._states([(asked, message)])
        marks, joints = self._head_on("mark", states), self._head_on("joint", states)
        own = [token for token, sequence in enumerate(encoding.sequence_ids) if sequence == 1]
        words = []
        for _, pieces in groupby(own, encoding.word_ids.__getitem__):
            tokens = list(pieces)
            start, end = encoding.offsets[tokens[0]][0], encoding.offsets[tokens[-1]][1]
            words.append(Word(start, end, _named("mark", marks[tokens].mean(axis=0)), float(joints[tokens[0], 1])))
        whole = states.mean(axis=0)
        acts, kinds = (_named(head, self._head_on(head, whole)) for head in ("act", "kind"))
        return Tagged(acts, kinds, tuple(words))

    def _head_on(self, head: str, vectors: Floats) -> Floats:
        return np.asarray(softmax(self._dense(f"tags.{head}", vectors), axis=-1))


def _named(head: str, probabilities: Floats) -> Chances:
    return dict(zip(LABELS[head], probabilities.tolist(), strict=True))
