"""A WooCommerce store, through its REST API. It has no idempotency keys, so a refund is never sent twice unasked."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal
from html import unescape
from itertools import count
from typing import Any
from urllib.parse import unquote

import httpx

from actions.money import Money
from actions.stores import (
    RECENT,
    Address,
    Change,
    Line,
    OutcomeUnknown,
    Progress,
    Result,
    StoreDown,
    StoreOrder,
    StoreProduct,
    StoreRefused,
    StoreVariant,
    order_number,
)
from actions.stores.calling import Answer, call
from models.approvals import Kind
from models.knowledge import Stock

Json = dict[str, Any]

PAGE = 100
REFUSED = "woocommerce_rest_cannot_create_order_refund"
"""It comes as HTTP 500."""
NO_SUCH_ORDER = "woocommerce_rest_shop_order_invalid_id"
ADDRESS = ("address_1", "address_2", "city", "state", "postcode", "country")
STOCK = {"instock": Stock.IN_STOCK, "outofstock": Stock.SOLD_OUT, "onbackorder": Stock.BACKORDER}
PROGRESS = {
    **dict.fromkeys(("pending", "on-hold", "failed"), Progress.AWAITING_PAYMENT),
    "processing": Progress.PREPARING,
    "cancelled": Progress.CANCELLED,
    "refunded": Progress.REFUNDED,
    "completed": Progress.SHIPPED,
}


class WooCommerce:
    name, is_live = "WooCommerce", True

    def __init__(self, url: str, key: str, secret: str) -> None:
        self._client = httpx.Client(base_url=f"{url.rstrip('/')}/wp-json/wc/v3", auth=(key, secret))

    def check(self) -> str:
        self._get("/orders", per_page=1)
        return f"prices in {self._currency()}"

    def find_order(self, number: str) -> StoreOrder | None:
        wanted, found = order_number(number), []
        if wanted.isascii() and wanted.isdigit():
            answer = call(self._client, "GET", f"/orders/{wanted}")
            is_missing = answer.status == 404 and answer.body.get("code") == NO_SUCH_ORDER
            found = [] if is_missing else [_checked(answer).body]
        if not any(order_number(order["number"]) == wanted for order in found):  # A plugin may number them its own way.
            found = self._get("/orders", search=number, per_page=PAGE).body
        return next((self._order(o) for o in found if order_number(o["number"]) == wanted and _is_real(o)), None)

    def orders_of(self, email: str) -> list[StoreOrder]:
        found = self._get("/orders", search=email, per_page=PAGE).body
        own = [order for order in found if order["billing"]["email"].casefold() == email.casefold() and _is_real(order)]
        return [self._order(order) for order in own[:RECENT]]

    def apply(self, change: Change) -> Result:
        path = f"/orders/{change.order.id}"
        if change.kind is Kind.REFUND:
            return self._refund(change)
        if change.kind is Kind.CANCEL:
            self._write("PUT", path, {"status": "cancelled"})  # This moves no money.
            try:
                return self._refund(change) if change.amount else Result.DONE
            except (StoreDown, StoreRefused):
                return Result.BY_HAND
        if change.address:
            self._write("PUT", path, {"shipping": dict(zip(ADDRESS, vars(change.address).values(), strict=True))})
            return Result.DONE
        return Result.BY_HAND  # WooCommerce has no returns.

    def look_up(self, change: Change) -> Result | None:
        if ours := [refund for refund in self._refunds(change.order.id) if change.mark in refund["reason"]]:
            return _paid(ours[0])
        order = self._order(self._get(f"/orders/{change.order.id}").body)
        if change.address:
            return Result.DONE if change.address.is_like(order.address) else None
        if change.kind is Kind.CANCEL and order.progress is Progress.CANCELLED:
            return Result.BY_HAND if change.amount else Result.DONE
        return None

    def may_repeat(self, change: Change) -> bool:
        return not change.amount

    def products(self) -> Iterator[StoreProduct]:
        currency = self._currency()
        for product in self._all("/products", status="any", orderby="id", order="asc"):
            sold = self._all(f"/products/{product['id']}/variations") if product["variations"] else [product]
            yield _product(product, [_variant(each, currency) for each in sold if each["status"] == "publish"])

    def _currency(self) -> str:
        return str(self._get("/data/currencies/current").body["code"])

    def _refunds(self, order_id: object) -> list[Json]:
        return list(self._all(f"/orders/{order_id}/refunds"))

    def _order(self, order: Json) -> StoreOrder:
        return _order(order, self._refunds(order["id"]) if order["refunds"] else [])

    def _refund(self, change: Change) -> Result:
        """The amount alone decides the money. The lines say what it was for, and the reason is the mark."""
        lines = [{"id": int(line), "quantity": quantity} for line, quantity in change.items.items()]
        refund: Json = {"amount": str(change.amount), "reason": change.mark, "line_items": lines}
        refund |= {"api_refund": True, "api_restock": False}
        return _paid(self._write("POST", f"/orders/{change.order.id}/refunds", refund))

    def _get(self, path: str, **query: object) -> Answer:
        return _checked(call(self._client, "GET", path, params=query))

    def _all(self, path: str, **query: object) -> Iterator[Json]:
        for page in count(1):
            answer = self._get(path, per_page=PAGE, page=page, **query)
            yield from answer.body
            if page >= int(answer.headers.get("X-WP-TotalPages", 1)):
                return

    def _write(self, method: str, path: str, body: Json) -> Json:
        answer = call(self._client, method, path, writes=True, json=body)
        if 400 <= answer.status < 500 or answer.body.get("code") == REFUSED:
            raise StoreRefused(str(answer.body.get("message", f"HTTP {answer.status}"))[:300])
        if answer.status >= 500:
            raise OutcomeUnknown(f"WooCommerce answered HTTP {answer.status}")
        return dict(answer.body)


def _paid(refund: Json) -> Result:
    """The record is written before the gateway is called, and removed if that fails."""
    return Result.DONE if refund["refunded_payment"] else Result.UNDER_WAY


def _checked(answer: Answer) -> Answer:
    if answer.status != 200:
        raise StoreDown(f"WooCommerce answered HTTP {answer.status}: {str(answer.body)[:200]}")
    return answer


def _is_real(order: Json) -> bool:
    return order["status"] not in ("trash", "checkout-draft")


def _order(order: Json, refunds: list[Json]) -> StoreOrder:
    returned: Counter[str] = Counter()
    for line in (line for refund in refunds for line in refund["line_items"]):
        returned[str(_meta(line, "_refunded_item_id"))] += abs(line["quantity"])
    completed = order["date_completed_gmt"]
    parcels = _meta(order, "_wc_shipment_tracking_items") or []  # The Shipment Tracking extension's.
    return StoreOrder(
        f"#{order['number']}",
        order["billing"]["email"],
        # A status that a plugin has added may well mean that something has left.
        PROGRESS.get(order["status"], Progress.UNCLEAR),
        datetime.fromisoformat(completed).replace(tzinfo=UTC) if completed else None,
        datetime.now(UTC),
        id=str(order["id"]),
        customer=str(order["customer_id"] or ""),
        currency=order["currency"],
        paid=Decimal(order["total"] if order["date_paid_gmt"] else 0),
        refunded=sum((Decimal(refund["amount"]) for refund in refunds), Decimal(0)),
        lines=tuple(_line(line, returned[str(line["id"])], order["currency"]) for line in order["line_items"]),
        tracking=tuple(f"{each['tracking_provider']} {each['tracking_number']}".strip() for each in parcels),
        address=Address(*(order["shipping"][part] for part in ADDRESS)) if order["shipping"]["address_1"] else None,
    )


def _line(line: Json, returned: int, currency: str) -> Line:
    each = Money((Decimal(line["total"]) + Decimal(line["total_tax"])) / max(line["quantity"], 1), currency).rounded()
    left = line["quantity"] - returned
    return Line(str(line["id"]), unescape(line["name"]), line["sku"] or "", left, each.amount, refunded=returned)


def _meta(record: Json, key: str) -> Any:
    return next((each["value"] for each in record.get("meta_data", []) if each["key"] == key), None)


def _product(product: Json, variants: list[StoreVariant]) -> StoreProduct:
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
    )


def _variant(sold: Json, currency: str) -> StoreVariant:
    price, regular = (Decimal(sold[name]) if sold[name] else None for name in ("price", "regular_price"))
    options = {each["name"]: each["option"] for each in sold["attributes"] if "option" in each}
    stock = STOCK.get(sold["stock_status"], Stock.UNKNOWN)
    return StoreVariant(sold["sku"], options, regular or price, price if sold["on_sale"] else None, currency, stock)
