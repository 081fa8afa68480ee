"""Word-level evidence that a passage answers a question. Sentence models miss the one word that differs."""

import math
import re

import numpy as np

from bot import runtime
from bot.knowledge.spelling import rank
from bot.language import STOPWORDS, fold, numbers, stem, words

_NUMBER = r"(?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|a|next|same)\b)"
_LENGTH = r"""\d\s?-?(?:"|'|\u201d|\u2019|in\b|inch|cm|mm|ft|feet|foot|m\b|x\b|by\b)|\b(?:inches|centimeters|millimeters)\b"""
_TIME = rf"{_NUMBER}[^.;]{{0,16}}(?:sec|min|hour|hr|day|week|month|year)|lifetime|never|as long as|until|\d\s?[ap]m\b"
# What a question asks for, and what any answer to it must contain.
MEASURES = [
    (re.compile(asks), re.compile(shows))
    for asks, shows in [
        (r"how heavy|\bweigh", r"\d\s?(?:lb|oz|kg|g\b|gram|pound|ounce)|weigh"),
        (r"how (?:tall|high)|\bheight", r"tall|high|height|\d\W*h\b|\d\W*(?:x|by)\W*\d|\d'\s?\d"),
        (r"how (?:deep|thick)|\bdepth|thickness", r"deep|depth|thick|\d\W*d\b|(?:\d[^.]{0,8}(?:x|by)\W*){2}\d"),
        (r"how wide|\bwidth|diameter", r"wide|width|across|diameter|\d\W*w\b|\d\W*(?:x|by)\W*\d"),
        (r"\blength|dimensions?\b|measurements?\b|inseam", _LENGTH),
        (r"capacity|volume|lit(?:er|re)s|quarts|gallons", r"capacity|hold|\d\s?(?:l\b|lit|ml|oz|fl|q|gal|cup|cu)"),
        (r"how long", f"{_TIME}|{_LENGTH}"),
        (r"how (?:soon|quickly|fast|often)|how many (?:minutes|hours|days|weeks|months|years)", _TIME),
        (r"\b(?:costs?|price|fee|charge)\b|how much (?:is|are|for)\b", r"[$€£]|free|no (?:cost|charge)|pay|\d\s?%|on us"),
        (r"how (?:many|much|big)", _NUMBER),
    ]
]


def overlap(question: str, passage: str) -> dict[str, float]:
    """How well the passage accounts for the question's words: on average, and for the one it serves worst."""
    asked, offered = _content(question), _content(passage)
    if not asked or not offered:
        return {"words_same": 0.0, "words_alike": 0.3, "worst_word": 0.3}
    stems = {stem(word) for word in offered}
    same = np.array([stem(word) in stems for word in asked])
    likeness = runtime.embedder().embed_words(asked) @ runtime.embedder().embed_words(offered).T
    alike = np.where(same, 1.0, likeness.max(axis=1))
    weights = np.array([_weight(word) for word in asked])
    return {
        "words_same": float(np.average(same, weights=weights)),
        "words_alike": float(np.average(alike, weights=weights)),
        "worst_word": float(1 - ((1 - alike) * weights).max()),
    }


def specifics(question: str, passage: str) -> dict[str, float]:
    """Whether the passage has the kind of measure, and the very numbers and codes, that the question is about."""
    text = fold(passage)
    measured = next((bool(shows.search(text)) for asks, shows in MEASURES if asks.search(question)), None)
    wanted = numbers(question)
    codes = {word for word in words(question) if len(word) > 3 and re.search(r"\d", word)}
    return {
        "measure_given": float(measured is True),
        "measure_missing": float(measured is False),
        "number_shared": float(bool(wanted & numbers(passage))),
        "code_missing": float(bool(codes - set(words(passage)))),
    }


def _content(text: str) -> list[str]:
    return list(dict.fromkeys(word for word in words(text) if word not in STOPWORDS))[:60]


def _weight(word: str) -> float:
    """From near 0 for the commonest English words to 1 for the rarest."""
    place = rank(word)
    return 1.0 if place is None else max(math.log(max(place, 1) / 30) / math.log(1000), 0.1)
