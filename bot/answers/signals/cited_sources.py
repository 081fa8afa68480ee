"""The sources that a draft cites, read once for all of its sentences."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from bot.answers.signals.facts import Facts
from bot.core.text import NEGATION, fold, sentences, terms
from bot.knowledge.matching import Vocabulary
from bot.knowledge.sources import Source
from bot.runtime import Encoders
from bot.runtime.encoders import Floats

PREMISE_LINES = 3
SHORT_SOURCE = 240
"""A source of up to this many characters is read whole."""


class CitedSources:
    def __init__(self, sources: Sequence[Source], question: str, encoders: Encoders) -> None:
        self.question, self._sources, self._encoders = question, sources, encoders
        self._texts = [f"{source.title}\n{source.text}" for source in sources]
        self.facts = Facts(self._texts)

    @cached_property
    def facts_with_question(self) -> Facts:
        return Facts([*self._texts, self.question])

    @cached_property
    def terms(self) -> set[str]:
        return {term for text in self._texts for term in terms(text)}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._encoders.embedder(), " \n".join(self._texts))

    def logic(self, said: str, *, is_copied: bool) -> tuple[float, float]:
        """The probabilities that the sources contradict the sentence, and that they entail it."""
        if not self._lines:
            return 0.0, 0.0
        if is_copied and self._has_word_for_word(said):
            return 0.0, 1.0
        return self._encoders.entailment_model().score([(self._premise(said), said)])[0]

    def _has_word_for_word(self, said: str) -> bool:
        """A part of a line will do unless the line denies something: "not dishwasher safe"."""
        ours = fold(said).strip(".!")
        holding = (line for line in self._folded_lines if ours in line)
        return any(not NEGATION.search(line) or ours in (s.strip(".!") for s in sentences(line)) for line in holding)

    def _premise(self, said: str) -> str:
        """The line nearest in meaning, and the few that have most of the words that it lacks."""
        nearness = self._line_vectors @ self._encoders.embedder().remembered([said])[0]
        chosen, wanted = [int(np.argmax(nearness))], set(terms(said))
        for _ in range(PREMISE_LINES - 1):
            wanted -= set(terms(self._lines[chosen[-1]]))
            gains = np.zeros(len(self._lines))
            for term in wanted:
                gains[self._lines_with.get(term, [])] += 1
            if gains.any():
                chosen.append(int(np.argmax(gains + nearness / 2)))
        parts = (self._sources[0].title, *(self._lines[number] for number in sorted(chosen)))
        return " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in parts if part)

    @cached_property
    def _lines(self) -> list[str]:
        return [line for source in self._sources for line in lines_of(source)]

    @cached_property
    def _folded_lines(self) -> list[str]:
        return [fold(line).strip(".!") for line in self._lines]

    @cached_property
    def _line_vectors(self) -> Floats:
        return self._encoders.embedder().remembered(self._lines)

    @cached_property
    def _lines_with(self) -> dict[str, list[int]]:
        numbers = defaultdict(list)
        for number, line in enumerate(self._lines):
            for term in set(terms(line)):
                numbers[term].append(number)
        return numbers


def lines_of(source: Source) -> list[str]:
    return [source.text] if len(source.text) <= SHORT_SOURCE else sentences(source.text)
