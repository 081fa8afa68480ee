"""A process's own disposable copy of the live knowledge, arranged for searching."""

import heapq
import logging
import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import cast
from uuid import uuid4

import bm25s
import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process
from scipy.special import expit
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.database import Database
from bot.core.headings import HEADING_JOINT
from bot.core.text import terms, words
from bot.knowledge import import_choices, subjects, vectors
from bot.knowledge.names import Listing, Names
from bot.knowledge.sources import Source, SourceKind, extra_line, from_passage, product_name
from bot.runtime import Encoders
from bot.runtime.encoders import Floats
from bot.runtime.spelling import Speller, rank
from models.knowledge import Generation, Passage, Product, Variant

Rows = NDArray[np.intp]
logging.getLogger("bm25s").setLevel(logging.WARNING)  # It sets itself to DEBUG.

KEYWORD_WEIGHT = 0.2
"""How much the best keyword match adds to a passage's cosine."""
SHORTEST_RARE_NAME, SPELT_ALIKE = 6, 80


def live_version(session: Session) -> Hashable:
    generations = session.scalars(select(Generation.id).where(Generation.live).order_by(Generation.id))
    return (*generations, *import_choices.load(session).ticked)


def imported(db: Database, encoders: Encoders) -> "Index":
    with db.read() as session:
        if db.engine.dialect.name == "postgresql":  # An import must not flip between these queries.
            session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
        listings, sources = _read(session)
    index = Index(db, listings, sources, encoders)
    _ = index.speller  # Every turn needs it, and none should wait for it.
    return index


class Index:
    def __init__(
        self, db: Database, listings: Sequence[Listing], sources: Sequence[Source], encoders: Encoders
    ) -> None:
        self.serial = uuid4()
        self._db, self.encoders = db, encoders
        self.sources = sources
        self.listings = {listing.handle: listing for listing in listings}
        self._handles = list(self.listings)
        self.names = Names(listings)
        self.titled: dict[str, list[str]] = defaultdict(list)
        """For each term, the handles of the products that have it in their title or brand."""
        for listing in listings:
            for term in set(terms(f"{listing.title} {listing.brand}")):
                self.titled[term].append(listing.handle)

        # Catalogues repeat themselves, so each distinct text is indexed once.
        texts: dict[str, int] = {}
        self._text_of = np.array([texts.setdefault(s.text, len(texts)) for s in self.sources], dtype=np.intp)
        self._name_of = {p.handle: texts.setdefault(product_name(p.title, p.category), len(texts)) for p in listings}
        self._vectors = vectors.load(db, list(texts), encoders.embedder()) if texts else vectors.NONE
        self.name_matrix: Floats = self._vectors[list(self._name_of.values())]
        """A row for each of `listings`."""
        self._keywords = bm25s.BM25()
        if texts:
            self._keywords.index([terms(text) or [""] for text in texts], show_progress=False)

        rows: dict[str | None, list[int]] = defaultdict(list)
        for row, source in enumerate(self.sources):
            rows[source.product].append(row)
        self._rows = {product: np.array(found, dtype=np.intp) for product, found in rows.items()}
        self.headings: set[frozenset[str]] = set()
        """The terms of each page's title and of each heading."""
        self.tables: dict[tuple[str, str], list[int]] = defaultdict(list)
        for row in rows.get(None, []):
            source = self.sources[row]
            self.headings.update(frozenset(terms(heading)) for heading in source.heading.split(HEADING_JOINT))
            if source.cells:
                self.tables[source.title, source.heading].append(row)
        self._repeats = np.bincount(self._text_of, minlength=len(texts))

    @cached_property
    def speller(self) -> Speller:
        listings = self.listings.values()
        names = (product_name(each.title, each.category) for each in listings)
        texts = dict.fromkeys([*(source.text for source in self.sources), *names])
        options = (option for listing in listings for option in listing.options)
        return Speller(Counter(word for text in (*texts, *options) for word in words(text)))

    @cached_property
    def pages(self) -> subjects.PageOdds:
        return subjects.PageOdds(self._db, self.passages(None), self.encoders)

    def chances(self, rows: Sequence[int]) -> Floats:
        """For each of these lines, the chance that it answers each subject."""
        found = [
            expit(subjects.odds_of([self.sources[row]], self.encoders)[0])
            if self.sources[row].product
            else self.pages.chances[at]
            for row, at in zip(rows, np.searchsorted(self.rows(None), rows), strict=True)
        ]
        return np.array(found).reshape(-1, subjects.PageReader.width)

    def warm(self) -> None:
        """Do now what the first local turn would otherwise wait for."""
        _ = self.pages, self.shared_by_the_shop

    def place_of(self, line: Source) -> int:
        """Where a line of the pages stands among them. One that a manager has reworded has its section's place."""
        return self._places.get((line.heading, line.quote), self._places.get((line.heading, ""), 0))

    @cached_property
    def _places(self) -> dict[tuple[str, str], int]:
        numbered = reversed(list(enumerate(self.passages(None))))
        return {(line.heading, quote): at for at, line in numbered for quote in (line.quote, "")}

    def passages(self, product: str | None) -> list[Source]:
        return [self.sources[row] for row in self.rows(product)]

    def rows(self, product: str | None) -> Rows:
        """The passages of one product or, for None, those of the pages."""
        return self._rows.get(product, np.array([], dtype=np.intp))

    def shared_rows(self, handles: Sequence[str]) -> dict[int, float]:
        """A row for each line that most of these products have, with the share that do."""
        if len(handles) < 2:
            return {}
        row_of: dict[int, int] = {}
        counts: Counter[int] = Counter()
        for handle in handles:
            own = dict(zip(self._text_of[self.rows(handle)].tolist(), self.rows(handle).tolist(), strict=True))
            counts.update(own.keys())
            row_of.update(own)
        return {row_of[text]: count / len(handles) for text, count in counts.items() if 2 * count > len(handles)}

    @cached_property
    def shared_by_the_shop(self) -> dict[int, float]:
        return self.shared_rows(self._handles)

    def commonest_of_products(self, count: int) -> Rows:
        """A row for each of the texts that stand on the most products."""
        of_products = np.setdiff1d(np.arange(len(self.sources)), self.rows(None), assume_unique=True)
        texts, first = np.unique(self._text_of[of_products], return_index=True)
        return np.sort(of_products[first[np.argsort(-self._repeats[texts], kind="stable")[:count]]])

    def best(self, rows: Rows, question: str, asked: Floats, count: int) -> list[int]:
        """The rows that best match a question's words and its vector, `asked`."""
        return [int(row) for row in rows[np.argsort(-self.scores(rows, question, asked), kind="stable")[:count]]]

    def scores(self, rows: Rows, question: str, asked: Floats) -> Floats:
        if not len(rows):
            return np.zeros(0, dtype=np.float32)
        texts = self._text_of[rows]
        known = [term for term in terms(question) if term in self._keywords.vocab_dict]
        keywords = self._keywords.get_scores(known)[texts] if known else np.zeros(len(rows))
        scores: Floats = self._vectors[texts] @ asked + KEYWORD_WEIGHT * keywords / max(keywords.max(), 1)
        return scores

    def title_terms_like(self, term: str) -> list[str]:
        """A rare name is spelt in many ways: "shilajit" and "Shilajeet". An English word stands for itself."""
        if term in self.titled or not term.isalpha() or len(term) < SHORTEST_RARE_NAME or rank(term) is not None:
            return [term]
        return [
            term,
            *(
                other
                for other, *_ in process.extract(term, list(self.titled), scorer=fuzz.ratio, score_cutoff=SPELT_ALIKE)
            ),
        ]

    def table_of(self, row: int) -> list[int]:
        """All the rows of the table that a passage is part of; none if it is not part of one."""
        return self.tables.get((self.sources[row].title, self.sources[row].heading), [])

    def named_like(self, phrase: str, count: int) -> list[str]:
        """The handles of the products whose names are nearest to a phrase, the nearest first."""
        cosines = self.name_matrix @ self.encoders.embedder().remembered([phrase])[0]
        lowest = np.sort(cosines)[-count:][0]
        rows = np.flatnonzero(cosines >= lowest)  # Ranking every row takes far longer.
        return [self._handles[row] for row in rows[np.argsort(-cosines[rows], kind="stable")[:count]]]

    def products_like(self, subject: str, handles: Sequence[str], count: int) -> dict[str, float]:
        """Of these products, the nearest to a subject, by their names and by their nearest passages."""
        (asked,) = self.encoders.embedder().remembered([subject])
        scores = {}
        for handle in handles:
            by_name = self._vectors[self._name_of[handle]] @ asked
            by_passage = self._vectors[self._text_of[self.rows(handle)]] @ asked
            scores[handle] = float(by_name + by_passage.max(initial=by_name)) / 2
        return {handle: scores[handle] for handle in heapq.nlargest(count, scores, key=scores.__getitem__)}

    def vector(self, row: int) -> Floats:
        vector: Floats = self._vectors[self._text_of[row]]
        return vector

    def name_vectors(self, handles: Sequence[str]) -> Floats:
        return self._vectors[[self._name_of[handle] for handle in handles]]

    def is_boilerplate(self, row: int) -> bool:
        """Whether the passage stands on so many products that it says nothing about any one of them."""
        return bool(self._repeats[self._text_of[row]] > max(5, len(self.listings) / 2))

    def words_of(self, product: str) -> set[str]:
        listing = self.listings[product]
        quotes = (source.quote for source in self.passages(product))
        return set(
            terms(" ".join([listing.title, listing.brand, listing.category, *listing.tags, *listing.options, *quotes]))
        )


def _read(session: Session) -> tuple[list[Listing], list[Source]]:
    """The live products and passages. Where two documents hold one product, the later import wins."""
    live = select(Generation.id).where(Generation.live)
    columns = (
        Product.id,
        Product.generation_id,
        Product.handle,
        Product.title,
        Product.brand,
        Product.category,
        Product.tags,
    )
    found = session.execute(
        select(*columns).where(Product.generation_id.in_(live)).order_by(Product.generation_id, Product.id)
    )
    products = {product.handle: product for product in found}

    skus: dict[int, list[str]] = defaultdict(list)
    options: dict[int, dict[str, None]] = defaultdict(dict)
    variants = (
        select(Variant.product_id, Variant.sku, Variant.options).join(Product).where(Product.generation_id.in_(live))
    )
    for product_id, sku, chosen in session.execute(variants.order_by(Variant.id).execution_options(yield_per=2000)):
        skus[product_id].append(sku)
        options[product_id].update(dict.fromkeys(map(sys.intern, chosen.values())))
    listings = [
        Listing(
            p.handle,
            p.title,
            p.brand,
            p.category,
            tuple(map(sys.intern, p.tags)),
            tuple(options[p.id]),
            tuple(skus[p.id]),
        )
        for p in products.values()
    ]

    passages = select(*Passage.__table__.columns).where(Passage.generation_id.in_(live)).order_by(Passage.id)
    sources = [
        from_passage(cast(Passage, p))  # Plain rows load in half the time.
        for p in session.execute(passages.execution_options(yield_per=2000))
        if p.product is None or products[p.product].generation_id == p.generation_id
    ]
    # Each address of one site brings the same banner and footer.
    return listings, list(dict.fromkeys(sources)) + _ticked_extras(
        session, {product.id for product in products.values()}
    )


def _ticked_extras(session: Session, product_ids: set[int]) -> list[Source]:
    if not (ticked := import_choices.load(session).ticked):
        return []
    found = session.execute(select(Product.id, Product.handle, Product.title, Product.url, Product.extras))
    return [
        Source(SourceKind.PRODUCT, p.title, p.url, extra_line(name, p.extras[name]), product=p.handle)
        for p in found
        for name in ticked
        if p.id in product_ids and name in p.extras
    ]
