"""Products for a need, an occasion or a budget, or in place of the one in view."""

from bot.answers.computed.findings import Finding
from bot.answers.framing import frame
from bot.knowledge.catalogue import fields, recommending
from bot.knowledge.catalogue.recommending import Need
from bot.knowledge.names import Listing
from bot.knowledge.planted import is_planted
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source
from bot.locales import catalogue, chat

SHORTEST_REASON, LONGEST_REASON = 12, 200


def suggestions(question: Query, knowledge: Knowledge) -> Finding | None:
    need = recommending.need_in(question)
    if question.products and not (question.named or need.instead_of or question.asking.spans):
        return None  # "Good for hiking?" is about the product in view.
    with knowledge.db.read() as session:
        suggested = recommending.suggest(knowledge.index(), session, need)
    if not suggested:
        return None
    products, currency = knowledge.products([each.listing for each in suggested])
    offers = [catalogue.with_price(product.title, fields.price_tag(product, currency)) for product in products]
    sources = tuple(map(fields.as_source, products, offers))
    if reason := _reason(need, suggested[0].listing, knowledge):
        text = f"{chat.suggested(offers)} {frame(reason, question.text)}"
        return Finding("advice", text, (*sources, reason), suggested[0].fit)
    return Finding("advice", chat.suggested(offers), sources, suggested[0].fit)


def _reason(need: Need, listing: Listing, knowledge: Knowledge) -> Source | None:
    """The line of the product's page that speaks of what they need. A budget needs no reason."""
    index, wanted = knowledge.index(), " ".join(need.wanted)
    if not wanted:
        return None
    (asked,) = knowledge.encoders.embedder().remembered([wanted])
    lines = (index.sources[row] for row in index.best(index.rows(listing.handle), wanted, asked, 3))
    overruled = knowledge.lessons().overruled
    quotable = (line for line in lines if line not in overruled and not is_planted(line.quote))
    return next((line for line in quotable if SHORTEST_REASON <= len(line.quote) <= LONGEST_REASON), None)
