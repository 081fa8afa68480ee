"""The evidence from which the fitted ranker judges whether a candidate answers a question."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.headings import HEADING_JOINT
from bot.core.text import fold, terms
from bot.knowledge import matching, places
from bot.knowledge.index import Index
from bot.knowledge.questions import PRONOUN, Query, core
from bot.knowledge.sources import Source, SourceKind
from bot.runtime import Encoders
from bot.runtime.asking import OF_THE_SHOP
from bot.runtime.encoders import Embedder, Floats


@dataclass(frozen=True)
class Retrieved:
    source: Source
    vector: Floats | None = None
    boilerplate: bool = False
    on_subject: float = 0.0
    """The chance that it answers the question's subject."""

    def rated(self, relevance: float) -> Source:
        return replace(self.source, relevance=relevance, on_subject=self.on_subject)


def _vectors_of(embedder: Embedder, question: str) -> Floats:
    """The vectors of a whole question and of its core."""
    return embedder.remembered([question, core(question)])


def features(index: Index, question: Query, candidates: Sequence[Retrieved]) -> list[dict[str, float]]:
    return [
        evidence | _standing(index, question, candidate)
        for candidate, evidence in zip(candidates, likeness(question, candidates, index.encoders), strict=True)
    ]


def likeness(question: Query, candidates: Sequence[Retrieved], encoders: Encoders) -> list[dict[str, float]]:
    """The evidence that needs only the words of the question and of the candidates."""
    pairs = [(question.about_it if c.source.product else question.text, c.source.text) for c in candidates]
    embedder, found = encoders.embedder(), []
    for candidate, (asked, text), reranked in zip(candidates, pairs, encoders.reranker().score(pairs), strict=True):
        vector = embedder.embed([text])[0] if candidate.vector is None else candidate.vector
        cosine = float((_vectors_of(embedder, asked) @ vector).mean())
        found.append({"cosine": cosine, "reranker": reranked} | _wording(embedder, asked, candidate.source, question))
    # How far each falls short of the best says more than its own score, which varies with the question.
    for name in ("cosine", "reranker"):
        best = max((each[name] for each in found), default=0.0)
        for each in found:
            each[f"{name}_behind"] = best - each[name]
    return found


def _wording(embedder: Embedder, asked: str, source: Source, question: Query) -> dict[str, float]:
    title = question.products[0].title if source.product and question.products else ""
    return {
        "words_of_core": matching.overlap(embedder, core(asked), source.text, title),
        "words_of_whole": matching.overlap(embedder, asked, source.text),
        "worst_word": matching.worst_word(embedder, core(asked), source.text, title),
        "length": math.log(len(source.text.split())),
        **matching.same_question(embedder, core(asked), source.heading.split(HEADING_JOINT)[-1]),
        **matching.row_fit(embedder, asked, () if source.product else source.cells),
    }


def _standing(index: Index, question: Query, candidate: Retrieved) -> dict[str, float]:
    """What kind of source it is, and whether that kind suits the question."""
    is_page = candidate.source.product is None
    subject = [product.handle for product in question.products[:1] if product.handle in index.listings]
    of_the_shop = question.asking.chance(*OF_THE_SHOP)
    if of_the_shop > 0.5 and not (question.named or PRONOUN.search(question.text)):
        subject = []  # They only happen to be on a product's page.
    beside_product = is_page and subject and candidate.vector is not None
    return {
        "on_subject": candidate.on_subject,
        "off_subject": question.asking.has_a_subject - candidate.on_subject,
        "boilerplate": float(candidate.boilerplate),
        "saved": float(candidate.source.kind is SourceKind.ANSWER),
        "page": float(is_page and not subject),
        "page_despite_product": float(is_page and bool(subject)),
        "page_on_shop_topic": of_the_shop * (is_page and bool(subject)),
        "page_suits_product": float(index.name_vectors(subject)[0] @ candidate.vector) if beside_product else 0.0,
        "page_on_other_product": float(is_page and _is_about_another(index, question, candidate.source)),
        "product_on_shop_topic": of_the_shop * (not is_page),
        "place_named": float(any(places.names_closely(candidate.source.text, each) for each in question.places[:1])),
    }


def _is_about_another(index: Index, question: Query, source: Source) -> bool:
    """Whether a page's sentence singles out some product, and the question is not about that one."""
    mention = index.names.find(fold(source.quote))
    if not mention or len(mention.words) < 2 or mention.coverage < 0.3:
        return False
    said = set(terms(source.quote))
    return not any(product in mention.products or set(terms(product.title)) <= said for product in question.products)
