"""The message model reads only English. In any other language, a multilingual model takes its place."""

import threading
from typing import TYPE_CHECKING

import numpy as np
from babel import Locale
from cachetools import cached

from bot.core.everyday import EVERYDAY
from bot.core.intents import built_in
from bot.core.text import fold, words
from bot.runtime import Encoders
from bot.understanding.commands import Question, Topic, WantPerson
from models.conversations import Risk

if TYPE_CHECKING:
    from sklearn.linear_model import LogisticRegression

RISKY_FROM = 0.37
LIKELIEST = 3
SAME_MEANING = 0.8
"""The least cosine between a question and its English, under the multilingual model."""
OF_A_COUNTRY = ("How much is shipping to {}?", "How long does delivery to {} take?", "Do you ship to {}?")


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


def into_english(message: str, language: str, encoders: Encoders) -> str | None:
    """The everyday question that it means, with the country that it names."""
    if any(map(str.isdigit, message)):
        return None
    country = _country_in(message, language)
    known = (
        [each.format(country) for each in OF_A_COUNTRY] if country else [each.question for each in EVERYDAY.values()]
    )
    embedder = encoders.multilingual_embedder()
    cosines = embedder.remembered(known) @ embedder.embed([message])[0]
    return known[int(cosines.argmax())] if cosines.max() >= SAME_MEANING else None


def _country_in(message: str, language: str) -> str | None:
    said, english = f" {' '.join(words(message))} ", Locale("en").territories
    names = Locale(language).territories
    named = [code for code, name in names.items() if code.isalpha() and f" {' '.join(words(name))} " in said]
    return english[max(named, key=lambda code: len(names[code]))] if named else None


@cached({}, condition=threading.Condition())
def _trained(encoders: Encoders) -> "LogisticRegression":
    """The English examples teach every language, since the multilingual model puts translations together."""
    from sklearn.linear_model import LogisticRegression

    phrases = [fold(phrase) for intent in built_in() for phrase in intent.examples]
    labels = [intent.name for intent in built_in() for _ in intent.examples]
    regression = LogisticRegression(C=20, max_iter=300, class_weight="balanced")
    return regression.fit(encoders.multilingual_embedder().kept(phrases), labels)
