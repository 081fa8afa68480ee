"""Mend a shopper's typing, using the shop's own words as the dictionary."""

import re
from collections import Counter, defaultdict
from functools import cache

import wordfreq
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.core.text import STOPWORDS, WORD, fold, singular, stem

SHORTHAND = {
    "u": "you",
    "ur": "your",
    "r": "are",
    "wat": "what",
    "wats": "what is",
    "whats": "what is",
    "hows": "how is",
    "wheres": "where is",
    "im": "i am",
    "gotta": "have to",
    "wanna": "want to",
    "gonna": "going to",
    "pls": "please",
    "plz": "please",
    "til": "until",
    "pic": "picture",
    "xmas": "christmas",
}
KNOWN_WORDS = 30_000
KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# A shop may spell these either way, whichever way its shopper does.
SPELLINGS = [
    {"color", "colour"},
    {"colors", "colours"},
    {"gray", "grey"},
    {"liter", "litre"},
    {"liters", "litres"},
    {"aluminum", "aluminium"},
    {"jewelry", "jewellery"},
]


def rank(word: str) -> int | None:
    """How many English words are commoner than this one, or than its root. None for a rare word, or no word at all."""
    ranks = (_ranks().get(form) for form in (word, singular(word), stem(word), stem(word) + "e"))
    return min((found for found in ranks if found is not None), default=None)


@cache
def _ranks() -> dict[str, int]:
    return {word: place for place, word in enumerate(wordfreq.top_n_list("en", KNOWN_WORDS, wordlist="small"))}


class Speller:
    def __init__(self, counts: Counter[str]) -> None:
        self._counts = counts
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in [*(word for word, _ in counts.most_common()), *sorted(STOPWORDS)]:
            if word.isalpha():
                self._by_initial[word[0]].append(word)

    def __contains__(self, word: object) -> bool:
        return word in self._counts

    def mend(self, message: str) -> str:
        """A word in capitals among small ones, such as MIPS, is as the shopper meant it."""
        meant = set() if message.isupper() else {fold(word) for word in WORD.findall(message) if word.isupper()}
        return re.sub(WORD, lambda match: self._mend(match[0], is_meant=match[0] in meant), fold(message))

    def _mend(self, word: str, *, is_meant: bool) -> str:
        if (is_meant or word in self._counts) and len(word) > 2:
            return word
        if word in SHORTHAND:
            return SHORTHAND[word]
        if ours := next((other for pair in SPELLINGS if word in pair for other in pair if other in self._counts), None):
            return ours
        if len(word) < 4 or not word.isalpha() or word in STOPWORDS or singular(word) in self._counts:
            return word
        if rank(word) is not None:
            return word
        if len(word) > 4 and (
            whole := next((w for w in self._by_initial.get(word[0], []) if w.startswith(word)), None)
        ):
            return whole  # "cardi"
        slips = 1 if len(word) < 9 else 2
        near = process.extract(word, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=slips)
        return next((other for other, *_ in near if _is_a_slip(word, other)), word)


def _is_a_slip(typed: str, word: str) -> bool:
    """In a short word, one letter for another makes a different word unless their keys touch: "mips" is not "maps"."""
    swaps = [(ours, theirs) for ours, theirs in zip(typed, word, strict=False) if ours != theirs]
    if len(typed) > 5 or len(typed) != len(word) or len(swaps) != 1:
        return True
    ((ours, theirs),) = swaps
    return any(ours + theirs in row or theirs + ours in row for row in KEYBOARD)
