"""Word-level evidence that a passage answers a question. Sentence models miss the one word that differs."""

import math
import re
from functools import cached_property

import numpy as np

from bot.core.text import STOPWORDS, fold, stem, terms, words
from bot.knowledge.catalogue.fields import spellings
from bot.knowledge.records import Cells
from bot.runtime.encoders import Embedder, Floats
from bot.runtime.spelling import rank

UNRELATED, SYNONYM, SAME_THING = 0.3, 0.6, 0.75
"""Cosines between two words."""
TELLING = 0.6

MISTAKABLE = [
    (re.compile(one), re.compile(other))
    for one, other in [
        (
            r"battery life|\blasts?\b|run ?time|runs? for|play ?(?:back|time)|(?:on|per) (?:a |one )?(?:\w+ )?charge"
            r"|hours of|between charges",
            r"charg(?:e|ing) time|(?:re)?charge[sd]? (?:\w+ )?(?:in|within)\b|\bto (?:\w+ )?(?:re)?charge\W*$"
            r"|\d[^.]{0,60} to (?:fully )?(?:re)?charge|charging takes",
        ),
        (
            r"how heavy|\bweighs?\b|\bweight\b(?! (?:limit|capacity))",
            r"weight (?:limit|capacity)|max\w* (?:load|weight)"
            r"|(?:hold|support|take|carr)\w* (?:up to|\W*$)|much weight",
        ),
    ]
]


def overlap(embedder: Embedder, question: str, passage: str, given: str = "") -> float:
    """From 0 to 1, how well the passage accounts for the question's words, the rare ones above all.

    The words of `given`, a product's title, go without saying.
    """
    asked, offered = _asked(question, given), _content(passage)
    if not asked or not offered:
        return UNRELATED
    return float(np.average(_likeness(embedder, asked, offered), weights=[_weight(word) for word in asked]))


def worst_word(embedder: Embedder, question: str, passage: str, given: str = "") -> float:
    """From 0 to 1, how badly the passage misses the word that it misses most: "student", in "student discount"."""
    asked, offered = _asked(question, given), _content(passage)
    if not asked or not offered:
        return 1 - UNRELATED
    return max(
        _weight(word) * (1 - alike) for word, alike in zip(asked, _likeness(embedder, asked, offered), strict=True)
    )


class Vocabulary:
    """A passage's words, for finding those of another text that it has nothing like."""

    def __init__(self, embedder: Embedder, passage: str) -> None:
        self._embedder = embedder
        self._words = list(dict.fromkeys(word for word in words(passage) if word not in STOPWORDS))
        self._stems = {stem(word) for word in self._words}

    def novel(self, said: list[str]) -> dict[str, float]:
        """The words that the passage has no synonym for, each with how telling it is, from 0 to 1."""
        absent = [word for word in said if stem(word) not in self._stems]
        if not (absent and self._words):
            return {word: _weight(word) for word in absent}
        nearest = (self._embedder.remembered(absent) @ self._vectors.T).max(axis=1)
        return {word: _weight(word) for word, alike in zip(absent, nearest, strict=True) if alike < SYNONYM}

    @cached_property
    def _vectors(self) -> Floats:
        return self._embedder.remembered(self._words)


def unmentioned(embedder: Embedder, question: str, passage: str) -> list[str]:
    """The question's telling words that the passage has nothing like, the most telling first."""
    missed = Vocabulary(embedder, passage).novel(_content(question))
    return sorted((word for word in missed if missed[word] > TELLING), key=lambda word: -missed[word])


def is_near_miss(question: str, passage: str) -> bool:
    """Whether the passage gives the fact that is most easily taken for the one asked about, and not that one."""
    text = fold(passage)
    pairs = (pair for first, second in MISTAKABLE for pair in ((first, second), (second, first)))
    return any(
        wanted.search(question) and not other.search(question) and other.search(text) and not wanted.search(text)
        for wanted, other in pairs
    )


def same_question(embedder: Embedder, question: str, heading: str) -> dict[str, float]:
    """For an answer that stands under a question, how near that is to the shopper's."""
    if not heading.endswith("?"):
        return {"faq": 0.0, "faq_cosine": 0.0, "faq_words": 0.0}
    ours, theirs = embedder.remembered([question, heading])
    return {"faq": 1.0, "faq_cosine": float(ours @ theirs), "faq_words": overlap(embedder, heading, question)}


def row_fit(embedder: Embedder, question: str, cells: Cells) -> dict[str, float]:
    """A table's rows read alike, and differ only in whom they are for. Is this one for the shopper?"""
    is_named = names_row(question, cells)
    asked, offered = _content(question), _content(" ".join(value for _, value in cells[:2]))
    likeness = max(_likeness(embedder, asked, offered)) if asked and offered else 0.0
    return {
        "row": float(bool(cells)),
        "row_named": float(is_named),
        "row_alike": float(not is_named and likeness > SAME_THING),
    }


def names_row(question: str, cells: Cells) -> bool:
    if not cells:
        return False
    subject = cells[0][1]
    initials = "".join(word[0] for word in words(subject))
    names = {*spellings(subject), *([initials] if len(initials) > 1 and initials not in STOPWORDS else [])}
    said = " ".join(words(question))
    return any(f" {name} " in f" {said} " for name in names)


def _likeness(embedder: Embedder, asked: list[str], offered: list[str]) -> list[float]:
    """For each word asked, its cosine to the nearest word offered."""
    stems = {stem(word) for word in offered}
    cosines = embedder.remembered(asked) @ embedder.remembered(offered).T
    return [1.0 if stem(word) in stems else float(row.max()) for word, row in zip(asked, cosines, strict=True)]


def _asked(question: str, given: str) -> list[str]:
    asked, known = _content(question), set(terms(given))
    return [word for word in asked if stem(word) not in known] or asked


def _content(text: str) -> list[str]:
    return list(dict.fromkeys(word for word in words(text) if word not in STOPWORDS))[:60]


def _weight(word: str) -> float:
    """From near 0 for the commonest English words to 1 for the rarest."""
    place = rank(word)
    return 1.0 if place is None else max(math.log(max(place, 1) / 30) / math.log(1000), 0.1)
