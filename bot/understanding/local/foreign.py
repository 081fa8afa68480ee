"""The message model reads only English. In any other language, a multilingual model judges the risk."""

import threading
from typing import TYPE_CHECKING

import numpy as np
from cachetools import cached

from bot.core.intents import built_in
from bot.core.text import fold
from bot.runtime import Encoders
from bot.understanding.commands import Question, Topic, WantPerson
from models.conversations import Risk

if TYPE_CHECKING:
    from sklearn.linear_model import LogisticRegression

RISKY_FROM = 0.37
LIKELIEST = 3
SAME_MEANING = 0.8
"""The least cosine between a question and its translation, under the multilingual model."""


def command_for(text: str, encoders: Encoders) -> Question | WantPerson:
    regression = _trained(encoders)
    (row,) = regression.predict_proba(encoders.multilingual_embedder().embed([text]))
    chances: dict[str, float] = dict(zip(regression.classes_.tolist(), row.tolist(), strict=True))
    risky = {each.name: chances[each.name] for each in built_in() if each.risk is Risk.HIGH}
    # Unfamiliar words spread a little over every intent, which is no sign of risk, so only the likeliest count.
    if (danger := float(np.sort(list(risky.values()))[-LIKELIEST:].sum())) >= RISKY_FROM:
        return WantPerson(intent=max(risky, key=risky.__getitem__), words=text, confidence=danger)
    topic = max(Topic, key=lambda each: chances[each.intent])
    return Question(topic=topic, words=text, confidence=chances[topic.intent])


def into_english(message: str, encoders: Encoders) -> str | None:
    (english,) = encoders.large_model().write([f"Translate to English: {message}"])
    theirs, ours = encoders.multilingual_embedder().embed([message, english or "?"])
    has_its_figures = [*filter(str.isdigit, message)] == [*filter(str.isdigit, english)]
    return english if has_its_figures and theirs @ ours >= SAME_MEANING else None


@cached({}, condition=threading.Condition())
def _trained(encoders: Encoders) -> "LogisticRegression":
    """The English examples teach every language, since the multilingual model puts translations together."""
    from sklearn.linear_model import LogisticRegression

    phrases = [fold(phrase) for intent in built_in() for phrase in intent.examples]
    labels = [intent.name for intent in built_in() for _ in intent.examples]
    regression = LogisticRegression(C=20, max_iter=300, class_weight="balanced")
    return regression.fit(encoders.multilingual_embedder().kept(phrases), labels)
