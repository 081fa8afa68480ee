"""Find products by need, price and stock."""

import re
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy.orm import Session

from bot.core.text import STOPWORDS, numbers, stem, terms, words
from bot.knowledge.catalogue import filters
from bot.knowledge.catalogue.filters import ProductFilter
from bot.knowledge.index import Index
from bot.knowledge.names import Listing
from bot.knowledge.questions import Query
from bot.runtime.asking import Asking, Asks, Mark

MOST_SUGGESTED = 3
MOST_CONSIDERED = 40
SYNONYM, RELATED, AKIN, NEAR_BEST = 0.72, 0.3, 0.47, 0.2
"""Cosines. A product must be akin if it has none of the wanted words, and related if it has some."""

DENIAL = re.compile(r"(?:\b(?:no|not|never)\b|n't\b)[^.,;]*|(?<![^.,;])[^.,;]*(?:sold separately|not included)", re.I)
EXCLUDES = re.compile(r"\b(no|not(?! sure| too)|without|except|non|free of|(isn|doesn|won|aren).?t)\b")
SHOPPING_WORDS = frozenset(
    """recommend recommendation recommendations suggest suggestion suggestions look looking after show see find help
    choose pick buy sell carry offer stock available good best nice great decent idea ideas option options kind kinds
    type types product products item items use new make makes making loves likes other out sold
    under below over above less more between around budget max spend""".split()
)
CHEAPER = frozenset("cheap cheaper cheapest affordable inexpensive".split())
ANOTHER = frozenset("similar alternative alternatives instead".split())
GIFT = frozenset(
    "gift gifts present presents birthday christmas dad mum mom father mother friend wife husband sister".split()
)


@dataclass(frozen=True)
class Need:
    wanted: tuple[str, ...]
    lowest: Decimal
    highest: Decimal
    cheapest: bool
    is_gift: bool
    excludes: bool
    instead_of: Listing | None = None

    @property
    def is_about_price(self) -> bool:
        return self.cheapest or self.lowest > 0 or self.highest.is_finite()


@dataclass(frozen=True)
class Suggestion:
    listing: Listing
    fit: float
    """The share of the wanted words that the product's own text has, or has synonyms for."""


def need_in(question: Query) -> Need:
    asking, (lowest, highest) = question.asking, budget(question.asking)
    is_cheapest = asking.chance(Asks.CHEAPEST) > 0.5 or bool(CHEAPER & set(words(question.text)))
    is_instead = is_cheapest or bool(ANOTHER & set(words(question.text)))
    instead_of = question.products[0] if is_instead and len(question.products) == 1 else None
    sums = set(words(" ".join(asking.marked(Mark.UNDER, Mark.OVER))))
    said = [word for word in words(question.about_it if instead_of else question.text) if word not in sums]
    wanted = dict.fromkeys(word for word in said if word not in STOPWORDS | SHOPPING_WORDS | GIFT | CHEAPER | ANOTHER)
    return Need(
        tuple(wanted),
        lowest or Decimal(0),
        highest or Decimal("Infinity"),
        is_cheapest,
        is_gift=bool(GIFT & set(said)),
        excludes=bool(EXCLUDES.search(" ".join(said))),
        instead_of=instead_of,
    )


def budget(asking: Asking) -> tuple[Decimal | None, Decimal | None]:
    over, under = (numbers(" ".join(asking.marked(mark))) for mark in (Mark.OVER, Mark.UNDER))
    return min(over, default=None), max(under, default=None)


def suggest(index: Index, session: Session, need: Need) -> list[Suggestion]:
    """Products that can be bought now at the price asked, best first."""
    if need.excludes:  # A page that never mentions nuts does not say that there are none.
        return []
    prices, instead_of = _affordable(index, session, need), need.instead_of
    if subject := " ".join(need.wanted) or (instead_of and (instead_of.category or instead_of.title)):
        fits = _best_fits(index, subject, list(prices))
    elif need.cheapest:
        fits = dict.fromkeys(prices, 1.0)
    elif need.is_gift or need.is_about_price:
        fits = dict.fromkeys(index.products_like("gift", list(prices), MOST_SUGGESTED), 1.0)
    else:
        return []
    handles = sorted(fits, key=prices.__getitem__) if need.cheapest else list(fits)
    return [Suggestion(index.listings[handle], fits[handle]) for handle in handles[:MOST_SUGGESTED]]


def _affordable(index: Index, session: Session, need: Need) -> dict[str, Decimal]:
    """The lowest price of each product that is not sold out, among its prices within the budget."""
    matches = filters.find(ProductFilter(in_stock=True), index, session)
    prices, highest = {match.listing.handle: match.prices for match in matches}, need.highest
    if need.instead_of and (own := prices.pop(need.instead_of.handle, None)) and need.cheapest:
        highest = min(highest, own[0] - Decimal("0.01"))
    within = {handle: [price for price in each if need.lowest <= price <= highest] for handle, each in prices.items()}
    return {handle: each[0] for handle, each in within.items() if each}


def _best_fits(index: Index, subject: str, handles: list[str]) -> dict[str, float]:
    scores = index.products_like(subject, handles, MOST_CONSIDERED)
    fits = {
        handle: fit
        for handle, score in scores.items()
        if not denies(index, handle, subject) and score >= (RELATED if (fit := _fit(index, handle, subject)) else AKIN)
    }
    best = [handle for handle in fits if fits[handle] == max(fits.values())]
    return {handle: fits[handle] for handle in best if scores[handle] >= scores[best[0]] - NEAR_BEST}


def denies(index: Index, handle: str, subject: str) -> bool:
    """Whether the product's text says "Not for the hob" of something that is wanted."""
    wanted = set(terms(subject)) - set(terms(index.listings[handle].title))
    denied = (match[0] for source in index.passages(handle) for match in DENIAL.finditer(source.quote))
    return bool(wanted & set(terms(" ".join(denied))))


def _fit(index: Index, handle: str, subject: str) -> float:
    stems, wanted, listing = index.words_of(handle), words(subject), index.listings[handle]
    absent = [word for word in wanted if stem(word) not in stems]
    # "Teapot" lies close to "tea", and is no synonym for it.
    names = [name for name in words(f"{listing.title} {listing.category}") if not name.startswith(tuple(absent))]
    if absent and names:
        embed = index.encoders.embedder().remembered
        likeness = embed(absent) @ embed(names).T
        absent = [word for word, alike in zip(absent, likeness.max(axis=1), strict=True) if alike < SYNONYM]
    return 1 - len(absent) / max(len(wanted), 1)
