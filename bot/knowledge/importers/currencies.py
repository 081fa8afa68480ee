"""The currency that a price or a header names."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from babel.numbers import get_currency_symbol, is_currency, list_currencies

from bot.knowledge.importers.table import Row

SIGNS = {
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "zł": "PLN",
    "kč": "CZK",
    "ft": "HUF",
    "lei": "RON",
    "₽": "RUB",
    "₺": "TRY",
}
SIGNS |= {"us$": "USD", "c$": "CAD", "au$": "AUD", "s$": "SGD", "円": "JPY"}
SIGNS |= {"euro": "EUR", "euros": "EUR", "sterling": "GBP", "pounds": "GBP"}
ABROAD = re.compile(r"\b(customs|duty|duties|import tax)", re.I)
"""Such a sum is in the currency of the country that charges it."""
SHARED = {
    "$": ("USD", "CAD", "AUD", "NZD", "MXN", "SGD", "HKD", "TWD", "ARS", "CLP", "COP", "BRL"),
    "kr": ("SEK", "DKK", "NOK", "ISK"),
    "¥": ("JPY", "CNY"),
    "fr": ("CHF",),
    "r": ("ZAR",),
    "rs": ("INR", "PKR", "LKR", "NPR"),
    "rm": ("MYR",),
    "rp": ("IDR",),
}
"""Signs that prove nothing by themselves, each with the currencies that are written so."""
COMMON = {*SIGNS.values(), *(code for codes in SHARED.values() for code in codes)}
SUM = re.compile(
    r"(?:\b([A-Z]{3}) )?((?:\b[A-Z]{1,2})?[^\w\s.,(-]|\b[^\W\d]{1,3})?\.? ?"
    r"(?<!\d)\d[\d.,]{0,15} ?([^\W\d]{1,8}|[^\w\s])?"
)
"""A number, with two marks that may stand before it and one after."""
NOT_ONLY_MONEY = ("ft", "pounds", "sterling", "fr", "r")
NO_CURRENCY = ("", "ea", "each", "/ea")


def in_header(header: str) -> str:
    """The code or sign in "Price (EUR)" or "Price £". Empty if there is none."""
    marks = re.findall(r"[^\s()\[\]_]+", header)
    return next((mark for mark in marks[::-1] if _is_code(mark) or _sign(mark) in {*_signs(), *SHARED}), "")


def of_mark(mark: str, shops_own: str, row: Row) -> str | None:
    """None stands for the shop's own currency. While that is unknown, a sign that several share stays a sign."""
    sign = _sign(mark)
    if sign in NO_CURRENCY or shops_own in SHARED.get(sign, ()):
        return None
    if sign in SHARED and not shops_own:
        return _as_written(sign)
    if sign in SHARED:
        raise row.refuse(
            f'the shop\'s currency is {shops_own}, and "{mark}" does not say which other is meant. '
            'Change the shop\'s currency, or add a "Currency" column.'
        )
    codes = (word.upper() for word in re.findall(r"[A-Za-z]+", mark) if is_currency(word.upper()))
    if code := _signs().get(sign) or next(codes, None):
        return code
    raise row.refuse(f'"{mark}" is not a currency. Write a price as 12.50 or 12.50 EUR.')


def worked_out(of_prices: Counter[str], declared: Iterable[str], texts: Iterable[str]) -> str:
    """A shop's currency: by its catalogue, else by what its site or orders declare, else by the sums in its pages.

    `of_prices` counts the variants by the currency that they name, with "" for none. The result is a code, a sign
    such as "$" where nothing says which dollar it is, or empty.
    """
    named = _most(of_prices)
    if named and _sign(named) not in SHARED:
        return named
    for found in (_most(Counter(declared)), _in_sums(texts)):
        if found and (not named or found in SHARED[_sign(named)]):
            return found
    return named


def _in_sums(texts: Iterable[str]) -> str:
    """A Canadian shop that writes "$75" ten times and "$100 USD" once does not sell in US dollars."""
    at_home = (text for text in texts if not ABROAD.search(text))
    marks = Counter(filter(None, (_of_a_sum(*found) for text in at_home for found in SUM.findall(text))))
    if code := _most(marks):
        return code
    for sign, codes in SHARED.items():
        if marks[_as_written(sign)] and sum(marks[each] for each in (_as_written(sign), *codes)) > marks.total() / 2:
            return _as_written(sign)
    return ""


def _of_a_sum(further: str, before: str, after: str) -> str:
    """Of "CAD $75" and "$75 CAD", the code says more than the sign."""
    if code := next((mark for mark in (after, before, further) if mark in COMMON), ""):
        return code
    for sign in (_sign(before), _sign(after)):
        if sign not in NOT_ONLY_MONEY and (sign in SHARED or sign in _signs()):
            return _signs().get(sign) or _as_written(sign)
    return ""


def _most(counts: Counter[str]) -> str:
    return next((each for each, count in counts.items() if count > counts.total() / 2), "")


def _as_written(sign: str) -> str:
    return {"rm": "RM", "kr": "kr"}.get(sign, sign.capitalize())


def _is_code(word: str) -> bool:
    return (word.isupper() and is_currency(word)) or word.upper() in _signs().values()


def _sign(mark: str) -> str:
    return mark.strip(" .'*-").lower()


@cache
def _signs() -> dict[str, str]:
    """Those that English keeps for one currency, such as "CA$" and "₩", and some that only their own country uses."""
    english = {get_currency_symbol(code, "en").lower(): code for code in sorted(list_currencies())}
    symbols = {sign: code for sign, code in english.items() if not (sign.isascii() and sign.isalpha())}
    return {sign: code for sign, code in symbols.items() if sign not in SHARED} | SIGNS
