"""Products for a need, an occasion or a budget, or in place of the one in view."""

from bot.answers.computed.findings import Finding
from bot.knowledge.catalogue import fields, recommending
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.locales import catalogue, chat


def suggestions(question: Query, knowledge: Knowledge) -> Finding | None:
    need = recommending.need_in(question)
    with knowledge.db.read() as session:
        suggested = recommending.suggest(knowledge.index(), session, need)
    if not suggested:
        return None
    products, currency = knowledge.products([each.listing for each in suggested])
    offers = [catalogue.with_price(product.title, fields.price_tag(product, currency)) for product in products]
    sources = tuple(map(fields.as_source, products, offers))
    return Finding("advice", chat.suggested(offers), sources, suggested[0].fit)
