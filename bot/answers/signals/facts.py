"""The facts that must be copied exactly: prices, numbers, dates, model numbers and links."""

import calendar
import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from bot.core.text import EMAIL, fold, numbers, squeezed
from bot.knowledge.conflicts import quantities

CODE = re.compile(r"\b(?:[a-z]+-?\d[\w-]{2,}|\d[\d-]{4,}\w*)")
"""A model or part number."""
LINK = re.compile(
    rf"{EMAIL.pattern}|(?:https?://|www\.)[^\s<>\"]*[\w/]|"
    r"\b[a-z][\w-]{1,62}\.(?:com|net|org|co|io|shop)\b(?:/[\w/-]*)?"
)
_MONTHS = {month.lower()[:3]: month for month in calendar.month_name[1:]}
_MONTH = rf"\b({'|'.join(f'{short}(?:{month[3:]})?' for short, month in _MONTHS.items())}|sept)\b\.?"
_DAY = r"\b(\d\d?)(?:st|nd|rd|th)?\b"
DATE = re.compile(rf"{_MONTH} {_DAY}|{_DAY} (?:of )?{_MONTH}")
WEEKDAYS = [day.lower() for day in calendar.day_name]
WEEKDAY = rf"\b({'|'.join(f'{day[:3]}(?:{day[3:]})?' for day in WEEKDAYS)})s?\b"


def invented(sentence: str, sources: Sequence[str]) -> tuple[str, ...]:
    """The sentence's facts that no source has. A number is no truer for having been suggested by the question."""
    return Facts(sources).lacking(sentence)


class Facts:
    """What some sources state. They are read once, however many sentences are checked against them."""

    def __init__(self, sources: Sequence[str]) -> None:
        self._text = fold(" \n".join(sources))
        self._numbers, self._dates, self._weekdays = numbers(self._text), _dates(self._text), _weekdays(self._text)
        self._units: dict[Decimal, set[str]] = defaultdict(set)
        for unit, amounts in quantities(self._text).items():
            for amount in amounts:
                self._units[amount].add(unit)

    def lacking(self, sentence: str) -> tuple[str, ...]:
        found = [link for link in LINK.findall(sentence) if not _has_link(self._text, link)]
        said = fold(LINK.sub("", sentence))
        found += [code.upper() for code in missing_codes(said, self._text) if not code[0].isdigit()]
        found += sorted(str(number) for number in numbers(said) - self._numbers)
        found += sorted(_dates(said) - self._dates) if self._dates or not found else []
        found += [day.title() for day in WEEKDAYS if day in said and day not in self._weekdays]
        return tuple(dict.fromkeys(found or self._in_another_unit(said)))

    def _in_another_unit(self, said: str) -> list[str]:
        """Numbers that the sources have, but only of something else: "$30", from "30 days"."""
        ours = ((amount, unit) for unit, amounts in quantities(said).items() for amount in sorted(amounts))
        return [
            f"{unit}{amount}" if unit in "$€£" else f"{amount} {unit}"
            for amount, unit in ours
            if self._units[amount] and unit not in self._units[amount]
        ]


def missing_codes(text: str, evidence: str) -> list[str]:
    """The text's model and part numbers that the evidence lacks. One that is a digit off is another part."""
    return [
        code
        for code in CODE.findall(fold(text))
        if not re.search(rf"(?<!\d){'[ ./-]?'.join(squeezed(code))}(?!\d)", fold(evidence))
    ]


def _has_link(evidence: str, link: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(fold(link))}(?![\w-]|\.\w)", evidence))


def _dates(text: str) -> set[str]:
    return {f"{_MONTHS[(m[1] or m[4])[:3]]} {int(m[2] or m[3])}" for m in DATE.finditer(text)}


def _weekdays(text: str) -> set[str]:
    """Those named, and those that "Monday to Friday" or "weekends" takes in."""
    short = [day[:3] for day in WEEKDAYS]
    days = {WEEKDAYS[short.index(day[:3])] for day in re.findall(WEEKDAY, text)}
    for first, last in re.findall(rf"{WEEKDAY} ?(?:to|through|-|\u2013) ?{WEEKDAY}", text):
        days.update(WEEKDAYS[short.index(first[:3]) : short.index(last[:3]) + 1])
    return days.union(WEEKDAYS[:5] if "weekday" in text else [], WEEKDAYS[5:] if "weekend" in text else [])
