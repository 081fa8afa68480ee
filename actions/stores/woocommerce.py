"""A WooCommerce store. It has no idempotency keys, so a refund is never sent twice unasked."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from itertools import islice
from urllib.parse import quote

from actions.stores import (
    MOST_ORDERS,
    Change,
    Progress,
    Result,
    StoreDown,
    StoreOrder,
    StorePage,
    StoreProduct,
    StoreRefused,
    order_number,
)
from actions.stores import woocommerce_edits as edits
from actions.stores import woocommerce_records as records
from actions.stores.calling import persistently
from actions.stores.woocommerce_api import PAGE, Json, WooCommerceApi, checked
from actions.stores.woocommerce_records import ADDRESS
from actions.stores.woocommerce_taxes import PriceDisplay, refund_lines
from models.approvals import Kind

NO_SUCH_ORDER = "woocommerce_rest_shop_order_invalid_id"
NO_SUCH_GATEWAY = "woocommerce_rest_payment_gateway_invalid"


class WooCommerce:
    name, is_live = "WooCommerce", True

    def __init__(self, url: str, key: str, secret: str, *, keys_in_url: bool = False) -> None:
        self._api = WooCommerceApi(url, key, secret, keys_in_url=keys_in_url)

    def check(self) -> str:
        for order in self._api.get("/orders", per_page=1).body[:1]:
            self._order(order)
        return f"prices in {PriceDisplay.of(self._api).currency}"

    def find_order(self, number: str) -> StoreOrder | None:
        wanted, found = order_number(number), []
        if wanted.isascii() and wanted.isdigit():
            answer = self._api.ask(f"/orders/{wanted}")
            is_missing = answer.status == 404 and answer.body.get("code") == NO_SUCH_ORDER
            found = [] if is_missing else [checked(answer).body]
        if not any(order_number(order["number"]) == wanted for order in found):  # A plugin may number them its own way.
            found = self._api.get("/orders", search=number, per_page=PAGE).body
        return next((self._order(o) for o in found if order_number(o["number"]) == wanted and _is_real(o)), None)

    def orders_of(self, email: str) -> list[StoreOrder]:
        found = islice(self._api.all("/orders", search=email), MOST_ORDERS)
        own = [order for order in found if order["billing"]["email"].casefold() == email.casefold() and _is_real(order)]
        return [records.order(order, [], {}) for order in own]

    def apply(self, change: Change) -> Result:
        path = f"/orders/{change.order.id}"
        if change.kind is Kind.REFUND:
            return self._refund(change)
        if change.kind is Kind.EDIT:
            return edits.edit(self._api, change)
        if change.kind is Kind.CANCEL:
            self._api.write("PUT", path, {"status": "cancelled"})  # This moves no money.
            try:
                return self._refund(change) if change.amount else Result.DONE
            except (StoreDown, StoreRefused):
                return Result.BY_HAND
        if change.address:
            address = dict(zip(ADDRESS, vars(change.address).values(), strict=True))
            self._api.write("PUT", path, {"shipping": address, "meta_data": records.note_of_payment(change.order)})
            return Result.DONE
        return Result.BY_HAND  # WooCommerce has no returns.

    def look_up(self, change: Change) -> Result | None:
        if change.kind is Kind.EDIT:
            return edits.outcome(self._api.get(f"/orders/{change.order.id}").body, change) if change.is_edited else None
        if ours := [refund for refund in self._refunds(change.order.id) if change.mark in refund["reason"]]:
            return _paid(ours[0])
        order = self._order(self._api.get(f"/orders/{change.order.id}").body)
        if change.address:
            return Result.DONE if change.address.is_like(order.address) else None
        if change.kind is Kind.CANCEL and order.progress is Progress.CANCELLED:
            return Result.BY_HAND if change.amount else Result.DONE
        return None

    def may_repeat(self, change: Change) -> bool:
        return not change.amount and change.kind is not Kind.EDIT

    def products(self, since: datetime | None = None) -> Iterator[StoreProduct]:
        changed = (
            {"modified_after": f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%S}", "dates_are_gmt": True} if since else {}
        )
        storefront = None
        for product in self._api.all("/products", is_patient=True, status="any", orderby="id", order="asc", **changed):
            storefront = storefront or persistently(lambda: PriceDisplay.of(self._api))
            path = f"/products/{product['id']}/variations"
            sold = self._api.all(path, is_patient=True) if product["variations"] else [product]
            variants = [records.variant(each, product, storefront) for each in sold if each["status"] == "publish"]
            yield records.product(product, variants)

    def product_count(self) -> int:
        answer = persistently(lambda: self._api.get("/products", status="any", per_page=1, _fields="id"))
        return int(answer.headers.get("X-WP-Total", 0))

    def pages(self) -> list[StorePage]:
        return []  # They are WordPress's, which these keys do not open.

    def _refunds(self, order_id: object) -> list[Json]:
        return list(self._api.all(f"/orders/{order_id}/refunds"))

    def _order(self, order: Json) -> StoreOrder:
        refunds = self._refunds(order["id"]) if order["refunds"] else []
        return records.order(order, refunds, self._tracking_links(order["id"]) if records.shipments(order) else {})

    def _tracking_links(self, order_id: int) -> dict[str, str]:
        """Only the extension knows its carriers' addresses. Without it, the numbers still stand."""
        with suppress(StoreDown):
            answer = self._api.get(f"{self._api.root}/wc-shipment-tracking/v3/orders/{order_id}/shipment-trackings")
            return {each["tracking_number"]: each["tracking_link"] for each in answer.body}
        return {}

    def _refund(self, change: Change) -> Result:
        """The amount alone decides the money. The lines say what it was for, and the reason is the mark."""
        path = f"/orders/{change.order.id}"
        order = self._api.get(path).body
        if change.order.manual_payment or not self._can_refund(order["payment_method"]):
            return Result.BY_HAND
        if Decimal(order["total"]) < min((change.amount or 0) + change.order.refunded, change.order.paid):
            return Result.BY_HAND  # It refunds no more than its own total, which a new address has lowered.
        # A cancellation has put its items back in stock already.
        restocks = change.kind is Kind.REFUND and change.order.progress is Progress.PREPARING
        refund: Json = {"amount": str(change.amount), "reason": change.mark, "line_items": refund_lines(change, order)}
        refund |= {"api_refund": True, "api_restock": restocks}
        return _paid(self._api.write("POST", f"{path}/refunds", refund))

    def _can_refund(self, gateway: str) -> bool:
        answer = self._api.ask(f"/payment_gateways/{quote(gateway, safe='')}")
        if answer.status == 200:
            return "refunds" in answer.body["method_supports"]
        return bool(answer.body.get("code") != NO_SUCH_GATEWAY)


def _paid(refund: Json) -> Result:
    """The record is written before the gateway is called, and removed if that fails."""
    return Result.DONE if refund["refunded_payment"] else Result.UNDER_WAY


def _is_real(order: Json) -> bool:
    return order["status"] not in ("trash", "checkout-draft")
