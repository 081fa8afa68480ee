"""Find the passages that may answer a question, and say how likely each is to."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot import runtime
from bot.calibration.linear import shipped
from bot.database import Database
from bot.knowledge import fields, matching
from bot.knowledge.index import Index, live_version
from bot.knowledge.questions import Question, Said, core, understand
from bot.knowledge.sources import Kind, Source
from bot.language import fold, terms
from bot.profile import load_profile
from bot.runtime.encoders import Floats

FROM_PRODUCTS = 8
FROM_PAGES = 6
MOST_SOURCES = 6
MOST_RIVALS = 4


@dataclass(frozen=True)
class Candidate:
    source: Source
    vector: Floats | None = None
    boilerplate: bool = False
    fact: fields.Fact | None = None


class Knowledge:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._index: Index | None = None
        self._building = threading.Lock()

    def index(self) -> Index:
        """The index of what is live now, rebuilt if any process has changed that."""
        with self._db.read() as session:
            version = live_version(session)
        with self._building:
            if self._index is None or self._index.version != version:
                self._index = None  # Let the old one go first, so that memory never holds both.
                self._index = Index(self._db)
            return self._index

    def understand(self, message: str, page: str | None = None, history: Sequence[Said] = ()) -> Question:
        return understand(self.index(), message, page, history)

    def search(self, question: Question) -> list[Source]:
        candidates = self.retrieve(question)
        ranker = shipped("search")
        scored = [
            replace(candidate.source, relevance=ranker.probability(features))
            for candidate, features in zip(candidates, self.features(question, candidates), strict=True)
        ]
        return sorted(scored, key=lambda source: -source.relevance)[:MOST_SOURCES]

    def retrieve(self, question: Question) -> list[Candidate]:
        """The cheap first pass. Of all products, only those that the question is about are looked at."""
        index = self.index()
        handles = [listing.handle for listing in question.products[:MOST_RIVALS]]
        rows = index.best(index.rows(None), question.text, _asked(question.text), FROM_PAGES)
        if handles:
            own = np.concatenate([index.rows(handle) for handle in handles])
            rows += index.best(own, question.about_it, _asked(question.about_it), FROM_PRODUCTS)
        passages = [Candidate(index.sources[row], index.vector(row), index.is_boilerplate(row)) for row in rows]
        return passages + self._facts(question, handles)

    def features(self, question: Question, candidates: Sequence[Candidate]) -> list[dict[str, float]]:
        index = self.index()
        pairs = [(question.about_it if c.source.product else question.text, c.source.text) for c in candidates]
        subject = (
            question.products[0].handle if question.products and question.products[0].handle in index.listings else None
        )
        features = []
        for candidate, (asked, text), reranked in zip(candidates, pairs, runtime.reranker().score(pairs), strict=True):
            vector = runtime.embedder().embed([text])[0] if candidate.vector is None else candidate.vector
            is_page = candidate.source.product is None
            features.append(
                {
                    "cosine": float((_asked(asked) @ vector).mean()),
                    "reranker": reranked,
                    "words_of_core": matching.overlap(core(asked), text, "" if is_page else candidate.source.title),
                    "words_of_whole": matching.overlap(asked, text),
                    **matching.row_fit(asked, candidate.source.quote if is_page else ""),
                    **matching.specifics(core(asked), text),
                    "length": math.log(len(text.split())),
                    "boilerplate": float(candidate.boilerplate),
                    "page": float(is_page and not subject),
                    "page_despite_product": float(is_page and bool(subject)),
                    "page_suits_product": _suits(index, subject, vector) if is_page and subject else 0.0,
                    "page_on_other_product": float(is_page and _is_about_another(index, question, candidate.source)),
                    "field": float(candidate.fact is not None),
                    "field_asked": float(bool(candidate.fact and candidate.fact.asked)),
                }
            )
        # How far each falls short of the best says more than its own score, which varies with the question.
        for name in ("cosine", "reranker"):
            best = max((each[name] for each in features), default=0.0)
            for each in features:
                each[f"{name}_behind"] = best - each[name]
        return features

    def _facts(self, question: Question, handles: list[str]) -> list[Candidate]:
        with self._db.read() as session:
            currency = load_profile(session).currency
            products = [product for handle in handles if (product := fields.live_product(session, handle))]
        return [
            Candidate(Source(Kind.FIELD, product.title, product.url, fact.text, product=product.handle), fact=fact)
            for product in products
            for fact in fields.facts(product, question.about_it, question.text, currency)
            if fact.hinted
        ]


def _asked(text: str) -> Floats:
    """The vectors of a whole question and of its core."""
    return runtime.embedder().embed_words([text, core(text)])


def _suits(index: Index, handle: str, vector: Floats) -> float:
    return float(index.name_vectors([handle])[0] @ vector)


def _is_about_another(index: Index, question: Question, source: Source) -> bool:
    """Whether a page's sentence singles out some product, and the question is not about that one."""
    mention = index.names.find(fold(source.quote))
    if not mention or len(mention.words) < 2 or mention.coverage < 0.3:
        return False
    said = set(terms(source.quote))
    return not any(product in mention.products or set(terms(product.title)) <= said for product in question.products)
