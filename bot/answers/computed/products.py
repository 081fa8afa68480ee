"""The price, stock, options or brand of a product or a range, and which of two products costs less."""

from bot.answers.computed.findings import LONGEST_REPLY, Finding
from bot.core.text import singular, terms, words
from bot.knowledge import matching, naming
from bot.knowledge.catalogue import fields, kinds
from bot.knowledge.names import MOST_TIES, name_words
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.locales import catalogue
from bot.locales.grammar import joined
from bot.runtime.asking import Asks, Mark
from models.knowledge import Product

OTHER_OPTION = 0.3
MOST_ALIKE = 3
"""Where a name fits so many products or fewer, each is answered for, in place of asking which."""


def field(question: Query, knowledge: Knowledge) -> Finding | None:
    if not question.products or question.guessed:
        return None
    if len(question.products) > MOST_ALIKE or _needs_a_choice(question):
        return _of_a_range(question, knowledge)
    sources = knowledge.fields(question, question.products)
    text = " ".join(source.quote for source in sources)
    if len(sources) < len(question.products) or (len(sources) > 1 and len(text) > LONGEST_REPLY):
        return _of_a_range(question, knowledge)
    return Finding("field", text, tuple(sources), _fit(question, knowledge) * _has_the_option(question, knowledge))


def _has_the_option(question: Query, knowledge: Knowledge) -> float:
    """A list of pack sizes is no answer about colours."""
    if question.asking.asks is not Asks.OPTIONS or question.asking.marked(Mark.OPTION):
        return 1.0
    products, _ = knowledge.products(question.products)
    names = {name for product in products for variant in product.variants for name in variant.options}
    likeness = (matching.overlap(knowledge.encoders.embedder(), name, question.about_it) for name in names)
    return 1.0 if max(likeness, default=0) >= matching.SYNONYM else OTHER_OPTION


def _of_a_range(question: Query, knowledge: Knowledge) -> Finding | None:
    """For "the leggings", or for products that share a title. "The knife" gets a question back instead."""
    index, titles = knowledge.index(), {product.title for product in question.products}
    said = [word for word in words(question.text) if any(singular(word) in name_words(title) for title in titles)]
    if len(question.products) < 2 or not (len(titles) == 1 or (said and singular(said[-1]) != said[-1])):
        return None
    sources = knowledge.fields(question, question.products)
    if len(sources) == len(question.products) and len({source.quote for source in sources}) == 1:
        return Finding("range", sources[0].quote, tuple(sources[:1]), _fit(question, knowledge))
    listings = question.products
    if len(listings) == MOST_TIES:  # There may be more, and the dearest among them.
        listings = kinds.of_kind(" ".join(said), index).listings
    products, currency = knowledge.products(listings)
    amounts = sorted(
        {price for each in products for variant in each.variants if (price := fields.current_price(variant))}
    )
    if question.asking.asks is not Asks.PRICE or not amounts or any(each.is_stale for each in products):
        return None
    text = catalogue.range_of_prices([fields.money(amount, currency) for amount in amounts])
    return Finding(
        "range", text, (fields.as_source(products[0], text), *sources[1:MOST_ALIKE]), _fit(question, knowledge)
    )


def _fit(question: Query, knowledge: Knowledge) -> float:
    names = [*question.asking.marked(Mark.PRODUCT, Mark.THING)[:1], *question.asking.marked(Mark.BRAND)]
    fit = min((naming.fit(name, each, knowledge.index()) for name in names for each in question.products), default=1)
    return question.described or fit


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


def _has_one_price(product: Product) -> bool:
    return len({fields.current_price(variant) for variant in product.variants}) == 1
