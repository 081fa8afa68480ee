"""What a question can need of the shop, and the one place where each such query is turned into evidence."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import Literal

from bot.answers import records
from bot.answers.brief import Brief
from bot.answers.drafts import Draft
from bot.answers.evidence import Evidence
from bot.answers.excerpts import Excerpts
from bot.answers.forms import Form
from bot.core.database import Database
from bot.core.hours import DAYS
from bot.core.profile import Profile, load_profile
from bot.core.text import sentences, squeezed, terms
from bot.knowledge.catalogue import fields, filters
from bot.knowledge.catalogue.filters import ProductFilter, Sort
from bot.knowledge.index import Index
from bot.knowledge.planted import is_planted
from bot.knowledge.questions import Query, Said, core
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source, SourceKind
from bot.locales import catalogue as words
from bot.locales import chat
from models.base import now

SMALL_SHOP = 8000
"""Pages of up to so many characters go to the model whole."""
FOR_PAGES, FOR_PAGES_BESIDE_A_PRODUCT, FOR_PRODUCTS, FOR_RIVALS, MOST_OWN = 3000, 2000, 4000, 1500, 16_000
"""The room for each kind of evidence, in characters."""
MOST_PRODUCTS, MOST_NAMED, MOST_ROWS, MOST_IN_FULL = 8, 4, 15, 3
MOST_COMPARED = 2000
NEAREST = "These are only the nearest, and may be something else:"
NO_CURRENCY = "The currency of a price that has no symbol is not known."
NAMED_FROM = 0.5
"""How much of the best title's weight another needs, for its product to be in play too."""
ABOUT_IT_FROM = 0.3
"""The least cosine between a message and the name of a product with which it only shares a word."""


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
        self._kept: Excerpts | None = None

    def gather(self, message: str, history: Sequence[Said], in_view: Iterable[str]) -> Evidence:
        """Before a model is called. `in_view` holds the handles of the products that the conversation is about."""
        index = self.knowledge.index()
        texts = [message, *(said.text for said in history[-2:] if said.by_shopper)]
        matters, excerpts = _matters(index, texts), self._excerpts()
        queries = {text: self.knowledge.as_typed(text, None) for text in (message, *(s.text for s in history[-2:]))}
        named = [each.handle for query in queries.values() for each in query.products[:MOST_NAMED] if not query.guessed]
        seen = [handle for handle in in_view if handle in index.listings]
        meant = list(dict.fromkeys([*named, *seen]))[:MOST_PRODUCTS]
        guesses = (handle for text in texts for handle in _perhaps_meant(index, queries[text]))
        alike = dict.fromkeys(handle for handle in guesses if handle not in meant)
        lines = [*self.knowledge.lessons(index).notices]
        if not self.is_small():
            lines += excerpts.on(matters, None, FOR_PAGES_BESIDE_A_PRODUCT if meant else FOR_PAGES)
        lines += self.records(meant, texts)
        lines += self.records(list(alike)[:MOST_NAMED], texts, FOR_RIVALS)
        if not meant:
            lines += excerpts.from_any_product(matters, FOR_RIVALS)
        return _within_limit(Evidence(standing=self.standing()).plus(lines))

    def for_checking(self, brief: Brief, draft: Draft) -> Evidence:
        """The sections and products that a draft cites or was asked about, and what a search for its words finds."""
        places, asked = {(line.title, line.heading) for line in draft.cited}, [brief.message, draft.text]
        cited = list(dict.fromkeys(line.product for line in draft.cited if line.product))
        products = {*cited, *(each.handle for each in self.knowledge.as_typed(brief.message, None).products)}
        cites_a_field = any(line.kind is SourceKind.FIELD for line in draft.cited)

        def is_kept(line: Source) -> bool:
            if line.product and (line.product in products or line.title == brief.page):
                return True
            if line.kind is SourceKind.FIELD:  # "The cheapest" is a claim about the others too.
                return cites_a_field
            return line.kind is SourceKind.NOTICE or (line.title, line.heading) in places

        excerpts = self._excerpts()
        rivals = [line for handle in cited for line in excerpts.on(asked, handle, FOR_RIVALS // len(cited))]
        return Evidence().plus([*filter(is_kept, brief.evidence.lines), *rivals, *excerpts.on(asked, None, FOR_RIVALS)])

    def standing(self) -> tuple[Source, ...]:
        pages = self._excerpts().whole_pages if self.is_small() else []
        profile, listings = self.knowledge.profile(), self.knowledge.index().listings.values()
        currency = f"Prices are in {profile.quoted_currency}." if profile.quoted_currency else NO_CURRENCY
        of_prices = [Source(SourceKind.FIELD, words.TITLE, "", currency)] if listings else []
        return (*pages, *_hours(profile), *self._excerpts().overview, *of_prices)

    def records(self, handles: Sequence[str], asked: Sequence[str], room: int = FOR_PRODUCTS) -> list[Source]:
        """Each product's fields, and as much of its description as there is room for. `asked` has the message first."""
        if not handles:
            return []
        codes = {squeezed(code) for code in re.findall(r"\w[\w./-]*", asked[0])}
        with self._db.read() as session:
            currency, products = self.knowledge.profile().quoted_currency, fields.live_products(session, handles)
        found = []
        for product in products:
            own = [line for line in records.field_lines(product, currency, codes) if not is_planted(line.quote)]
            found += own + self._excerpts().on(asked, product.handle, room // len(products))
        return found

    def run(self, lookup: Lookup, message: str) -> list[Source]:
        match lookup:
            case Today():
                return [_today(now().astimezone(self.knowledge.profile().hours.zone))]
            case SearchPages():
                return self._excerpts().on([lookup.words or message], None, FOR_PAGES_BESIDE_A_PRODUCT)
            case FindProducts():
                return self._products(lookup, message)

    def _products(self, lookup: FindProducts, message: str) -> list[Source]:
        index, query = self.knowledge.index(), lookup.as_filter()
        with self._db.read() as session:
            currency, matches = load_profile(session).quoted_currency, filters.find(query, index, session)
        shown = matches[:MOST_ROWS]
        asked = lookup.model_dump_json(exclude={"tool"}, exclude_defaults=True)
        more = f", of which the first {len(shown)} follow" if len(shown) < len(matches) else ""
        summary = Source(SourceKind.FIELD, words.TITLE, "", f"Products that match {asked}: {len(matches)}{more}.")
        if not matches and query.words and index.listings:
            nearest = index.products_like(query.words, index.named_like(query.words, MOST_COMPARED), MOST_IN_FULL)
            return [replace(summary, quote=f"{summary.quote} {NEAREST}"), *self.records(list(nearest), [message])]
        if len(matches) <= MOST_IN_FULL:
            return [summary, *self.records([match.listing.handle for match in matches], [message])]
        return [summary, *self._rows(shown, currency, message)]

    def _rows(self, matches: Sequence[filters.Match], currency: str, message: str) -> list[Source]:
        """Each product's prices, and what it says on the subject."""
        with self._db.read() as session:
            products = fields.live_products(session, [match.listing.handle for match in matches])
        variants = {match.listing.handle: match.variants for match in matches}
        rows = []
        for product in products:
            about = ", ".join(filter(None, [product.brand, product.category]))
            offers = " | ".join(records.offers(product.title, variants[product.handle], currency)[:4])
            text = f"{offers} ({about}) {words.STALE if product.is_stale else ''}".strip()
            rows.append(Source(SourceKind.FIELD, product.title, product.url, text, product=product.handle))
            rows += self._excerpts().on([message], product.handle, FOR_PAGES // len(products))
        return [row for row in rows if not is_planted(row.quote)]

    def _excerpts(self) -> Excerpts:
        index = self.knowledge.index()
        lessons, kept = self.knowledge.lessons(index), self._kept
        if not (kept and kept.lessons is lessons):
            kept = self._kept = Excerpts(index, lessons)
        return kept

    def is_small(self) -> bool:
        return self._excerpts().length_of_the_pages <= SMALL_SHOP


def _matters(index: Index, texts: Sequence[str]) -> list[str]:
    """Each question of a message that has several is searched for by itself."""
    asked = [[each for each in sentences(text) if each.endswith("?")] for text in texts]
    parts = (each for text, own in zip(texts, asked, strict=True) for each in (own[:MOST_NAMED] if own[1:] else [text]))
    return [index.speller.mend(each) for each in parts]


def _perhaps_meant(index: Index, query: Query) -> list[str]:
    """The products whose titles have the message's rarest words. A comparison names several."""
    weights: dict[str, float] = defaultdict(float)
    for term in sorted({spelling for typed in terms(query.text) for spelling in index.title_terms_like(typed)}):
        handles = index.titled.get(term, [])
        for handle in handles:
            weights[handle] += math.log(1 + len(index.listings) / len(handles))
    most = max(weights.values(), default=0)
    weights.update((listing.handle, most) for listing in query.products)
    if not (sharing := [handle for handle in weights if weights[handle] >= NAMED_FROM * most]):
        return []
    (asked,) = index.encoders.embedder().remembered([core(query.text)])
    cosines = dict(zip(sharing, index.name_vectors(sharing) @ asked, strict=True))
    alike = (handle for handle in sharing if cosines[handle] >= ABOUT_IT_FROM)
    return heapq.nlargest(MOST_NAMED, alike, key=lambda handle: (weights[handle], cosines[handle]))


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
