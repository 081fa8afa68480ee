"""An ordered item's product in the catalogue, with the other versions that it comes in."""

from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from actions.stores import Line, NewItem
from bot.core.text import words
from bot.knowledge.catalogue.fields import current_price
from models.knowledge import Generation, Product, Stock, Variant

AFTER_THE_TITLE = " - "
"""Both Shopify and WooCommerce name a line by its product's title, this, and its options."""


@dataclass(frozen=True)
class Versions:
    product: Product
    own: Variant | None
    """The one that was ordered, if it is still listed."""
    currency: str
    """The shop's."""

    @property
    def for_sale(self) -> list[Variant]:
        return [each for each in self.product.variants if each.stock is not Stock.SOLD_OUT]

    def labelled(self, text: str) -> Variant | None:
        return next((each for each in self.product.variants if label(each) == text), None)

    def price(self, variant: Variant, currency: str) -> Decimal | None:
        is_known = (variant.currency or self.currency) in (currency, "") and not self.product.is_stale
        return current_price(variant) if is_known else None

    def as_new_item(self, variant: Variant, line: Line, quantity: int, currency: str, *, replaces: bool) -> NewItem:
        product, price = self.product, self.price(variant, currency)
        keeps_its_discount = replaces and self.own is not None and self.price(self.own, currency) == price
        discount = max(price - (line.price - line.tax), Decimal(0)) if price and keeps_its_discount else Decimal(0)
        name = AFTER_THE_TITLE.join([product.title, label(variant)]) if variant.options else product.title
        return NewItem(name, variant.sku, product.handle, variant.options, quantity, price, discount)


def versions_of(session: Session, line: Line, currency: str) -> Versions | None:
    """By its SKU if only one product has that, and otherwise by its name."""
    with_its_sku = _live().where(Product.id.in_(select(Variant.product_id).where(Variant.sku == line.sku)))
    products = session.scalars(with_its_sku).all() if line.sku else []
    if len({product.handle for product in products}) != 1:
        products = session.scalars(_live().where(Product.title.in_([line.name, title_of(line)]))).all()
    if not products:
        return None
    product = products[-1]
    by_sku = [each for each in product.variants if line.sku and each.sku == line.sku]
    by_name = [each for each in product.variants if words(line.name) == words(" ".join([product.title, *_own(each)]))]
    return Versions(product, by_sku[0] if len(by_sku) == 1 else next(iter(by_name), None), currency)


def has_enough(variant: Variant, quantity: int) -> bool:
    """Of one that is for sale. Where none are counted, it is made or ordered in on demand."""
    return not 0 < (variant.quantity or 0) < quantity


def label(variant: Variant) -> str:
    return label_of(variant.options)


def label_of(options: dict[str, str]) -> str:
    return " / ".join(options.values()) or "the same"


def title_of(line: Line) -> str:
    return line.name.rpartition(AFTER_THE_TITLE)[0] or line.name


def _own(variant: Variant) -> list[str]:
    return list(variant.options.values())


def _live() -> Select[Product]:
    return select(Product).join(Generation).where(Generation.live).order_by(Generation.id)
