"""Name a message's intent among any set of intents, or doubt that it has one of them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from statistics import geometric_mean

import numpy as np

from bot.core.intents import Intent, built_in
from bot.core.text import STOPWORDS, fold, words
from bot.runtime import Encoders
from bot.runtime.spelling import Speller
from bot.understanding.local.phrase_model import PhraseModel

SOMETHING_ELSE = ""
UNLIKE = 0.55
"""A built-in phrase this far from every given example shows what else shoppers write."""


class Recogniser:
    def __init__(self, intents: Sequence[Intent], encoders: Encoders) -> None:
        self._embedder = encoders.embedder()
        self._examples = {intent.name: [fold(phrase) for phrase in intent.examples] for intent in intents}
        own = [(phrase, name) for name, phrases in self._examples.items() for phrase in phrases]
        common = [fold(phrase) for intent in built_in() for phrase in intent.examples]
        embed = self._embedder.remembered
        self._vectors = embed([phrase for phrase, _ in own])
        unlike = (self._embedder.kept(common) @ self._vectors.T).max(axis=1) < UNLIKE
        taught = own + [(phrase, SOMETHING_ELSE) for phrase in compress(common, unlike)]
        self._model = PhraseModel([phrase for phrase, _ in taught], [name for _, name in taught], self._embedder)
        self._speller = Speller(Counter(word for phrase, _ in own for word in words(phrase)))

    def recognise(self, message: str) -> tuple[str, float]:
        """The likeliest intent, and from 0 to 1 how well it fits."""
        text = self._speller.mend(message)
        chances = zip(self._model.predict([text])[0], self._model.labels, strict=True)
        probability, intent = max(chance for chance in chances if chance[1] != SOMETHING_ELSE)
        nearness = (self._vectors @ self._embedder.remembered([text])[0]).max()
        return intent, geometric_mean(np.clip([probability, nearness, self._coverage(text, intent)], 1e-6, 1))

    def _coverage(self, text: str, intent: str) -> float:
        """How well the intent's examples account for the message's words."""
        said, taught = _content(text), _content(" ".join(self._examples[intent]))
        if not said or not taught:
            return 0.5
        embed = self._embedder.remembered
        return float((embed(said) @ embed(taught).T).max(axis=1).mean())


def _content(text: str) -> list[str]:
    return [word for word in dict.fromkeys(words(text)) if word not in STOPWORDS and not word[0].isdigit()]


@lru_cache(maxsize=2)
def recogniser(intents: tuple[Intent, ...], encoders: Encoders) -> Recogniser:
    return Recogniser(intents, encoders)
