"""What the bot would say of a document that has not been imported yet."""

from bot.knowledge.catalogue import fields
from bot.knowledge.records import Document, ProductRecord
from bot.runtime.asking import Asks
from models.knowledge import Product, Variant

SHOWN, MOST_LINES = 5, 3


def preview(document: Document, currency: str) -> list[tuple[str, list[str]]]:
    """The first products or pages, each with its sentences, and what was left out."""
    products = [(each.title, _stated(each, currency)) for each in document.products[:SHOWN]]
    pages = [(each.title, [line.text for line in each.lines[:MOST_LINES]]) for each in document.pages[:SHOWN]]
    return products + pages + ([("Left out", document.skipped[:SHOWN])] if document.skipped else [])


def _stated(record: ProductRecord, currency: str) -> list[str]:
    product = Product(title=record.title, brand=record.brand, variants=[Variant(**vars(v)) for v in record.variants])
    sentences = (fields.sentence(product, asks, "", currency) for asks in (Asks.PRICE, Asks.STOCK, Asks.MAKER))
    return [*filter(None, sentences), *(line.text for line in record.lines[:MOST_LINES])]
