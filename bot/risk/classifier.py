from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bot import runtime
from bot.language import clauses, fold
from bot.risk import rules
from bot.risk.intents import Intent
from bot.risk.model import PhraseModel
from bot.runtime.encoders import Floats
from models.conversations import Risk

DOUBT = 0.45
"""The probability of high risk from which a message is treated as such."""


@dataclass(frozen=True)
class Tag:
    intent: str
    risk: Risk
    confidence: float


class Classifier:
    def __init__(self, intents: Sequence[Intent]) -> None:
        self._risks = {intent.name: intent.risk for intent in intents}
        examples = [(fold(phrase), intent.name) for intent in intents for phrase in intent.examples]
        self._model = PhraseModel(
            [phrase for phrase, _ in examples], [name for _, name in examples], runtime.embedder()
        )
        self._is_high = np.array([self._risks[label] is Risk.HIGH for label in self._model.labels])

    def classify(self, message: str) -> Tag:
        text = fold(message)
        parts = list(dict.fromkeys([text, *(clause for clause in clauses(text) if len(clause.split()) > 2)]))
        probabilities, nearness = self._model.predict(parts)
        danger = probabilities[:, self._is_high].sum(axis=1)
        if danger.max() >= DOUBT:
            riskiest = int(danger.argmax())
            best = int((probabilities[riskiest] * self._is_high).argmax())
            return Tag(self._model.labels[best], Risk.HIGH, float(danger[riskiest]))
        if intent := rules.raised_by(text):
            return Tag(intent, Risk.HIGH, 1.0)
        return self._best(probabilities[0] * ~self._is_high, nearness[0])

    def nearest(self, message: str) -> Tag:
        """The likeliest intent, with no regard to risk."""
        probabilities, nearness = self._model.predict([fold(message)])
        return self._best(probabilities[0], nearness[0])

    def _best(self, probabilities: Floats, nearness: float) -> Tag:
        # The probabilities only compare the intents with each other; nearness says whether any of them fits.
        intent = self._model.labels[int(probabilities.argmax())]
        return Tag(intent, self._risks[intent], float(np.sqrt(probabilities.max() * np.clip(nearness, 0, 1))))


@lru_cache(maxsize=4)
def trained(intents: tuple[Intent, ...]) -> Classifier:
    return Classifier(intents)
