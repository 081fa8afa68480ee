"""WooCommerce's Store API, which needs no key. It lists variations apart from their products."""

from collections.abc import Iterator
from decimal import Decimal
from html import unescape
from typing import Annotated, Any
from urllib.parse import unquote

from pydantic import BaseModel, Field

from bot.knowledge.importers.catalogues.listed import row_of
from bot.knowledge.importers.listings.shapes import each_as
from bot.knowledge.importers.table import Row

PAGE = 100
MOST_PAGES = 500

InCoins = Annotated[str, Field(pattern=r"^\d{0,15}(\.\d{1,15})?$")] | None


class Term(BaseModel):
    name: str
    slug: str = ""


class Attribute(BaseModel):
    name: str
    has_variations: bool = False
    terms: list[Term] = []


class OptionValue(BaseModel):
    name: str
    value: str | None = None
    """A term's slug. It is empty for a variation that comes in any of them."""


class Variation(BaseModel):
    id: int
    attributes: list[OptionValue] = []


class WooPrices(BaseModel):
    price: InCoins = None
    regular_price: InCoins = None
    price_range: Any = None
    currency_code: str = ""
    currency_minor_unit: int = Field(default=2, ge=0, le=6)

    def written(self, coins: str | None) -> str:
        return f"{Decimal(round(Decimal(coins))).scaleb(-self.currency_minor_unit):f}" if coins else ""


class WooProduct(BaseModel):
    id: int
    name: str
    slug: str = ""
    permalink: str = ""
    sku: str | None = None
    short_description: str = ""
    description: str = ""
    prices: WooPrices
    is_in_stock: bool | None = None
    is_on_backorder: bool = False
    is_password_protected: bool = False
    images: list[dict[str, Any]] = []
    categories: list[Term] = []
    tags: list[Term] = []
    brands: list[Term] = []
    attributes: list[Attribute] = []
    variations: list[Variation] = []


def rows_of(name: str, products: list[Any], variations: list[Any]) -> Iterator[Row]:
    by_id = {each.id: each for _, each in each_as(WooProduct, name, variations)}
    for where, product in each_as(WooProduct, name, products):
        described = _described(product)
        for variation in product.variations:
            yield row_of(where, _options(variation, product), **described, **_sold(by_id.get(variation.id), product))
        if not product.variations:
            yield row_of(where, {}, **described, **_sold(product, product))


def _described(product: WooProduct) -> dict[str, Any]:
    facts = (each for each in product.attributes if each.terms and not each.has_variations)
    listed = "".join(f"<p>{each.name}: {', '.join(term.name for term in each.terms)}</p>" for each in facts)
    return {
        "handle": unquote(product.slug or product.permalink.rstrip("/").rpartition("/")[2]) or product.id,
        "title": product.name,
        "summary": product.short_description,
        "description": product.description + listed,
        "brand": next((unescape(each.name) for each in product.brands), ""),
        "category": next((unescape(each.name) for each in product.categories), ""),
        "tags": ",".join(unescape(each.name) for each in product.tags),
        "url": product.permalink,
        "image": next((image.get("src") for image in product.images), ""),
        "hidden": "it has a password" if product.is_password_protected else "",
    }


def _options(variation: Variation, product: WooProduct) -> dict[str, str]:
    names = {(each.name, term.slug): term.name for each in product.attributes for term in each.terms}
    return {each.name: names.get((each.name, each.value), each.value) for each in variation.attributes if each.value}


def _sold(own: WooProduct | None, product: WooProduct) -> dict[str, Any]:
    """With no record of its own, a variation has its product's price if all share one, and its stock is unknown."""
    prices = (own or product).prices
    sold: dict[str, Any] = {"currency": prices.currency_code}
    if not prices.price_range:
        sold |= {"price": prices.written(prices.price), "compare_at": prices.written(prices.regular_price)}
    if own:
        sold |= {"sku": own.sku, "availability": "backorder" if own.is_on_backorder else own.is_in_stock}
    return sold
