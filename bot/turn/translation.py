"""Put the bot's own sentences into a shopper's language. A hosted model's answers are written in it from the start."""

import logging
import re
from contextlib import suppress

from bot.answers import prompt
from bot.answers.signals.facts import LINK, invented
from bot.answers.signals.promises import promised
from bot.core.text import NEGATION, fold, names, words
from bot.llm.model import Model, ModelFailed
from bot.locales import ENGLISH
from bot.runtime import Encoders

log = logging.getLogger(__name__)

SAME_MEANING = 0.75
"""The least cosine between a text and what comes back from its translation."""


def into(language: str, reply: str, model: Model, encoders: Encoders) -> str:
    """The reply in that language or, if the translation says anything else, still in English."""
    with suppress(ModelFailed):
        translated = model.write(prompt.translation(reply, language))
        if _has_the_same_facts(reply, translated):
            back = model.write(prompt.translation(translated, ENGLISH))
            if _says_the_same(reply, back, encoders):
                return translated
    log.warning("A reply went out in English, because %s did not translate it faithfully", model.name)
    return reply


def _has_the_same_facts(original: str, translated: str) -> bool:
    has_no_more = len(translated) <= 1.6 * len(original) + 20 and _stops(translated) <= max(_stops(original), 1)
    return _facts(original) == _facts(translated) and has_no_more


def _says_the_same(original: str, back: str, encoders: Encoders) -> bool:
    """Embeddings hardly see a lost "not" or a small promise, so those are checked apart."""
    if bool(NEGATION.search(fold(back))) != bool(NEGATION.search(fold(original))):
        return False
    if invented(back, [original]) or names(back) - set(words(original)) or _stops(back) < _stops(original):
        return False  # Another unit or place, or a hedge's warning left out.
    ours, theirs = encoders.embedder().embed([original, back])
    return ours @ theirs >= SAME_MEANING and (bool(promised(original, ())) or not promised(back, ()))


def _facts(text: str) -> list[str]:
    """The links and numbers, whichever marks they are written with."""
    figures = re.findall(r"\d+(?:[.,]\d+)*", text)
    return sorted([*LINK.findall(text), *(re.sub(r"[.,]00$|[.,](?=\d{3})", "", f).replace(",", ".") for f in figures)])


def _stops(text: str) -> int:
    return len(re.findall(r"[.!?]\W?(?:\s|$)|\u3002", text))
