"""With Price or Stock paused, no other kind of answer may give one away."""

from dataclasses import replace

from bot.core import intents
from bot.knowledge.catalogue import fields
from bot.locales import catalogue
from bot.turn.outcomes import Answer, Ask, Hedge, Outcome
from bot.turn.shop import Shop
from models.knowledge import Stock

STOCK_WORDS = [words for stock, words in catalogue.STOCK.items() if stock is not Stock.UNKNOWN]


def states_one(outcome: Outcome, shop: Shop) -> bool:
    paused, draft = shop.profile().paused_intents, outcome.attempt
    handles = [source.product for source in draft.sources if source.product]
    if not (isinstance(outcome, Answer | Hedge) and handles and paused):
        return False
    said = " ".join([draft.text, *(source.quote for source in draft.sources if source.product)])
    if intents.STOCK in paused and any(words in said.lower() for words in STOCK_WORDS):
        return True
    return intents.PRICE in paused and any(price in said for price in _prices(handles, shop))


def off_its_cards(outcome: Outcome, shop: Shop) -> Outcome:
    blank = {name: "" for name in (intents.PRICE, intents.STOCK) if name in shop.profile().paused_intents}
    if not (blank and isinstance(outcome, Answer | Hedge | Ask)):
        return outcome
    cards = (
        replace(card, price=blank.get("price", card.price), stock=blank.get("stock", card.stock))
        for card in outcome.cards
    )
    return replace(outcome, cards=tuple(cards))


def _prices(handles: list[str], shop: Shop) -> set[str]:
    with shop.db.read() as session:
        variants = [each for product in fields.live_products(session, handles) for each in product.variants]
    priced = ((fields.current_price(each), each.currency or shop.profile().quoted_currency) for each in variants)
    return {fields.money(price, currency) for price, currency in priced if price is not None}
