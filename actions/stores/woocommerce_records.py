"""WooCommerce's orders and products, read into Candor's."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from html import unescape
from typing import Any
from urllib.parse import unquote

from actions.money import Money
from actions.stores import Address, Line, Parcel, Progress, StoreOrder, StoreProduct, StoreVariant, Transit
from actions.stores.woocommerce_api import Json
from actions.stores.woocommerce_taxes import PriceDisplay
from models.knowledge import Stock

ADDRESS = ("address_1", "address_2", "city", "state", "postcode", "country")
STOCK = {"instock": Stock.IN_STOCK, "outofstock": Stock.SOLD_OUT, "onbackorder": Stock.BACKORDER}
MANUAL_GATEWAYS = ("bacs", "cheque", "cod", "")
AS_PAID = "candor_as_paid"
PROGRESS = {
    "pending": Progress.AWAITING_PAYMENT,
    "on-hold": Progress.AWAITING_PAYMENT,
    "failed": Progress.UNPAID,
    "processing": Progress.PREPARING,
    "cancelled": Progress.CANCELLED,
    "refunded": Progress.REFUNDED,
    "completed": Progress.SHIPPED,
}


def shipments(order: Json) -> list[Json]:
    """The Shipment Tracking extension's. WooCommerce itself has no tracking."""
    return list(_meta(order, "_wc_shipment_tracking_items") or [])


def note_of_payment(order: StoreOrder) -> list[Json]:
    """A new address makes WooCommerce work out the tax and the total again, and it keeps no record of the old ones."""
    paid = {"total": str(order.paid), "lines": {line.id: str(line.price) for line in order.lines}}
    return [{"key": AS_PAID, "value": paid}] if order.paid else []


def order(order: Json, refunds: list[Json], links: dict[str, str]) -> StoreOrder:
    """`links` are by tracking number."""
    returned: Counter[str] = Counter()
    for line in (line for refund in refunds for line in refund["line_items"]):
        returned[str(_meta(line, "_refunded_item_id"))] += abs(line["quantity"])
    completed_at = _moment(order["date_completed_gmt"])
    parcels = [_parcel(each, completed_at, links) for each in shipments(order)]
    if completed_at and not parcels:
        parcels = [Parcel(Transit.SHIPPED, completed_at)]
    # A status that a plugin has added may well mean that something has left.
    progress = PROGRESS.get(order["status"], Progress.UNCLEAR)
    lines = (_line(line, returned[str(line["id"])], order, progress) for line in order["line_items"])
    as_paid = _meta(order, AS_PAID) or {"total": order["total"], "lines": {}}
    prices = dict(as_paid["lines"])
    is_manual = order["payment_method"] in MANUAL_GATEWAYS
    return StoreOrder(
        f"#{order['number']}",
        order["billing"]["email"],
        progress,
        completed_at,
        datetime.now(UTC),
        id=str(order["id"]),
        customer=str(order["customer_id"] or ""),
        currency=order["currency"],
        paid=Decimal(as_paid["total"] if order["date_paid_gmt"] else 0),
        refunded=sum((Decimal(refund["amount"]) for refund in refunds), Decimal(0)),
        lines=tuple(replace(line, price=Decimal(prices.get(line.id, line.price))) for line in lines),
        tracking=tuple(parcel.tracking for parcel in parcels if parcel.tracking),
        address=Address(*(order["shipping"][part] for part in ADDRESS)) if order["shipping"]["address_1"] else None,
        placed_at=_moment(order["date_created_gmt"]),
        parcels=tuple(parcels),
        first_name=order["billing"].get("first_name", ""),
        is_with_warehouse=progress is Progress.PREPARING and bool(parcels),
        manual_payment=(order["payment_method_title"] or "A manual method") if is_manual else "",
    )


def _parcel(shipment: Json, completed_at: datetime | None, links: dict[str, str]) -> Parcel:
    stamp, number = shipment.get("date_shipped"), shipment["tracking_number"]
    return Parcel(
        Transit.SHIPPED if completed_at else Transit.LABELLED,
        datetime.fromtimestamp(int(stamp), UTC) if stamp else completed_at or datetime.now(UTC),
        carrier=shipment["tracking_provider"] or shipment.get("custom_tracking_provider", ""),
        number=number,
        link=links.get(number) or shipment.get("custom_tracking_link", ""),
    )


def _line(line: Json, returned: int, order: Json, progress: Progress) -> Line:
    net, tax = (Decimal(line[name]) / max(line["quantity"], 1) for name in ("total", "total_tax"))
    each = Money(net + tax, order["currency"]).rounded()
    left = line["quantity"] - returned
    return Line(
        str(line["id"]),
        unescape(line["name"]),
        line["sku"] or "",
        left,
        each.amount,
        refunded=returned,
        unshipped=left if progress is Progress.PREPARING else 0,
        tax=Decimal(0) if order["prices_include_tax"] else tax,
    )


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text).replace(tzinfo=UTC) if text else None


def _meta(record: Json, key: str) -> Any:
    return next((each["value"] for each in record.get("meta_data", []) if each["key"] == key), None)


def product(product: Json, variants: list[StoreVariant]) -> StoreProduct:
    facts = (each for each in product["attributes"] if each.get("visible") and not each.get("variation"))
    listed = "".join(f"<li>{each['name']}: {', '.join(each['options'])}</li>" for each in facts)
    return StoreProduct(
        unquote(product["slug"]) or str(product["id"]),
        unescape(product["name"]),
        next((unescape(each["name"]) for each in product.get("brands", [])), ""),
        next((unescape(each["name"]) for each in product["categories"]), ""),
        [unescape(each["name"]) for each in product["tags"]],
        product["permalink"],
        next((each["src"] for each in product["images"]), ""),
        f"<div>{product['short_description']}</div><div>{product['description']}</div><ul>{listed}</ul>",
        variants,
        is_public=product["status"] == "publish" and product["catalog_visibility"] != "hidden",
        id=str(product["id"]),
        updated_at=datetime.fromisoformat(product["date_modified_gmt"] or "1970-01-01").replace(tzinfo=UTC),
    )


def variant(sold: Json, parent: Json, storefront: PriceDisplay) -> StoreVariant:
    tax_class = parent["tax_class"] if sold["tax_class"] == "parent" else sold["tax_class"]

    def shown(entered: str) -> Decimal | None:
        if not entered:
            return None
        return storefront.price(Decimal(entered), tax_class) if parent["tax_status"] == "taxable" else Decimal(entered)

    price, regular = shown(sold["price"]), shown(sold["regular_price"])
    return StoreVariant(
        sold["sku"],
        options(sold),
        regular or price,
        price if sold["on_sale"] else None,
        storefront.currency,
        STOCK.get(sold["stock_status"], Stock.UNKNOWN),
    )


def options(sold: Json) -> dict[str, str]:
    return {each["name"]: each["option"] for each in sold["attributes"] if "option" in each}
