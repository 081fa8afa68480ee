"""Answers that code works out from the catalogue and the pages' tables, once a model has read what is asked."""

from collections.abc import Callable
from dataclasses import replace

from bot.answers.computed import advice, browsing, products, shipping, sizes, thresholds
from bot.answers.computed.findings import Finding
from bot.calibration.probe import shipped_probe
from bot.core.text import STOPWORDS, stem, words
from bot.knowledge import conflicts, matching
from bot.knowledge.questions import Query, core
from bot.knowledge.search import Knowledge, reading
from bot.knowledge.sources import Source, SourceKind
from bot.runtime.asking import USUAL_WORDS, Asks, Mark

Method = Callable[[Query, Knowledge], Finding | None]


def _selection_or_advice(question: Query, knowledge: Knowledge) -> Finding | None:
    """In "a pan that works on induction", the second thing is a need, which no type or title names."""
    has_a_need = len(question.asking.marked(Mark.THING)) > 1
    return browsing.selection(question, knowledge) or (advice.suggestions(question, knowledge) if has_a_need else None)


METHODS: dict[Asks, Method] = {
    Asks.PRICE: products.field,
    Asks.STOCK: products.field,
    Asks.OPTIONS: products.field,
    Asks.MAKER: products.field,
    Asks.CHEAPER: products.prices,
    Asks.DEARER: products.prices,
    Asks.PRICES: products.prices,
    Asks.COMPARE: products.side_by_side,
    Asks.CHEAPEST: browsing.extreme,
    Asks.DEAREST: browsing.extreme,
    Asks.BROWSE: _selection_or_advice,
    Asks.BRANDS: browsing.brands,
    Asks.ADVICE: advice.suggestions,
    Asks.SIZE: sizes.row,
    Asks.SHIPPING_COST: shipping.rates,
    Asks.SHIPPING_TIME: shipping.rates,
    Asks.SHIPS_TO: shipping.rates,
    Asks.FREE_SHIPPING: thresholds.free_shipping,
    Asks.RETURN_WINDOW: thresholds.return_window,
}
WORTH_TRYING = 0.15
UNSURE = (0.08, 0.96)
"""Between these confidences, the large model reads the answer too."""
TAUGHT = 0.5
"""The relevance from which a saved answer or a notice speaks in place of a page."""


def find(question: Query, knowledge: Knowledge) -> Finding | None:
    """The surest answer, among the things that the question may be asking."""
    best = at_first_sight(question, knowledge)
    if best and is_unsettled(best):
        (leaning,) = knowledge.encoders.large_model().leanings([prompt(question, best)])
        best = replace(best, large_model=shipped_probe("answering").log_odds(leaning))
    return None if best is None or _is_overruled(best, question, knowledge) else best


def at_first_sight(question: Query, knowledge: Knowledge) -> Finding | None:
    findings = []
    for method in dict.fromkeys(METHODS.values()):
        served = [asks for asks in METHODS if METHODS[asks] is method]
        chance = question.asking.chance(*served)
        if chance >= WORTH_TRYING and (found := method(question, knowledge)):
            findings.append(replace(found, chance=chance, unread=_unread(question, served, found, knowledge)))
    return max(findings, key=lambda finding: finding.confidence, default=None)


def is_unsettled(finding: Finding) -> bool:
    return UNSURE[0] < finding.confidence < UNSURE[1]


def prompt(question: Query, finding: Finding) -> str:
    return reading.prompt(Query(question.text, question.text), Source(SourceKind.PAGE, "", "", finding.text[:300]))


def _unread(question: Query, served: list[Asks], finding: Finding, knowledge: Knowledge) -> float:
    """Words that are marked, or usual in such a question, have been read. Any other should be in the answer."""
    marked = set(words(" ".join(span.text for span in question.asking.spans if not span.is_a_product)))
    if any(source.product for source in finding.sources):  # Its fit has weighed these already.
        marked |= set(words(" ".join(question.asking.marked(Mark.PRODUCT, Mark.THING))))
    usual = {word for asks in served for word in USUAL_WORDS[asks]}
    rest = [word for word in words(core(question.text)) if word not in marked | STOPWORDS and stem(word) not in usual]
    if finding.family == "advice":  # The need is met by what the product's own text says.
        rest = [word for word in rest if stem(word) not in knowledge.index().words_of(finding.sources[0].product or "")]
    return matching.worst_word(knowledge.encoders.embedder(), " ".join(rest), finding.text) if rest else 0.0


def _is_overruled(finding: Finding, question: Query, knowledge: Knowledge) -> bool:
    """Whether a manager has said something on the subject. The reader then takes the question, and weighs both."""
    lines, lessons = [source for source in finding.sources if source.kind is SourceKind.PAGE], knowledge.lessons()
    if not (lines and lessons.index.sources):
        return False
    found = knowledge.passages(question)
    if any(source.kind in (SourceKind.ANSWER, SourceKind.NOTICE) and source.relevance >= TAUGHT for source in found):
        return True
    return any(conflicts.disagree(notice, line, knowledge.encoders) for notice in lessons.notices for line in lines)
