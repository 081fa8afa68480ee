"""Answers that code works out from the catalogue and the pages' tables, once a model has read what is asked."""

from collections.abc import Callable
from dataclasses import replace

from bot.answers.computed import advice, browsing, comparing, everyday, products, shipping, sizes
from bot.answers.computed.findings import Finding
from bot.core.text import STOPWORDS, stem, words
from bot.knowledge import conflicts, matching, places
from bot.knowledge.questions import Query, core
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import SourceKind
from bot.runtime.asking import USUAL_WORDS, Asks, Mark

Method = Callable[[Query, Knowledge], Finding | None]


def _selection_or_advice(question: Query, knowledge: Knowledge) -> Finding | None:
    """In "a pan that works on induction", the second thing is a need, which no type or title names."""
    has_a_need = len(question.asking.marked(Mark.THING)) > 1
    if found := browsing.selection(question, knowledge):
        return found
    return advice.suggestions(question, knowledge) if has_a_need else browsing.absence(question, knowledge)


METHODS: dict[Asks, Method] = {
    Asks.PRICE: products.field,
    Asks.STOCK: products.field,
    Asks.OPTIONS: products.field,
    Asks.MAKER: products.field,
    Asks.CHEAPER: products.prices,
    Asks.DEARER: products.prices,
    Asks.PRICES: products.prices,
    Asks.COMPARE: comparing.side_by_side,
    Asks.CHEAPEST: browsing.extreme,
    Asks.DEAREST: browsing.extreme,
    Asks.BROWSE: _selection_or_advice,
    Asks.BRANDS: browsing.brands,
    Asks.ADVICE: advice.suggestions,
    Asks.SIZE: sizes.row,
    Asks.SHIPPING_COST: shipping.rates,
    Asks.SHIPPING_TIME: shipping.rates,
    Asks.SHIPS_TO: shipping.rates,
}
WORTH_TRYING, SURELY_ASKED = 0.15, 0.6
TAUGHT = 0.5
"""The relevance from which a saved answer or a notice speaks in place of a page."""


def find(question: Query, knowledge: Knowledge) -> Finding | None:
    """The surest answer, among the things that the question may be asking."""
    found = findings(question, knowledge)
    settling = [each for each in found if settles(each, question)]
    own_rows = [each for each in found if each.family == "rates" and question.places and each.chance >= SURELY_ASKED]
    best = max(settling or own_rows or found, key=lambda finding: finding.confidence, default=None)
    return None if best is None or _is_overruled(best, question, knowledge) else best


def findings(question: Query, knowledge: Knowledge) -> list[Finding]:
    found = [each] if (each := everyday.finding(question, knowledge)) else []
    chance = question.asking.subjects.get("gift_cards", 0.0)
    if chance >= SURELY_ASKED and (each := browsing.gift_cards(knowledge)):
        unread = everyday.unread_in(question, "gift_cards", each.text, knowledge)
        found.append(replace(each, chance=chance, unread=unread, more=_circumstances(each, question)))
    for method in dict.fromkeys(METHODS.values()):
        served = [asks for asks in METHODS if METHODS[asks] is method]
        chance = question.asking.chance(*served)
        if chance >= WORTH_TRYING and (each := method(question, knowledge)):
            unread = _unread(question, served, each, knowledge)
            found.append(replace(each, chance=chance, unread=unread, more=_circumstances(each, question)))
    return found


def _circumstances(finding: Finding, question: Query) -> dict[str, float]:
    is_spelled_out = question.named and finding.family == "field"  # Having it in view adds no doubt then.
    return {
        "own_row": float(finding.family == "rates" and bool(question.places)),
        "in_view": float(question.products == (question.in_view,) and not is_spelled_out),
    }


def settles(finding: Finding, question: Query) -> bool:
    """Whether nothing else may answer: the manager has, or the pages disagree. Another country may have its own row."""
    is_for_a_row = question.asking.subject in everyday.AT_HOME and bool(question.places)
    is_for_a_row = is_for_a_row and not places.names_closely(finding.text, question.places[0])
    return finding.chance >= SURELY_ASKED and bool(finding.is_approved or finding.rival) and not is_for_a_row


def _unread(question: Query, served: list[Asks], finding: Finding, knowledge: Knowledge) -> float:
    """Words that are marked, or usual in such a question, have been read. Any other should be in the answer."""
    marked = set(words(" ".join(span.text for span in question.asking.spans if not span.is_a_product)))
    if finding.family == "absent" or any(
        source.product for source in finding.sources
    ):  # Its fit has weighed these already.
        marked |= set(words(" ".join(question.asking.marked(Mark.PRODUCT, Mark.THING))))
    usual = {word for asks in served for word in USUAL_WORDS[asks]}
    rest = [word for word in words(core(question.text)) if word not in marked | STOPWORDS and stem(word) not in usual]
    if finding.family == "advice":  # The need is met by what the product's own text says.
        rest = [word for word in rest if stem(word) not in knowledge.index().words_of(finding.sources[0].product or "")]
    return matching.worst_word(knowledge.encoders.embedder(), " ".join(rest), finding.text) if rest else 0.0


def _is_overruled(finding: Finding, question: Query, knowledge: Knowledge) -> bool:
    """Whether a manager has said something on the subject. The reader then takes the question, and weighs both."""
    lines, lessons = [source for source in finding.sources if source.kind is SourceKind.PAGE], knowledge.lessons()
    if not ((lines or finding.family in ("advice", "absent")) and lessons.index.sources):
        return False
    found = knowledge.passages(question)
    taught = [each for each in found if each.kind in (SourceKind.ANSWER, SourceKind.NOTICE)]
    if any(
        each.relevance >= TAUGHT and each.quote not in {a.quote for a in lessons.everyday.values()} for each in taught
    ):
        return True
    return any(conflicts.disagree(notice, line, knowledge.encoders) for notice in lessons.notices for line in lines)
