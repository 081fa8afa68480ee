"""Which products are of the kind that a shopper asks for. A helmet's visor is not a helmet."""

import re
from collections import defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import lru_cache

from bot.core.text import stem
from bot.knowledge.catalogue.recommending import denies
from bot.knowledge.index import Index
from bot.knowledge.names import Listing, name_words
from bot.runtime.spelling import rank

AFTER_THE_NOUN = re.compile(r" (?:in|with|for|by|-|\u2013) |[,(]", re.I)
JOINTS = re.compile(r"&|/|,| and ", re.I)
LEAVING_OUT = frozenset({"free", "no", "non", "not", "without"})
RELATED = 0.62
"""The cosine from which another noun may be the catalogue's word for the same thing."""


@dataclass(frozen=True)
class Kinship:
    listings: tuple[Listing, ...]
    fit: float
    """1 when the catalogue uses the shopper's very words, and less for each step that was inferred."""


def of_kind(thing: str, index: Index) -> Kinship:
    """The last word says what it is, and any before it narrow that down."""
    *narrowing, noun = name_words(thing) or [""]
    by_noun = _by_noun(index)
    if narrowing and narrowing[-1] + noun in by_noun:  # "Back pack"
        noun = narrowing.pop() + noun
    if LEAVING_OUT & {*narrowing, noun}:  # A page that has the words "nut" and "free" is not for that nut free.
        return Kinship((), 0.0)
    if noun in by_noun:
        return _narrowed(Kinship(tuple(by_noun[noun]), 1.0), narrowing, index)
    if named := [each for each in index.listings.values() if noun in name_words(f"{each.title} {each.category}")]:
        kept = [each for each in named if not is_only_filed_with(each, noun, index)]
        return _narrowed(Kinship(tuple(kept), 0.8), narrowing, index)
    alike = [each for other in _other_nouns(noun, index) for each in by_noun[other]]
    return _narrowed(Kinship(tuple(dict.fromkeys(alike)), 0.6), narrowing, index)


def is_a_kind(thing: str, index: Index) -> bool:
    return not _by_noun(index).keys().isdisjoint(name_words(thing)[-1:])


def _narrowed(kin: Kinship, narrowing: list[str], index: Index) -> Kinship:
    """A word counts if it is in a product's name or type, failing that in its tags, and last in its description."""
    listings, fit = kin.listings, kin.fit
    ways: dict[float, Callable[[Listing], Container[str]]] = {
        1.0: lambda each: _stems(f"{each.title} {each.category} {each.brand}"),
        0.9: lambda each: _stems(" ".join([*each.tags, *each.options])),
        0.6: lambda each: index.words_of(each.handle),
    }
    for word in map(_plain, narrowing):
        found = ((worth, tuple(each for each in listings if word in stems(each))) for worth, stems in ways.items())
        worth, listings = next((pair for pair in found if pair[1]), (0.0, ()))
        listings = tuple(each for each in listings if not denies(index, each.handle, word))
        fit *= worth
    return Kinship(listings, fit)


@lru_cache(maxsize=2)
def _by_noun(index: Index) -> dict[str, list[Listing]]:
    found = defaultdict(list)
    for listing in index.listings.values():
        for noun in _nouns(listing):
            found[noun].append(listing)
    return dict(found)


def _nouns(listing: Listing) -> set[str]:
    """What its title says that it is, and what its type does unless the title says otherwise."""
    title = [word for word in name_words(AFTER_THE_NOUN.split(listing.title)[0]) if word.isalpha()]
    types = {part[-1] for part in map(name_words, JOINTS.split(listing.category)) if part}
    if title and title[-1] in types:  # Goggles, under "Helmets & Goggles".
        return {title[-1]}
    return types | set(title[-1:])


def is_only_filed_with(listing: Listing, thing: str, index: Index) -> bool:
    """Whether it is no such thing itself: a Tent Footprint, or Goggles under "Helmets & Goggles"."""
    title = [word for word in name_words(AFTER_THE_NOUN.split(listing.title)[0]) if word.isalpha()]
    *_, noun = name_words(thing) or [""]
    if not (noun and title) or noun == title[-1] or noun not in name_words(f"{listing.title} {listing.category}"):
        return False
    if noun not in title and len(JOINTS.split(listing.category)) == 1:
        return False  # Its last word may be a model's name, so the shop's own filing is believed.
    if noun not in title:
        return title[-1] in name_words(listing.category)
    is_an_option = title[-1] in name_words(" ".join(listing.options))  # "Push-Up Jeans Blue"
    return title[-2:-1] == [noun] and rank(title[-1]) is not None and not is_an_option


def _other_nouns(noun: str, index: Index) -> list[str]:
    """The catalogue's words for it: trousers, for pants."""
    nouns, embed = list(_by_noun(index)), index.encoders.embedder().remembered
    if not (noun and nouns):
        return []
    return [other for other, cosine in zip(nouns, embed(nouns) @ embed([noun])[0], strict=True) if cosine >= RELATED]


def _plain(word: str) -> str:
    return stem({"ladie": "women", "lady": "women", "woman": "women", "man": "men"}.get(word, word))


def _stems(text: str) -> set[str]:
    return set(map(_plain, name_words(text)))
