"""The prepared answer to the everyday question that a shopper asks, with any exception for their product."""

from dataclasses import replace

from bot.answers import prepared
from bot.answers.computed import thresholds
from bot.answers.computed.findings import Finding
from bot.answers.framing import frame
from bot.answers.prepared import Prepared
from bot.calibration.linear import logit
from bot.core.everyday import EVERYDAY
from bot.core.headings import with_heading
from bot.core.text import STOPWORDS, stem, words
from bot.knowledge import matching, places
from bot.knowledge.catalogue import fields
from bot.knowledge.planted import is_planted
from bot.knowledge.questions import Query, core
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source
from bot.knowledge.subjects import COLUMN
from bot.locales import catalogue
from bot.locales.grammar import joined
from bot.runtime.asking import WORDS_OF_A_SUBJECT

ABROAD = {"shipping_cost": "shipping_cost_abroad", "delivery_time": "delivery_time_abroad"}
AT_HOME = {abroad: home for home, abroad in ABROAD.items()}
WORTH_TRYING, SUREST = 0.2, 0.98
RETURNS = ("return_policy", "return_window", "exchanges", "opened_returns", "sale_returns", "non_returnable")
EXCEPTIONS = {
    **dict.fromkeys(RETURNS, "non_returnable"),
    **dict.fromkeys(("destinations", *AT_HOME), "destinations"),
    **dict.fromkeys(("dispatch_time", "delivery_time"), "dispatch_time"),
    **dict.fromkeys(("shipping_cost", "free_shipping"), "shipping_cost"),
    "warranty": "warranty",
}
"""For each subject on which a product may have terms of its own, the subject of the line that states them."""
MOST_READ, STATED = 16, 0.5


def subject_of(question: Query, knowledge: Knowledge) -> tuple[str, float]:
    """The likeliest everyday subject, and its chance. No model knows which places are abroad, so code says that."""
    chances = {subject: question.asking.subjects.get(subject, 0.0) for subject in EVERYDAY}
    together = {subject: chances[subject] + chances.get(ABROAD.get(subject, ""), 0.0) for subject in chances}
    subject = max(together, key=together.__getitem__)
    if subject not in ABROAD:
        return subject, together[subject]
    is_abroad = chances[ABROAD[subject]] > chances[subject]
    home = knowledge.profile().quoted_currency[:2]  # A currency's code starts with its country's.
    if question.places and places.is_a_country(home):
        is_abroad = all(home not in place.areas for place in question.places)
    return ABROAD[subject] if is_abroad else subject, together[subject]


def finding(question: Query, knowledge: Knowledge) -> Finding | None:
    subject, chance = subject_of(question, knowledge)
    if chance < WORTH_TRYING:
        return None
    place, own = next(iter(question.places), None), exception(subject, question, knowledge)
    answer = prepared.answer_on(subject, knowledge, place)
    if own and not answer:
        answer, own = Prepared(frame(own, question.text), (own,), own.relevance), None
    if not answer:
        return None
    if own:
        rule = answer.text if answer.is_certain else answer.text.splitlines()[0]
        text = joined(frame(own, question.text), catalogue.as_a_rule(rule))
    else:
        text = joined(answer.text, thresholds.remark(subject, answer, question))
    evidence = {} if answer.is_certain else _evidence(subject, answer, question, own, knowledge)
    sources = (own, *answer.sources) if own else answer.sources
    unread = unread_in(question, subject, " ".join(line.text for line in answer.sources), knowledge)
    return Finding("everyday", text, sources, chance=chance, unread=unread, more=evidence, rival=answer.rival)


def _evidence(
    subject: str, answer: Prepared, question: Query, own: Source | None, knowledge: Knowledge
) -> dict[str, float]:
    return {
        "found": logit(min(answer.chance, SUREST)),
        "judge": _judged(subject, answer, question, knowledge),
        "about_a_product": float(bool(question.products) and not own),
        "for_a_place": float(bool(question.places)),
    }


def _judged(subject: str, answer: Prepared, question: Query, knowledge: Knowledge) -> float:
    """The judge knows only narrow questions, and only prose."""
    lead, parts = answer.sources[0], EVERYDAY[subject].parts
    if any(line.cells for line in answer.sources):
        return 0.0
    if parts:
        pair = (EVERYDAY[parts[0]].question, lead.text)
    else:
        pair = (question.text.rstrip("?") + "?", with_heading(lead.heading, answer.text))
    ((odds, _),) = knowledge.encoders.judge().remembered([pair])
    return odds


def exception(subject: str, question: Query, knowledge: Knowledge) -> Source | None:
    """What the product's own page says, such as that it is not shipped abroad."""
    is_about_one = len(question.products) == 1 and not question.guessed
    if subject not in EXCEPTIONS or not is_about_one:
        return None
    index, listing, stated_in = knowledge.index(), question.products[0], EXCEPTIONS[subject]
    if subject in RETURNS and words(knowledge.profile().final_sale_tag) in map(words, listing.tags):
        (product,), _ = knowledge.products([listing])
        return replace(fields.as_source(product, catalogue.final_sale(product.title)), relevance=1.0)
    (asked,) = knowledge.encoders.embedder().remembered([EVERYDAY[stated_in].question])
    rows = index.best(index.rows(listing.handle), EVERYDAY[stated_in].question, asked, MOST_READ)
    chances = dict(zip(rows, index.chances(rows)[:, COLUMN[stated_in]].tolist(), strict=True))
    overruled = knowledge.lessons(index).overruled
    for row in sorted(chances, key=lambda row: -chances[row]):
        line = overruled.get(index.sources[row], index.sources[row])
        if line and chances[row] >= STATED and not is_planted(line.quote):
            return replace(line, relevance=chances[row])
    return None


def unread_in(question: Query, subject: str, answer: str, knowledge: Knowledge) -> float:
    """How telling a word is neither usual in this question nor in the answer: "piano", in "shipping for a piano"."""
    marked = set(words(" ".join(span.text for span in question.asking.spans if not span.is_a_product)))
    usual = {*WORDS_OF_A_SUBJECT.get(subject, ()), *WORDS_OF_A_SUBJECT.get(AT_HOME.get(subject, ""), ())}
    rest = [
        word for word in words(core(question.about_it)) if word not in marked | STOPWORDS and stem(word) not in usual
    ]
    return matching.worst_word(knowledge.encoders.embedder(), " ".join(rest), answer) if rest else 0.0
