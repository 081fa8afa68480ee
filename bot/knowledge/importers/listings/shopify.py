"""Shopify's products.json."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from pydantic import BaseModel

from bot.knowledge.importers.catalogues.entries import UNPUBLISHED
from bot.knowledge.importers.catalogues.listed import row_of
from bot.knowledge.importers.listings.shapes import each_as
from bot.knowledge.importers.table import Row

PAGE = 250
MOST_PAGES = 100
"""Shopify refuses any page past its 25,000th product."""


class ShopifyVariant(BaseModel):
    sku: str | int | None = None
    price: str | float | None = None
    compare_at_price: str | float | None = None
    available: bool | None = None
    option1: str | None = None
    option2: str | None = None
    option3: str | None = None


class ShopifyProduct(BaseModel):
    handle: str
    title: str
    body_html: str | None = None
    vendor: str | None = None
    product_type: str | None = None
    tags: list[str] | str | None = None
    status: str = "active"
    published_at: str | None = "unknown"
    variants: list[ShopifyVariant]
    options: list[dict[str, Any]] = []
    images: list[dict[str, Any]] = []


def products_in(whole: Any) -> list[Any] | None:
    found = whole.get("products") if isinstance(whole, dict) else None
    return found if isinstance(found, list) else None


def rows_of(name: str, products: list[Any], home: str = "") -> Iterator[Row]:
    for where, product in each_as(ShopifyProduct, name, products):
        is_public = product.status == "active" and product.published_at
        for variant in product.variants or [ShopifyVariant()]:
            values = (variant.option1, variant.option2, variant.option3)
            names = [each.get("name") for each in product.options] or ["Option 1", "Option 2", "Option 3"]
            yield row_of(
                where,
                dict(zip(names, values, strict=False)),
                handle=product.handle,
                title=product.title,
                description=product.body_html,
                brand=product.vendor,
                category=product.product_type,
                tags=product.tags if isinstance(product.tags, str) else ",".join(product.tags or []),
                url=urljoin(home, f"/products/{product.handle}"),
                image=next((image.get("src") for image in product.images), ""),
                hidden="" if is_public else UNPUBLISHED,
                sku=variant.sku,
                price=variant.price,
                compare_at=variant.compare_at_price,
                availability=variant.available,
            )
