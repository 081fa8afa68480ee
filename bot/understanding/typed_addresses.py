"""Read an address that was typed rather than filled in, by each country's own postcodes and regions."""

import re
from collections.abc import Iterator
from contextlib import suppress

from actions.addresses import BadAddress, Country, checked, countries
from actions.stores import Address
from bot.core.text import EMAIL, is_pleasantry

LEAD_IN = re.compile(r"\b(?:to|is|be|it's)\b:?\s|:\s", re.I)
UNIT = re.compile(r"(?:\b(?:apt|apartment|unit|suite|ste|flat|floor)\b\.? ?|#)#?\d\w{0,5}\b", re.I)
FIGURE = re.compile(r"\b\d\w{0,9}\b")
SHORT_NAMES = {"usa": "US", "us": "US", "uk": "GB", "the netherlands": "NL", "england": "GB", "scotland": "GB"}
MOST_PARTS, LONGEST_PART = 7, 100


def readings(message: str) -> tuple[Address, ...]:
    """The address in the country that it names or, if it names none, in each country whose form it has."""
    parts = _parts(message)
    if not 2 <= len(parts) <= MOST_PARTS or any(len(part) > LONGEST_PART for part in parts):
        return ()
    names = {country.name.lower(): code for code, country in countries().items()} | SHORT_NAMES
    named = countries().get(names.get(parts[-1].lower(), ""))
    if named and (address := _in_country(parts[:-1], named)):
        return (address,)
    found = [each for country in countries().values() if country.postcode and (each := _in_country(parts, country))]
    longest = max([1, *(len(address.postcode) for address in found)])  # "1012 LG" is Dutch, though "1012" is Belgian.
    found = [address for address in found if len(address.postcode) == longest]
    return tuple([address for address in found if address.region] or found)


def is_only_an_address(message: str) -> bool:
    return bool(readings(message)) and not (LEAD_IN.search(message) or EMAIL.search(message) or "?" in message)


def postcode_in(message: str) -> str:
    """The closing words of a message, if they are some country's postcode."""
    said = message.strip(" .!").split()
    endings = (" ".join(said[-length:]) for length in (2, 1))
    return next((end for end in endings if any(each.is_postcode(end) for each in countries().values())), "")


def unit_in(message: str) -> str:
    units = UNIT.findall(message)
    return units[0] if len(units) == 1 else ""


def figures_in(message: str) -> list[str]:
    return list(dict.fromkeys(FIGURE.findall(message)))


def _parts(message: str) -> list[str]:
    text = LEAD_IN.split(EMAIL.sub("", message))[-1]
    parts = [part for each in re.split(r"[,\n]", text) if (part := " ".join(each.strip(" .!").split()))]
    while parts and parts[-1].lower() not in SHORT_NAMES and not parts[-1].isupper() and is_pleasantry(parts[-1]):
        parts.pop()
    return parts


def _in_country(parts: list[str], country: Country) -> Address | None:
    units = [part for part in parts if UNIT.fullmatch(part)]
    street, *rest = [part for part in parts if part not in units[:1]] or [""]
    if not any(map(str.isdigit, street)):
        return None
    postcode, rest = next(_cuts(rest, country, "postcode"), ("", rest))
    for region, places in [*_cuts(rest, country, "region"), ("", rest)]:
        if len(places) == 1 and not any(map(str.isdigit, places[0])):
            with suppress(BadAddress):
                return checked(Address(street, "".join(units[:1]), places[0], region, postcode, country.code))
    return None


def _cuts(parts: list[str], country: Country, field: str) -> Iterator[tuple[str, list[str]]]:
    """Each run of words that could be that field, the last and longest first, with the parts that it leaves."""
    for number in reversed(range(len(parts))):
        said = parts[number].split()
        for length in (3, 2, 1):
            for cut, left in ((said[-length:], said[:-length]), (said[:length], said[length:])):
                text = " ".join(cut)
                if country.is_postcode(text) if field == "postcode" else text.lower() in country.regions:
                    yield text, list(filter(None, [*parts[:number], " ".join(left), *parts[number + 1 :]]))
