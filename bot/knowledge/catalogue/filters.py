"""The catalogue as a table: which products fit a query, in what order, and how many there are."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import cast

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.core.text import terms, words
from bot.knowledge import vectors
from bot.knowledge.catalogue import fields
from bot.knowledge.index import Index
from bot.knowledge.names import Listing
from models.knowledge import Generation, Product, Stock, Variant


class Sort(StrEnum):
    CHEAPEST = "cheapest"
    DEAREST = "dearest"


@dataclass(frozen=True)
class ProductFilter:
    """A product must meet every condition that is given, and one variant must meet all those on variants."""

    words: str = ""
    """Each is in its title, type, brand or tags."""
    types: tuple[str, ...] = ()
    brand: str = ""
    options: tuple[str, ...] = ()
    min_price: Decimal | None = None
    max_price: Decimal | None = None
    in_stock: bool = False
    on_sale: bool = False
    sort: Sort | None = None


@dataclass(frozen=True)
class Match:
    listing: Listing
    variants: tuple[Variant, ...]
    """Those that fit."""

    @property
    def prices(self) -> list[Decimal]:
        return sorted(price for variant in self.variants if (price := fields.current_price(variant)) is not None)


def find(query: ProductFilter, index: Index, session: Session, among: Iterable[Listing] | None = None) -> list[Match]:
    listings = _listings(query, index, index.listings.values() if among is None else among)
    variants = _variants([listing.handle for listing in listings], session)
    fitting = (Match(each, tuple(v for v in variants[each.handle] if _fits(v, query))) for each in listings)
    matches = [match for match in fitting if match.variants]
    if query.sort is None:
        return matches
    priced = [match for match in matches if match.prices]
    if query.sort is Sort.CHEAPEST:
        return sorted(priced, key=lambda match: match.prices[0])
    return sorted(priced, key=lambda match: -match.prices[-1])


def _listings(query: ProductFilter, index: Index, among: Iterable[Listing]) -> list[Listing]:
    types, brand = [_terms(each) for each in query.types], _terms(query.brand)
    found = [each for each in among if not types or any(wanted <= _terms(each.category) for wanted in types)]
    found = [each for each in found if brand <= _terms(each.brand)] if brand else found
    for spellings in (index.title_terms_like(term) for term in terms(query.words)):
        titled = {handle for term in spellings for handle in index.titled.get(term, [])}
        labels = {label for each in found for label in (each.category, *each.tags)}
        fitting = {label for label in labels if not _terms(label).isdisjoint(spellings)}
        found = [each for each in found if each.handle in titled or not fitting.isdisjoint((each.category, *each.tags))]
    return found


@lru_cache(maxsize=20_000)
def _terms(label: str) -> frozenset[str]:
    """Of a type, a brand or a tag, which many products share."""
    return frozenset(terms(label))


def _variants(handles: list[str], session: Session) -> dict[str, list[Variant]]:
    """As plain rows, since a query may span the whole catalogue."""
    found = defaultdict(list)
    for batch in vectors.batches(handles, 5000):
        live = select(func.max(Product.id)).join(Generation).where(Generation.live, Product.handle.in_(batch))
        rows = select(Product.handle, *Variant.__table__.columns).join(Variant)
        for row in session.execute(rows.where(Product.id.in_(live.group_by(Product.handle))).order_by(Variant.id)):
            found[row.handle].append(cast(Variant, row))
    return found


def _fits(variant: Variant, query: ProductFilter) -> bool:
    price = fields.current_price(variant)
    if query.in_stock and variant.stock is Stock.SOLD_OUT:
        return False
    if query.on_sale and price == variant.price:
        return False
    if query.min_price is not None and (price is None or price < query.min_price):
        return False
    if query.max_price is not None and (price is None or price > query.max_price):
        return False
    return all(any(_is_option(wanted, value) for value in variant.options.values()) for wanted in query.options)


def _is_option(wanted: str, value: str) -> bool:
    """ "Blue" is in "Navy Blue", but "small" is not in "X-Small"."""
    if fields.spellings(wanted) & fields.spellings(value):
        return True
    return not fields.is_a_size(value) and set(words(wanted)) <= set(words(value))
