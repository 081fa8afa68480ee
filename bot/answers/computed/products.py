"""A named product's price, stock, options or brand, and two products side by side."""

from dataclasses import replace

from bot.answers.computed.findings import LONGEST_REPLY, Finding
from bot.answers.framing import frame
from bot.core.text import terms
from bot.knowledge import naming
from bot.knowledge.catalogue import fields
from bot.knowledge.names import Listing
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source, SourceKind
from bot.locales import catalogue
from bot.locales.grammar import joined
from bot.runtime.asking import Asks, Mark
from models.knowledge import Product

MOST_ALIKE = 3
"""Where a name fits so many products or fewer, each is answered for, in place of asking which."""


def field(question: Query, knowledge: Knowledge) -> Finding | None:
    if not 0 < len(question.products) <= MOST_ALIKE or question.guessed or _needs_a_choice(question):
        return None
    sources = knowledge.fields(question, question.products)
    text = " ".join(source.quote for source in sources)
    if len(sources) < len(question.products) or (len(sources) > 1 and len(text) > LONGEST_REPLY):
        return None
    names = [*question.asking.marked(Mark.PRODUCT, Mark.THING)[:1], *question.asking.marked(Mark.BRAND)]
    fit = min((naming.fit(name, each, knowledge.index()) for name in names for each in question.products), default=1)
    return Finding("field", text, tuple(sources), question.described or fit)


def _needs_a_choice(question: Query) -> bool:
    """ "The knife" does not say which one, and products that share a title cannot be told apart in a sentence."""
    titles = {product.title for product in question.products}
    said = {term for title in titles for term in terms(title)} & set(terms(question.text))
    return len(question.products) > 1 and (len(said) < 2 or len(titles) < len(question.products))


def prices(question: Query, knowledge: Knowledge) -> Finding | None:
    pair, fit = naming.pair(question, knowledge.index())
    products, currency = knowledge.products(pair)
    lowest = [fields.lowest_price(product) for product in products]
    if len(products) != 2 or None in lowest or any(product.is_stale for product in products):
        return None
    sources = tuple(fields.as_source(product, fields.price(product, "", currency)) for product in products)
    (low, cheaper), (high, dearer) = sorted(zip(lowest, products, strict=True), key=lambda each: each[0] or 0)
    verdict = ""
    if low and high and all(map(_has_one_price, products)):
        gap, is_dearer = fields.money(high - low, currency), question.asking.asks is Asks.DEARER
        verdict = catalogue.costs_more(dearer.title, gap) if is_dearer else catalogue.costs_less(cheaper.title, gap)
        verdict = catalogue.SAME_PRICE if low == high else verdict
    return Finding("prices", joined(*(source.quote for source in sources), verdict), sources, fit)


def side_by_side(question: Query, knowledge: Knowledge) -> Finding | None:
    """What each product's page says on the point asked about or, if none is, what sets the two apart."""
    pair, fit = naming.pair(question, knowledge.index())
    if len(pair) != 2:
        return None
    point = naming.without_names(question)
    lines = [_lines_on(point, listing, knowledge) for listing in pair]
    if not all(lines):
        return None
    theirs = [{line.quote for line in own} for own in reversed(lines)]
    chosen = [_within_half(own, other) for own, other in zip(lines, theirs, strict=True)]
    text = "\n".join(catalogue.says(own[0].title, [line.quote for line in own]) for own in chosen)
    if all(len(own) == 1 for own in chosen):
        text = " ".join(frame(own[0], point) for own in chosen)
    return Finding("side_by_side", text, (*chosen[0], *chosen[1]), fit)


def _lines_on(point: str, listing: Listing, knowledge: Knowledge) -> list[Source]:
    found = knowledge.passages(replace(Query(point, point), products=(listing,), named=True))
    return [source for source in found if source.kind is SourceKind.PRODUCT]


def _within_half(lines: list[Source], shared: set[str]) -> list[Source]:
    """The likeliest line, and as many others that differ from the other product's as half a reply holds."""
    kept, room = [lines[0]], LONGEST_REPLY // 2 - len(lines[0].title) - len(lines[0].quote)
    for line in lines[1:]:
        if line.quote not in shared and len(line.quote) + 2 < room and lines[0].relevance < 0.8:
            kept.append(line)
            room -= len(line.quote) + 2
    return kept


def _has_one_price(product: Product) -> bool:
    return len({fields.current_price(variant) for variant in product.variants}) == 1
