"""What a question can need of the shop, and the one place where each such query is turned into evidence."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import Literal

from bot.answers import records
from bot.answers.evidence import Evidence
from bot.answers.forms import Form
from bot.core.database import Database
from bot.core.hours import DAYS
from bot.core.profile import Profile, load_profile
from bot.core.snapshot import once_a_turn
from bot.core.text import sentences, squeezed, terms
from bot.knowledge.catalogue import fields, filters
from bot.knowledge.catalogue.filters import ProductFilter, Sort
from bot.knowledge.index import Index
from bot.knowledge.planted import is_planted
from bot.knowledge.questions import Said
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source, SourceKind
from bot.locales import catalogue as words
from bot.locales import chat
from models.base import now

SMALL_SHOP = 40_000
"""Pages of up to so many characters, about 10,000 tokens, go to the model whole."""
LONGEST_SECTION, LONGEST_RECORD, MOST_OWN = 3000, 2500, 24_000
"""In characters."""
MOST_PRODUCTS, MOST_NAMED, MOST_SECTIONS, MOST_ROWS, MOST_IN_FULL = 8, 4, 6, 15, 3
NO_CURRENCY = "The currency of a price that has no symbol is not known."
NAMED_FROM = 0.5
"""How much of the best title's weight another needs, for its product to be in play too."""


class FindProducts(Form):
    tool: Literal["products"]
    words: str = ""
    types: list[str] = []
    brand: str = ""
    options: list[str] = []
    min_price: float | None = None
    max_price: float | None = None
    in_stock: bool = False
    on_sale: bool = False
    sort: Sort | None = None

    def as_filter(self) -> ProductFilter:
        low, high = (None if price is None else Decimal(str(price)) for price in (self.min_price, self.max_price))
        types, options = tuple(self.types), tuple(self.options)
        return ProductFilter(self.words, types, self.brand, options, low, high, self.in_stock, self.on_sale, self.sort)


class SearchPages(Form):
    tool: Literal["pages"]
    words: str = ""


class Today(Form):
    tool: Literal["today"]


Lookup = FindProducts | SearchPages | Today
"""What a hosted model may ask for. Each only reads, and only what any shopper may see."""


class Retriever:
    def __init__(self, db: Database, knowledge: Knowledge) -> None:
        self._db, self.knowledge = db, knowledge

    def gather(self, message: str, history: Sequence[Said], in_view: Iterable[str]) -> Evidence:
        """Before a model is called. `in_view` holds the handles of the products that the conversation is about."""
        index = self.knowledge.index()
        texts = [message, *(said.text for said in history[-2:] if said.by_shopper)]
        queries = [self.knowledge.as_typed(text, None) for text in texts]
        named = [listing.handle for query in queries for listing in query.products[:MOST_NAMED]]
        seen = [handle for handle in in_view if handle in index.listings]
        handles = list(dict.fromkeys([*named, *seen, *_by_title(index, message)]))[:MOST_PRODUCTS]
        evidence = Evidence(standing=self.standing()).plus(self.knowledge.lessons(index).notices)
        if not self.is_small():
            evidence = evidence.plus(line for text in _matters(texts) for line in self._sections(text))
        return _within_limit(evidence.plus(self.records(handles, message)))

    def standing(self) -> tuple[Source, ...]:
        pages = self._lines(None) if self.is_small() else []
        profile, listings = self.knowledge.profile(), self.knowledge.index().listings.values()
        no_currency = (
            [Source(SourceKind.FIELD, words.TITLE, "", NO_CURRENCY)] if listings and not profile.quoted_currency else []
        )
        return (*pages, *_hours(profile), *records.overview(listings), *no_currency)

    def records(self, handles: Sequence[str], message: str = "") -> list[Source]:
        codes = {squeezed(code) for code in re.findall(r"\w[\w./-]*", message)}
        with self._db.read() as session:
            currency, products = self.knowledge.profile().quoted_currency, fields.live_products(session, handles)
        found = []
        for product in products:
            own = [line for line in records.field_lines(product, currency, codes) if not is_planted(line.quote)]
            found += own + _up_to(LONGEST_RECORD, self._lines(product.handle))
        return found

    def run(self, lookup: Lookup) -> list[Source]:
        match lookup:
            case Today():
                return [_today(now().astimezone(self.knowledge.profile().hours.zone))]
            case SearchPages():
                return self._sections(lookup.words)
            case FindProducts():
                return self._products(lookup)

    def _products(self, lookup: FindProducts) -> list[Source]:
        index, query = self.knowledge.index(), lookup.as_filter()
        with self._db.read() as session:
            currency, matches = load_profile(session).quoted_currency, filters.find(query, index, session)
        shown = matches[:MOST_ROWS]
        asked = lookup.model_dump_json(exclude={"tool"}, exclude_defaults=True)
        more = f", of which the first {len(shown)} follow" if len(shown) < len(matches) else ""
        summary = Source(SourceKind.FIELD, words.TITLE, "", f"Products that match {asked}: {len(matches)}{more}.")
        if not matches and query.words:
            nearest = index.products_like(query.words, list(index.listings), MOST_IN_FULL)
            return [summary, *self.records(list(nearest))]
        if len(matches) <= MOST_IN_FULL:
            return [summary, *self.records([match.listing.handle for match in matches])]
        return [summary, *self._rows(shown, currency)]

    def _rows(self, matches: Sequence[filters.Match], currency: str) -> list[Source]:
        with self._db.read() as session:
            products = fields.live_products(session, [match.listing.handle for match in matches])
        variants = {match.listing.handle: match.variants for match in matches}
        rows = []
        for product in products:
            about = ", ".join(filter(None, [product.brand, product.category]))
            offers = " | ".join(records.offers(product.title, variants[product.handle], currency)[:4])
            text = f"{offers} ({about}) {words.STALE if product.is_stale else ''}".strip()
            rows.append(Source(SourceKind.FIELD, product.title, product.url, text, product=product.handle))
        return [row for row in rows if not is_planted(row.quote)]

    def _sections(self, text: str) -> list[Source]:
        """The whole of each section in which search finds a line. One that is too long is cut around that line."""
        found = self.knowledge.passages(replace(self.knowledge.as_typed(text, None), products=()))[:MOST_SECTIONS]
        pages, lines = self._lines(None), []
        for hit in found:
            section = [line for line in pages if (line.title, line.heading) == (hit.title, hit.heading)]
            at = next((number for number, line in enumerate(section) if line.quote == hit.quote), 0)
            nearest = sorted(range(len(section)), key=lambda number: abs(number - at))
            kept = set(_up_to(LONGEST_SECTION, [section[number] for number in nearest]))
            lines += [line for line in section if line in kept]
        return lines

    def _lines(self, product: str | None) -> list[Source]:
        """A product's lines or the pages', with the manager's corrections in their places, and then saved answers."""
        index = self.knowledge.index()
        lessons = self.knowledge.lessons(index)
        imported = (lessons.overruled.get(line, line) for line in index.passages(product))
        answers = [line for line in lessons.index.passages(product) if line.kind is SourceKind.ANSWER]
        return [line for line in imported if line and not is_planted(line.text)] + answers

    @once_a_turn
    def is_small(self) -> bool:
        index = self.knowledge.index()
        lines = [*index.passages(None), *self.knowledge.lessons(index).index.passages(None)]
        return sum(len(line.quote) for line in lines) <= SMALL_SHOP


def _matters(texts: Sequence[str]) -> list[str]:
    """Each question of a message that has several is searched for by itself."""
    asked = [[each for each in sentences(text) if each.endswith("?")] for text in texts]
    return [each for text, own in zip(texts, asked, strict=True) for each in (own[:MOST_NAMED] if own[1:] else [text])]


def _by_title(index: Index, message: str) -> list[str]:
    """The products whose titles have the message's rarest words. A comparison names several."""
    said = set(terms(index.speller.mend(message)))
    weights: dict[str, float] = defaultdict(float)
    for term in sorted(said):
        handles = index.titled.get(term, [])
        for handle in handles:
            weights[handle] += math.log(1 + len(index.listings) / len(handles))
    best = sorted(weights, key=lambda handle: -weights[handle])[:MOST_NAMED]
    return [handle for handle in best if weights[handle] >= NAMED_FROM * weights[best[0]]]


def _hours(profile: Profile) -> list[Source]:
    if not any(profile.week):
        return []
    days = "; ".join(f"{day}: {shifts or 'closed'}" for day, shifts in zip(DAYS, profile.week, strict=True))
    closed = f" Also closed on: {' '.join(profile.holidays.split())}" if profile.holidays else ""
    return [Source(SourceKind.PAGE, chat.HOURS, "", f"The support team's hours ({profile.time_zone}): {days}.{closed}")]


def _today(moment: datetime) -> Source:
    return Source(SourceKind.FIELD, chat.TODAY, "", f"Today is {moment:%A, %B} {moment.day}, {moment:%Y (%Y-%m-%d)}.")


def _up_to(characters: int, lines: Sequence[Source]) -> list[Source]:
    kept = []
    for line in lines:
        if (characters := characters - len(line.quote)) < 0:
            break
        kept.append(line)
    return kept


def _within_limit(evidence: Evidence) -> Evidence:
    return Evidence(tuple(_up_to(MOST_OWN, evidence.own)), evidence.standing)
