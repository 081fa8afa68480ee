"""The local interpreter's one model. It reads what a message does, what it asks, and what each word stands for."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.special import softmax

from bot.runtime.asking import FIGURES, Asking, Asks, Mark, Span
from bot.runtime.encoders import Encoder, Floats

HEADS = json.loads((Path(__file__).parent / "interpreter-labels.json").read_text("utf-8"))
GROUPS: dict[str, list[str]] = HEADS["label"]
"""training/data/messages/README.md says what each label means."""
LABELS: dict[str, list[str]] = HEADS | {"label": [label for group in GROUPS.values() for label in group]}
SUBJECTS: list[str] = LABELS["subject"][1:]
"""training/data/subjects/README.md says what each means."""
LONGEST, LONGEST_LINE = 512, 500
"""In tokens, and in characters."""

Chances = dict[str, float]


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    marks: Chances
    """Which detail of a request it gives."""
    name: Mark
    """What it stands for in a question."""
    opens_a_part: float
    """The probability that a separate matter starts here."""


@dataclass(frozen=True)
class Prediction:
    labels: Chances
    words: tuple[Word, ...]
    asking: Asking

    def chance(self, labels: Sequence[str]) -> float:
        return sum(self.labels[label] for label in labels)

    def likeliest(self, labels: Sequence[str]) -> str:
        return max(labels, key=self.labels.__getitem__)


class MessageModel(Encoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, LONGEST)
        self.id = folder.name
        self._remembered = lru_cache(1024)(self._read)

    def read(self, text: str, context: str = "none") -> Prediction:
        """`context` names what the bot had just asked for."""
        return self._remembered(text, context)

    def _read(self, text: str, context: str) -> Prediction:
        encoding = self._tokenizer.encode(context, text)
        (states,) = self._states([(context, text)])
        marks, names, joints = (self._chances(head, states) for head in ("mark", "name", "joint"))
        own = [token for token, sequence in enumerate(encoding.sequence_ids) if sequence == 1]
        words = []
        for _, pieces in groupby(own, encoding.word_ids.__getitem__):
            tokens = list(pieces)
            start, end = encoding.offsets[tokens[0]][0], encoding.offsets[tokens[-1]][1]
            name = Mark(LABELS["name"][names[tokens].mean(axis=0).argmax()])
            words.append(
                Word(start, end, _named("mark", marks[tokens].mean(axis=0)), name, float(joints[tokens[0], 1]))
            )
        mean = states.mean(axis=0)
        labels, asks, subjects = (_named(head, self._chances(head, mean)) for head in ("label", "ask", "subject"))
        asking = Asking({Asks(name): chance for name, chance in asks.items()}, tuple(_spans(text, words)), subjects)
        return Prediction(labels, tuple(words), asking)

    def means(self, texts: Sequence[str], context: str = "none") -> Floats:
        return np.array([states.mean(axis=0) for states in self._states([(context, text) for text in texts])])

    def odds(self, lines: Sequence[str], context: str) -> Floats:
        """For each line of a "page" or a "product", the log-odds that it answers each of `SUBJECTS`."""
        scores = self._dense("tags.subject", self.means([line[:LONGEST_LINE] for line in lines], context))
        return scores[:, 1:] - scores[:, :1]

    def _chances(self, head: str, vectors: Floats) -> Floats:
        chances: Floats = softmax(self._dense(f"tags.{head}", vectors), axis=-1)
        return chances


def _named(head: str, probabilities: Floats) -> Chances:
    return dict(zip(LABELS[head], probabilities.tolist(), strict=True))


def _spans(text: str, words: Sequence[Word]) -> Iterator[Span]:
    for name, run in groupby(words, lambda word: word.name):
        same = list(run)
        start, end = same[0].start, same[-1].end
        if name in FIGURES:  # The "$" and the "95" are two words to the model, which may mark only one.
            start, end = _whole_figure(text, start, end)
        if name is not Mark.NONE:
            yield Span(name, text[start:end], start, end)


def _whole_figure(text: str, start: int, end: int) -> tuple[int, int]:
    start = text.rfind(" ", 0, start) + 1
    rest, *_ = text[end:].split(" ")
    return start, end + len(rest.rstrip(",.?!;)"))
