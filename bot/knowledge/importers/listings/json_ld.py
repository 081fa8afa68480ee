"""The product that a page describes in its JSON-LD, as schema.org defines it."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from babel.numbers import is_currency

from bot.core.text import squeezed
from bot.knowledge.importers import markup, structured
from bot.knowledge.importers.catalogues.listed import row_of
from bot.knowledge.importers.markup import Element
from bot.knowledge.importers.structured import Node, every, is_a
from bot.knowledge.importers.table import Row

PRICE = re.compile(r"(?:\d{1,12}|\d{1,3}(?:,\d{3}){1,3})(?:\.\d{1,6})?|\d{1,12},\d\d")
FORMER_PRICES = ("StrikethroughPrice", "ListPrice")


def _products_on(root: Element) -> list[Node]:
    """Those that are for sale, and are not a variant of another."""
    nodes = [node for node in structured.nodes_of(root) if is_a(node, "Product", "ProductGroup")]
    variants = {id(variant) for node in nodes for variant in every(node.get("hasVariant"))}
    return [node for node in nodes if id(node) not in variants and (node.get("offers") or node.get("hasVariant"))]


def rows_of(url: str, root: Element, taken: dict[str, str]) -> list[Row]:
    """A page that lists several products has none. Beside its own, a page may describe those that it suggests.

    `taken` has the title of each handle that the site's other pages gave, and gains this page's.
    """
    products, titles = _products_on(root), {squeezed(markup.text_of(title)) for title in root.xpath("//h1")}
    own = [each for each in products if squeezed(_name(each)) in titles]
    if not own and (not products or is_a_listing(root)):
        return []
    product = (own or products)[0]
    is_free = taken.setdefault(_handle(url), _name(product)) == _name(product)
    image = _first(product.get("image"))
    image = image.get("url") if isinstance(image, dict) else image
    described = {
        "handle": _handle(url) if is_free else urlsplit(url).path.strip("/"),
        "title": _name(product),
        "description": _name(product.get("description")),
        "brand": _name(product.get("brand")),
        "category": _name(product.get("category")),
        "url": url,
        "image": urljoin(url, image) if isinstance(image, str) and "[" not in image else "",
    }
    offers = list(_offers(product))
    return [
        row_of(url, _options(variant, offer, product) if len(offers) > 1 else {}, **described, **_sold(variant, offer))
        for variant, offer in offers
    ]


def is_a_listing(root: Element) -> bool:
    is_a_collection = any(is_a(node, "CollectionPage") for node in structured.nodes_of(root))
    return is_a_collection or len({_name(each) for each in _products_on(root)}) > 1


def _handle(url: str) -> str:
    parts = urlsplit(url)
    last = unquote(parts.path.removesuffix("/index.html").rstrip("/").rpartition("/")[2]).removesuffix(".html")
    return f"{last}?{parts.query}" if parts.query else last


def _offers(product: Node) -> Iterator[tuple[Node, Node]]:
    for variant in _nodes(product.get("hasVariant")) or [product]:
        for offer in _nodes(variant.get("offers")) or [{}]:
            if inner := _nodes(offer.get("offers")):
                yield from ((variant, {"priceCurrency": offer.get("priceCurrency")} | each) for each in inner)
            elif "lowPrice" in offer:
                ends = dict.fromkeys(str(offer.get(end, "")) for end in ("lowPrice", "highPrice"))
                yield from ((variant, offer | {"price": end}) for end in ends if end)
            else:
                yield variant, offer


def _options(variant: Node, offer: Node, product: Node) -> dict[str, str]:
    named = {name.capitalize(): _name(variant.get(name)) for name in ("color", "size", "material", "pattern")}
    if variant is not product and any(named.values()):
        return named
    label = _name(offer) or _name(offer.get("itemOffered")) or _name(variant)
    return {"Option": label.removeprefix(_name(product)).strip(" -\u2013/,")}


def _sold(variant: Node, offer: Node) -> dict[str, str]:
    specified = _nodes(offer.get("priceSpecification"))
    former = next((each for each in specified if str(each.get("priceType")).endswith(FORMER_PRICES)), {})
    current = next((each for each in [offer, *specified] if "price" in each and each is not former), {})
    currency = _name(current.get("priceCurrency") or offer.get("priceCurrency"))
    return {
        "sku": _name(offer.get("sku") or variant.get("sku")),
        "price": _price(current),
        "compare_at": _price(former),
        "currency": currency if is_currency(currency) else "",
        "availability": _name(offer.get("availability")).rpartition("/")[2],
    }


def _price(node: Node) -> str:
    """One that is not a plain number is unknown, so that a single page cannot stop a whole site's import."""
    price = _name(node.get("price"))
    return price if PRICE.fullmatch(price) else ""


def _name(value: Any) -> str:
    value = _first(value)
    value = _first(value.get("name")) if isinstance(value, dict) else value
    return str(value) if isinstance(value, str | int | float) else ""


def _first(value: Any) -> Any:
    return next(iter(every(value)), None)


def _nodes(value: Any) -> list[Node]:
    return [each for each in every(value) if isinstance(each, dict)]
