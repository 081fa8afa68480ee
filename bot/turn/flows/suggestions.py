"""Products as the widget shows them beside a reply: cards, and buttons to choose between them."""

import re

from bot.conversations.reasons import Reason
from bot.core.profile import load_profile
from bot.knowledge.catalogue import fields
from bot.knowledge.names import Listing
from bot.knowledge.sources import SourceKind
from bot.locales import catalogue, chat
from bot.turn.outcomes import Ask, Attempt, Card, Choice
from bot.turn.shop import Shop
from bot.understanding.commands import Question, Topic
from models.knowledge import Product, Stock

MOST_CARDS, MOST_CHOICES = 3, 4
YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def cards_for(attempt: Attempt, shop: Shop) -> tuple[Card, ...]:
    """An answer about price or stock shows its products."""
    if attempt.sources[0].kind is not SourceKind.FIELD:
        return ()
    handles = dict.fromkeys(source.product for source in attempt.sources if source.kind is SourceKind.FIELD)
    return tuple(card for handle in handles if handle for card in _cards(handle, shop))[:MOST_CARDS]


def on_offer(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card for card in cards if not card.is_sold_out)


def choices(handles: list[str], topic: Topic, shop: Shop) -> tuple[Choice, ...]:
    """A button for each product."""
    with shop.db.read() as session:
        currency = load_profile(session).quoted_currency
        products = fields.live_products(session, list(dict.fromkeys(handles))[:MOST_CHOICES])
    picks = (Question(words=product.title, topic=topic, product=product.handle) for product in products)
    return tuple(Choice(_label(each, products, currency), pick) for each, pick in zip(products, picks, strict=True))


def describe(listing: Listing, shop: Shop) -> Ask:
    """For a bare product name, or "tell me about it": its card, and a question back."""
    return Ask(Reason.FRAGMENT, chat.about(listing.title), cards=_cards(listing.handle, shop))


def _label(product: Product, among: list[Product], currency: str) -> str:
    """Products that share a title are told apart by the first thing that really differs."""
    twins = [other for other in among if other is not product and other.title == product.title]
    theirs = {trait for twin in twins for trait in _traits(twin, currency)}
    own = (trait for trait in _traits(product, currency) if trait and trait not in theirs)
    return f"{product.title} ({next(own, product.handle)})" if twins else product.title


def _traits(product: Product, currency: str) -> list[str]:
    years = YEAR.findall(" ".join([product.handle, *product.tags]))
    options = [value for variant in product.variants for value in variant.options.values()]
    return [product.brand, *years, fields.price_tag(product, currency), product.category, *options]


def _cards(handle: str, shop: Shop) -> tuple[Card, ...]:
    with shop.db.read() as session:
        product = fields.live_product(session, handle)
        return (_card(product, load_profile(session).quoted_currency),) if product else ()


def _card(product: Product, currency: str) -> Card:
    states = set() if product.is_stale else {variant.stock for variant in product.variants}
    if len(states) > 1:
        stock = catalogue.SOME_SOLD_OUT if Stock.SOLD_OUT in states else ""
    else:
        stock = "".join(catalogue.STOCK[state] for state in states - {Stock.UNKNOWN}).capitalize()
    price = fields.price_tag(product, currency)
    return Card(product.handle, product.title, product.url, product.image, price, stock, states == {Stock.SOLD_OUT})
