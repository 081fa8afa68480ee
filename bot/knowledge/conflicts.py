"""Notice when two sources give different answers to one question."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from bot.core.text import fold, numbers, singular, terms
from bot.knowledge.sources import Source, SourceKind
from bot.runtime import Encoders

CURRENCIES = "$€£₹"
QUANTITY = re.compile(
    rf"([{CURRENCIES}])\s?(\d[\d,.]*)|"
    r"\b((?:\d[\d,.]{0,15}|two|three|four|five|six|seven|ten)(?:\s?(?:to|-|\u2013)\s?\d[\d.]{0,15})?)"
    r"[ -]?(?:(?:business|working|calendar) )?"
    r"(%|(?:day|week|month|year|hour|minute|lb|kg|oz|ml|cm|mm|watt|quart|g|l)s?\b|inch|°)"
)
NEGATION = re.compile(r"\b(?:not|never|cannot|no longer)\b|n't\b")
CONTENDS_FROM = 0.05
"""The relevance from which a source is a rival answer. The ranker has already marked it down for coming second."""
SAME_SUBJECT, SAME_SUBJECT_AND_WORDS = 0.62, 0.52
"""Cosines between two sources, without their numbers."""
SAME_WORDS = 0.75
SAME_RULE = 0.75
"""The cosine from which two sources without a figure in common say the same."""


def rival(best: Source, sources: Sequence[Source], encoders: Encoders) -> Source | None:
    """A source that may answer the question too, and says otherwise than `best`."""
    contenders = (s for s in sources if s.relevance >= CONTENDS_FROM and s.kind is not SourceKind.NOTICE)
    return next((source for source in contenders if disagree(best, source, encoders)), None)


def disagree(one: Source, other: Source, encoders: Encoders) -> bool:
    if one.product != other.product or SourceKind.FIELD in (one.kind, other.kind):
        return False  # A product's own terms differ from the general ones on purpose, and fields always win.
    ours, theirs = quantities(one.quote), quantities(other.quote)
    shared = ours.keys() & theirs.keys()
    if any(not ours[unit] & theirs[unit] for unit in shared):
        is_one_page = one.title == other.title or (one.url and one.url == other.url)
        if is_one_page and one.kind is not SourceKind.ANSWER:
            # One page gives different numbers for different cases all the time, and says which case each is for.
            return _subject(one.text) == _subject(other.text)
        if one.cells or other.cells:
            row, prose = (one, other) if one.cells else (other, one)
            if not set(terms(" ".join(cell for _, cell in row.cells[:1]))) <= set(terms(prose.text)):
                return False
        first, second = encoders.embedder().remembered([QUANTITY.sub(" ", fold(s.text)) for s in (one, other)])
        alike = len(_subject(one.quote) & _subject(other.quote)) >= 2
        return float(first @ second) >= (SAME_SUBJECT_AND_WORDS if alike else SAME_SUBJECT)
    if _is_denial(one) == _is_denial(other):
        return False
    ours_words, theirs_words = _subject(one.quote), _subject(other.quote)
    return len(ours_words & theirs_words) >= max(SAME_WORDS * len(ours_words | theirs_words), 1)


def agree(one: Source, other: Source, encoders: Encoders) -> bool:
    """Whether the two state one rule, as a returns page and the questions page often do."""
    if one.product != other.product or one.cells or other.cells:
        return False
    ours, theirs = quantities(one.quote), quantities(other.quote)
    if any(ours[unit] != theirs[unit] for unit in ours.keys() & theirs.keys()):
        return False
    has_the_figure = bool(ours.keys() & theirs.keys())
    if (ours and theirs and not has_the_figure) or _is_denial(one) != _is_denial(other):
        return False
    first, second = encoders.embedder().remembered([one.text, other.text])
    return float(first @ second) >= (SAME_SUBJECT_AND_WORDS if has_the_figure else SAME_RULE)


def quantities(text: str) -> dict[str, set[Decimal]]:
    """The amounts in the text, by their unit."""
    found: dict[str, set[Decimal]] = defaultdict(set)
    for currency, amount, count, unit in QUANTITY.findall(fold(text)):
        unit = currency or singular(unit).replace("lbs", "lb")
        unit, factor = {"week": ("day", 7), "year": ("month", 12), "kg": ("g", 1000)}.get(unit, (unit, 1))
        found[unit] |= {number * factor for number in numbers(amount or count)}
    return found


def _subject(text: str) -> set[str]:
    return set(terms(NEGATION.sub(" ", QUANTITY.sub(" ", fold(text)))))


def _is_denial(source: Source) -> bool:
    return bool(NEGATION.search(fold(source.quote)))
