"""Find the passages that may answer a question, and say how likely each is to."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import replace
from typing import Self

import numpy as np

from bot.calibration.linear import shipped, sigmoid
from bot.core.database import Database
from bot.core.profile import Profile, load_profile
from bot.core.snapshot import once_a_turn
from bot.core.text import fold
from bot.knowledge import conflicts, places
from bot.knowledge.catalogue import fields
from bot.knowledge.index import Index, imported, live_version
from bot.knowledge.lessons import NOTHING_PENDING, Lessons, Pending, digest_of, lessons_version, load_lessons
from bot.knowledge.names import Listing
from bot.knowledge.notices import is_for_elsewhere
from bot.knowledge.planted import is_planted
from bot.knowledge.questions import PRONOUN, Query, Said, as_typed, core, understand
from bot.knowledge.search import retrieval
from bot.knowledge.search.ranking import Retrieved, features, likeness
from bot.knowledge.sources import Source, SourceKind
from bot.runtime import Encoders
from bot.runtime.asking import DELIVERY, FIELDS, Mark
from models.knowledge import Product

log = logging.getLogger(__name__)

LONGEST_WAIT = 5.0
"""Seconds for which the turn that notices an import waits for the new index."""
FROM_PRODUCTS, FROM_PAGES = 7, 6
MOST_SOURCES = 7
MOST_RIVALS = 4
FROM_LESSONS = 3
HEAD_START = {SourceKind.NOTICE: 1.5}
"""In log-odds."""


class Knowledge:
    def __init__(self, db: Database, encoders: Encoders) -> None:
        self.db, self.encoders = db, encoders
        self._pending = NOTHING_PENDING
        self._is_local: Callable[[], bool] = lambda: True
        self._index: Index | None = None
        self._lessons: Lessons | None = None
        self._index_version: Hashable = None
        self._waits_until = 0.0
        self._lessons_version: Hashable = None
        self._indexing, self._learning = threading.Lock(), threading.Lock()

    def with_pending(self, pending: Pending) -> Self:
        """What the bot would know after a change. It starts from this one's index of what was imported."""
        self.index()
        other = copy(self)
        other._pending, other._lessons, other._learning = pending, None, threading.Lock()
        return other

    def for_model(self, *, is_local: Callable[[], bool]) -> Self:
        """A trusted hosted model reads the notices itself, so no local one need be there to do it."""
        other = copy(self)
        other._is_local, other._lessons, other._learning = is_local, None, threading.Lock()
        return other

    @once_a_turn
    def index(self) -> Index:
        """The index of what is live. While a large one is rebuilt after an import, turns use the one before."""
        if self._index is None:
            with self._indexing:
                if self._index is None:
                    self._build()
        elif self._index_version != self._live_version():
            self._catch_up()
        assert self._index
        return self._index

    def _catch_up(self) -> None:
        """Whoever began it, a rebuild is waited for in its first seconds. So a small change holds at once."""
        if self._indexing.acquire(blocking=False):
            self._waits_until = time.monotonic() + LONGEST_WAIT
            threading.Thread(target=self._rebuild, name="indexer", daemon=True).start()
        if self._indexing.acquire(timeout=max(self._waits_until - time.monotonic(), 0)):
            self._indexing.release()

    def _live_version(self) -> Hashable:
        with self.db.read() as session:
            return live_version(session)

    def _build(self) -> None:
        version = self._live_version()
        index = imported(self.db, self.encoders)
        if self._index and self._is_local():  # A first index may be for something that needs no model.
            index.warm()
        self._index, self._index_version = index, version

    def _rebuild(self) -> None:
        try:
            self._build()
        except Exception:
            log.exception("The search index could not be rebuilt. The next question will try again")
        finally:
            self._indexing.release()

    def lessons(self, index: Index | None = None) -> Lessons:
        index = index or self.index()
        is_local = self._is_local()
        version = (index.serial, self._latest_lessons_version(), is_local)
        with self._learning:
            if self._lessons is None or self._lessons_version != version:
                self._lessons = load_lessons(self.db, index, self._pending, reads_notices=is_local)
                self._lessons_version = version
            return self._lessons

    @once_a_turn
    def _latest_lessons_version(self) -> Hashable:
        with self.db.read() as session:
            return lessons_version(session)

    @once_a_turn
    def profile(self) -> Profile:
        with self.db.read() as session:
            return load_profile(session)

    def understand(
        self, message: str, page: str | None = None, history: Sequence[Said] = (), remembered: str | None = None
    ) -> Query:
        return understand(self.index(), message, page, history, remembered)

    def as_typed(self, message: str, page: str | None) -> Query:
        return as_typed(self.index(), message, page)

    def search(self, question: Query) -> list[Source]:
        """The field that is asked for, if one is, and then the passages."""
        asked = self.fields(question, question.products[:MOST_RIVALS]) if question.asking.asks in FIELDS else []
        return [*asked, *self.passages(question)][:MOST_SOURCES]

    def passages(self, question: Query) -> list[Source]:
        return self._ranked(question, self.retrieve(question))[:MOST_SOURCES]

    def rival(self, cited: Sequence[Source], question: Query) -> Source | None:
        """A line that may answer the question too, and says otherwise than one of these."""
        candidates = self.retrieve(question)
        keys = {source.key for source in cited}
        others = [each.source for each in candidates if each.source.key not in keys]
        if not any(conflicts.disagree(own, other, self.encoders) for own in cited for other in others):
            return None  # Ranking takes far longer than this check.
        found = [each for each in self._ranked(question, candidates)[:MOST_SOURCES] if each.key not in keys]
        return next(filter(None, (conflicts.rival(own, found, self.encoders) for own in cited)), None)

    def approved_for(self, question: Query) -> Source | None:
        """The answer that a manager approved for this very question."""
        approved, wording = self.lessons().approved, digest_of(question.text)
        handles: list[str | None] = [listing.handle for listing in question.products[:1]]
        if question.named or not (handles and PRONOUN.search(question.text)):  # "It" is another thing on each page.
            handles.append(None)
        return next(filter(None, (approved.get((wording, handle)) for handle in handles)), None)

    def fields(self, question: Query, listings: Sequence[Listing]) -> list[Source]:
        """For each product, a sentence on whichever of its fields the question is likeliest to ask for."""
        (products, currency), asks = self.products(listings), max(FIELDS, key=question.asking.chance)
        said = ((product, fields.sentence(product, asks, question.text, currency)) for product in products)
        chance = question.asking.chance(asks)
        return [replace(fields.as_source(product, text), relevance=chance) for product, text in said if text]

    def products(self, listings: Sequence[Listing]) -> tuple[list[Product], str]:
        """As they are now, with the shop's currency."""
        with self.db.read() as session:
            products = fields.live_products(session, [each.handle for each in listings])
        return products, self.profile().quoted_currency

    def _ranked(self, question: Query, candidates: list[Retrieved]) -> list[Source]:
        ranker = shipped("search")
        scored = [
            c.rated(sigmoid(ranker.log_odds(evidence) + HEAD_START.get(c.source.kind, 0)))
            for c, evidence in zip(candidates, features(self.index(), question, candidates), strict=True)
        ]
        notices = [source for source in scored if source.kind is SourceKind.NOTICE]
        standing = [
            s for s in scored if s in notices or not any(conflicts.disagree(n, s, self.encoders) for n in notices)
        ]
        return sorted(standing, key=lambda source: -source.relevance)

    def retrieve(self, question: Query) -> list[Retrieved]:
        """The cheap first pass. Of all products, only those that the question is about are looked at."""
        index = self.index()
        lessons = self.lessons(index)
        asked = self.encoders.embedder().remembered([core(question.about_it)])[0]  # Keywords cover the name.
        handles = [listing.handle for listing in question.products[:MOST_RIVALS]]
        corrected = {line.text for line in lessons.overruled}
        shared = [c for c in retrieval.for_the_range(index, question, asked) if c.source.text not in corrected]
        passages = retrieval.nearest(index, question, asked, handles, FROM_PAGES, FROM_PRODUCTS)
        passages = [*shared, *(c for c in passages if all(c.source.text != each.source.text for each in shared))]
        taught = retrieval.nearest(lessons.index, question, asked, handles, FROM_LESSONS, FROM_LESSONS)
        if question.asking.asks in FIELDS:
            # A price or a "sold out" in a description was true on the day that it was written.
            passages = [c for c in passages if not (c.source.product and fields.DATED.search(c.source.quote))]
        quotable = [c for c in passages if c.source not in lessons.overruled and not is_planted(c.source.quote)]
        quotable = [c for c in quotable if not c.source.quote.endswith("?")]
        taught = [c for c in taught if not self._was_saved_for_elsewhere(question, c.source)]
        taught = [c for c in taught if not (c.source in lessons.notices and is_for_elsewhere(c.source, question))]
        return [each for each in quotable + taught if not _is_for_elsewhere(question, each.source)]

    def _was_saved_for_elsewhere(self, question: Query, source: Source) -> bool:
        """An answer that was saved for Germany is none about France, nor about shipping as a whole."""
        if source.kind is not SourceKind.ANSWER or not question.asking.chances:  # A hosted model sees that by itself.
            return False
        theirs = self.encoders.message_model().read(fold(source.heading)).asking.marked(Mark.PLACE)
        ours = question.asking.marked(Mark.PLACE)
        return bool(theirs) and not places.lies_in(" ".join(ours), " ".join(theirs))


def _is_for_elsewhere(question: Query, source: Source) -> bool:
    """A rate for Japan is no answer about China."""
    if source.product or not question.places or question.asking.chance(*DELIVERY) < 0.5:
        return False
    named, place = places.areas_in(source.text), question.places[0]
    return bool(named) and not places.covers(named, place) and not places.names_part_of(source.text, place)


def rate(question: Query, passages: Sequence[Source], encoders: Encoders) -> list[Source]:
    """Passages that no search found, each with the relevance that search would give it as a product's line."""
    vectors = encoders.embedder().embed([core(question.text), *(source.text for source in passages)])
    nearest = np.argsort(-vectors[1:] @ vectors[0], kind="stable")[: FROM_PRODUCTS + FROM_PAGES]
    rated = list(passages)
    candidates = [Retrieved(passages[row], vectors[row + 1]) for row in nearest]
    for row, evidence in zip(nearest, likeness(question, candidates, encoders), strict=True):
        rated[row] = replace(rated[row], relevance=shipped("search").probability(defaultdict(float, evidence)))
    return sorted(rated, key=lambda source: -source.relevance)
