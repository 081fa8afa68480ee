"""Prices, counts, dates and yes-or-no, as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal

from dateutil import parser

from bot.knowledge.importers.table import Row, key

BLANK = frozenset({"", "na", "null", "none", "nan", "poa", "tbc", "tbd", "onrequest", "priceonrequest"})
YES = frozenset(
    "true yes y 1 x on active published publish enabled visible public shown live wahr vrai verdadero ja oui si".split()
)
NO = frozenset(
    """false no n 0 2 off draft archived unlisted private pending hidden disabled inactive unpublished discontinued
    falsch faux falso nein non""".split()
)

PRICE = re.compile(
    r"(?P<before>[^\d.,(#\u2212-]{0,5}?)\s*(?P<digits>[.,]?\d[\d.,'\u2019\s]{0,24}?)\s*(?P<after>[^\d.,]{0,5})"
)
EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def blank(cell: str) -> bool:
    return key(cell) in BLANK


def _plain(cell: str) -> str:
    """A number without full-width digits, or the exponent that a spreadsheet may write it with."""
    cell = unicodedata.normalize("NFKC", cell)
    return f"{Decimal(cell.replace(',', '.')):.4f}" if re.fullmatch(r"\d([.,]\d+)?[eE][+-]?0?\d", cell) else cell


def flag(row: Row, field: str) -> bool | None:
    if blank(row[field]):
        return None
    word = key(re.sub(r"[.,]0+$", "", row[field]))
    if word not in YES | NO:
        raise row.refuse(f'"{row[field]}" is neither yes nor no.')
    return word in YES and not re.search(r"[-\u2212(]", row[field])  # WooCommerce writes -1 for a draft.


def count(row: Row, field: str) -> int | None:
    if blank(row[field]):
        return None
    digits = re.sub(r"[.,]0{1,2}$|\.0{4}$", "", _plain(row[field]).lstrip("'").replace("\u2212", "-"))
    if not re.fullmatch(r"[-+]?(\d{1,9}|\d{1,3}([.,'\s]\d{3}){1,2})", digits):
        raise row.refuse(f'"{row[field]}" is not a whole number.')
    return int(re.sub(r"[.,'\s]", "", digits))


def moment(row: Row, field: str, zone: tzinfo = UTC, *, end_of_day: bool = False) -> datetime | None:
    cell = row[field]
    if blank(cell) or cell.startswith("0000-00-00"):
        return None
    orders = (False,) if re.match(r"\d{4}", cell) else (False, True)
    try:
        readings = {parser.parse(cell, dayfirst=is_day_first) for is_day_first in orders}
    except (ValueError, OverflowError):
        raise row.refuse(f'"{cell}" is not a date. Write it as 2026-03-31.') from None
    if len(readings) > 1:
        raise row.refuse(f'"{cell}" could have the day or the month first. Write it as 2026-03-31.')
    value = readings.pop()
    if end_of_day and not re.search(r":\d", cell):
        value += timedelta(days=1, seconds=-1)
    return value if value.tzinfo else value.replace(tzinfo=zone)


def percentage(row: Row, field: str) -> Decimal | None:
    if blank(row[field]):
        return None
    match = re.fullmatch(r"-?(\d{1,3}(?:[.,]\d{1,6})?) ?(%?)(?: off)?", _plain(row[field]))
    share = Decimal(match[1].replace(",", ".")) if match else None
    if match is None or share is None or share >= 100 or (0 < share < 1 and not match[2]):
        raise row.refuse(f'"{row[field]}" is not a percentage under 100. Write it as 20%.')
    return share


def mark(cell: str) -> str:
    """What stands beside the digits of a price."""
    match = PRICE.fullmatch(_plain(cell))
    return " ".join(f"{match['before']} {match['after']}".split()) if match else ""


class Prices:
    """Reads a file's prices. "1,299" alone is ambiguous, but the file's other prices usually settle it."""

    def __init__(self, cells: Iterable[str], decimal: str | None) -> None:
        marks = {_decimal_mark(match["digits"]) for cell in cells if (match := PRICE.fullmatch(cell))} - {None}
        self._decimal = decimal or (marks.pop() if len(marks) == 1 else None)

    def read(self, row: Row, field: str) -> Decimal | None:
        if blank(row[field]):
            return None
        if match := PRICE.fullmatch(_plain(row[field])):
            digits = match["digits"]
            if EITHER_WAY.fullmatch(digits) and not self._decimal:
                whole, part = re.split("[.,]", digits)
                raise row.refuse(f'"{row[field]}" could be {whole}{part} or {whole}.{part}; pass --decimal.')
            whole, _, part = digits.partition(_decimal_mark(digits) or self._decimal or ".")
            if re.fullmatch(r"\d*|\d{1,3}([.,'\u2019\s]\d{2,3})*[.,'\u2019\s]\d{3}", whole):
                with suppress(ArithmeticError):
                    return Decimal(re.sub(r"\D", "", whole) + "." + (part.rstrip("0").ljust(2, "0")))
        raise row.refuse(f'"{row[field]}" is not a price.')


def _decimal_mark(digits: str) -> str | None:
    """The decimal mark, when this number alone shows which it is."""
    marks = re.findall("[.,]", digits)
    if not marks or EITHER_WAY.fullmatch(digits):
        return None
    last: str = marks[-1]
    if marks.count(last) > 1:  # It groups thousands, so the decimal mark is the other.
        return "," if last == "." else "."
    return last
