"""The details that a message gives. A pattern finds what has an exact form, and the model says which one is meant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, pairwise
from statistics import fmean

from bot.core.text import EMAIL, numbers, terms, words
from bot.runtime.message_model import Word
from bot.understanding import typed_addresses
from bot.understanding.commands import ALL, LONGEST_DETAIL, Details, Edit, Item
from bot.understanding.situation import Situation, Slot

ORDER_NAME = re.compile(
    r"(?<![\w$€£/-])(?<!\d[.,])(#\s?)?([a-z0-9]{1,16}(?:[-_/][a-z0-9]{1,16}){0,3})(?![\w%]|[.,:]\d)", re.I
)
NAMES_AN_ITEM = (Edit.NAME, Edit.ADD, Edit.ONLY, Edit.KEEP)
COUNTS = {"a": 1, "an": 1, "one": 1, "single": 1, "both": 2, "couple": 2, "pair": 2, "dozen": 12, "all": ALL}
ARTICLES = {"a", "an", "the", "of"}
LONGEST_BARE_UNIT = 3
"""In digits. "#1047" is an order, and "#12" an apartment."""
SHORTEST_LONE_NUMBER, YEARS = 4, range(1900, 2100)
LONGEST_GAP = 3
LAST_OF_A_CLAUSE = re.compile(r" [^\W\d]+(?=[,;!?]|\.?$|\. )")
"""A reason that stops one word short of its clause's end has lost that word."""
MAY_BE_A_COUNT = 0.08
"""A word that is a number needs less of the model than others do."""


@dataclass(frozen=True)
class MarkedWords:
    mark: str
    start: int
    end: int


def details_in(text: str, tagged: Sequence[Word], situation: Situation) -> Details:
    spans = list(_spans(text, tagged))
    email, number = _email(text, tagged), next(iter(order_numbers(text, tagged)), None)
    if not number and (email or situation.awaited is Slot.ORDER) and not typed_addresses.readings(text):
        number = _lone_number(text)
    return Details(
        order_number=number or "",
        email=email or "",
        items=tuple(_items(text, spans)),
        reason=_reason(text, spans),
        wanted=_words_of(text, [span for span in spans if span.mark == "wanted"]),
    )


def with_address(details: Details, text: str, situation: Situation) -> Details:
    """A house's number or a postcode looks like an order's number, so whichever the address has is not one."""
    number = details.order_number
    if addresses := typed_addresses.readings(text):
        is_in_it = any(number.upper() in str(each).upper() for each in addresses)
        return Details(order_number="" if is_in_it else number, email=details.email, address=text)
    if situation.awaited not in (Slot.ADDRESS, Slot.CONSENT) or details.email:
        correction = EMAIL.sub("", text).replace(number, "") if number else text
        is_one = typed_addresses.unit_in(correction) or len(typed_addresses.figures_in(correction)) == 2
        return details.model_copy(update={"address": correction}) if is_one else details
    unit = typed_addresses.unit_in(text)
    is_bare = unit == f"#{number}" and len(number) > LONGEST_BARE_UNIT
    if number and (is_bare or "order" in words(text)):
        return details
    if len(typed_addresses.figures_in(text)) == 2:  # One may correct the other.
        return Details(address=text)
    part = unit or typed_addresses.postcode_in(text)
    return Details(order_number="" if number in unit else number, address=part)


def count_in(text: str) -> int | None:
    said = [word for before, word in pairwise(["", *words(text)]) if word != "pair" or before not in ("one", "single")]
    named = [COUNTS[word] for word in said if word in COUNTS]
    written = [int(number) for number in numbers(text) if 1 <= number < ALL]
    return max(written or named, default=None)


def _lone_number(text: str) -> str | None:
    """Where an order's number is expected, the only thing that could be one needs no word from the model."""
    found = [each[2] for each in ORDER_NAME.finditer(EMAIL.sub(" ", text)) if any(map(str.isdigit, each[2]))]
    if len(found) != 1 or not found[0].isdecimal():
        return None
    return found[0] if len(found[0]) >= SHORTEST_LONE_NUMBER and int(found[0]) not in YEARS else None


def order_numbers(text: str, tagged: Sequence[Word]) -> list[str]:
    """The likeliest first."""
    without_emails = EMAIL.sub(lambda email: " " * len(email[0]), text)
    chances = {}
    for found in ORDER_NAME.finditer(without_emails):
        if any(map(str.isdigit, found[2])):
            meant, retracted = (_chance(tagged, mark, *found.span(2)) for mark in ("order", "retracted"))
            has_its_sign = bool(found[1]) and retracted < 0.5
            chances[found[2]] = meant + has_its_sign / 2
    return [number for number in sorted(chances, key=lambda each: -chances[each]) if chances[number] >= 0.5]


def _email(text: str, tagged: Sequence[Word]) -> str | None:
    retracted = {found[0].strip("'."): _chance(tagged, "retracted", *found.span()) for found in EMAIL.finditer(text)}
    best = min(retracted, key=retracted.__getitem__, default=None)
    return best if best and retracted[best] < 0.8 else None


def _chance(tagged: Sequence[Word], mark: str, start: int, end: int) -> float:
    return fmean([word.marks[mark] for word in tagged if word.start < end and word.end > start] or [0])


def _spans(text: str, tagged: Sequence[Word]) -> Iterator[MarkedWords]:
    """Runs of words with one mark. An item is found first, and then all its words say what is done with it."""
    for family, run in groupby(tagged, partial(_family, text)):
        own = list(run)
        marks = NAMES_AN_ITEM if family == Edit.NAME else (family,)
        totals = {mark: sum(word.marks[mark] for word in own) for mark in marks}
        yield MarkedWords(max(totals, key=totals.__getitem__), own[0].start, own[-1].end)


def _family(text: str, word: Word) -> str:
    if word.marks["count"] >= MAY_BE_A_COUNT and count_in(text[word.start : word.end]):
        return "count"
    chances = {mark: chance for mark, chance in word.marks.items() if mark not in NAMES_AN_ITEM}
    chances[Edit.NAME] = sum(word.marks[mark] for mark in NAMES_AN_ITEM)
    return max(chances, key=chances.__getitem__)


def _items(text: str, spans: list[MarkedWords]) -> list[Item]:
    """A count belongs to the item after it or, failing that, to the one before.

    Of two counts for one item, the larger is how many they have: "one of my two bags".
    """
    found: list[Item] = []
    counts: list[int] = []
    for span in spans:
        said = text[span.start : span.end]
        if span.mark == "count":
            counts += filter(None, [count_in(said)])
        elif (span.mark in NAMES_AN_ITEM and terms(said)) or (span.mark == Edit.EVERYTHING and words(said)):
            found.append(Item(words=said, edit=Edit(span.mark), count=min(counts, default=None)))
            counts = []
    if counts:
        last = found.pop() if found else Item()
        found.append(last.model_copy(update={"count": min(*counts, last.count or ALL)}))
    return found


def _reason(text: str, spans: list[MarkedWords]) -> str:
    """With its subject, where an item stands right before it: "the jug leaks"."""
    marked = [span for span in spans if span.mark != "none"]
    reasons = []
    for before, span in zip([None, *marked], marked, strict=False):
        if span.mark == "reason":
            is_its_subject = before and before.mark in NAMES_AN_ITEM and not text[before.end : span.start].strip()
            end = last.end() if (last := LAST_OF_A_CLAUSE.match(text, span.end)) else span.end
            reasons.append(MarkedWords(span.mark, before.start if before and is_its_subject else span.start, end))
    return _words_of(text, _joined(text, reasons))


def _joined(text: str, spans: list[MarkedWords]) -> list[MarkedWords]:
    """A few unmarked words between two parts of a reason belong to it."""
    found: list[MarkedWords] = []
    for span in spans:
        is_near = found and len(text[found[-1].end : span.start].split()) <= LONGEST_GAP
        found.append(replace(found.pop(), end=span.end) if is_near else span)
    return found


def _words_of(text: str, spans: list[MarkedWords]) -> str:
    said = (text[span.start : span.end].strip(" ,.") for span in spans)
    return ", ".join(each for each in said if set(words(each)) - ARTICLES)[:LONGEST_DETAIL]
