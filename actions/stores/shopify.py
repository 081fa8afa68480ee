"""A Shopify store."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from actions.money import Money
from actions.stores import (
    MOST_ORDERS,
    Change,
    Result,
    StoreDown,
    StoreOrder,
    StorePage,
    StoreProduct,
    StoreRefused,
    order_number,
)
from actions.stores import shopify_content as content
from actions.stores import shopify_records as records
from actions.stores import shopify_swaps as swaps
from actions.stores.shopify_api import VERSION, Api, Json, NotGranted, next_cursor
from actions.stores.shopify_records import UNSETTLED
from models.approvals import Kind

SCOPES = ("write_orders", "write_returns", "read_customers", "read_products", "read_locations")
SIXTY_DAYS = "Only the last 60 days of orders can be found. For older ones, ask Shopify for read_all_orders"
WORTH_HAVING = {
    SIXTY_DAYS: ("read_all_orders",),
    "Staff must edit its orders by hand without write_order_edits": ("write_order_edits",),
    "Its policies are read only with read_legal_policies": ("read_legal_policies", "write_legal_policies"),
    "Its pages are read only with read_content": ("read_content", "write_content", "read_online_store_pages"),
}
CANCELLING_TAKES = timedelta(minutes=5)
"""Shopify's job marks an order as cancelled before it refunds it."""


class Shopify:
    name, is_live = "Shopify", True

    def __init__(self, api: Api) -> None:
        self._api = api

    def check(self) -> str:
        found = self._api.query("Check")
        granted = {scope["handle"] for scope in found["currentAppInstallation"]["accessScopes"]}
        granted |= {scope.replace("write_", "read_") for scope in granted}
        granted |= {"read_locations"} if "read_inventory" in granted else set()
        if missing := [scope for scope in SCOPES if scope not in granted]:
            raise StoreDown(f"The Shopify app lacks {', '.join(missing)}")
        if other := self._api.other_version:
            raise StoreDown(f"Shopify answers with version {other} of its API, not {VERSION}. Upgrade Candor")
        # No scope shows whether the app may read customers' emails and addresses.
        read = [f"It has read order {self._order(each['id']).name}" for each in self._search("")[:1]]
        lacks = [lack for lack, scopes in WORTH_HAVING.items() if granted.isdisjoint(scopes)]
        return ". ".join([found["shop"]["name"], *read, *lacks])

    def find_order(self, number: str) -> StoreOrder | None:
        # A search also finds #10421 for 1042, so the name is compared here.
        found = self._search(f"name:{json.dumps(number)} OR name:{json.dumps('#' + number.lstrip('#'))}")
        return next(
            (self._order(each["id"]) for each in found if order_number(each["name"]) == order_number(number)), None
        )

    def orders_of(self, email: str) -> list[StoreOrder]:
        found: list[Json] = []
        after = None
        while len(found) < MOST_ORDERS:
            page = self._api.query("OrdersOf", search=f"email:{json.dumps(email)}", after=after)["orders"]
            found += page["nodes"]
            if not (after := next_cursor(page)):
                break
        return [records.listed(each) for each in found if (each["email"] or "").casefold() == email.casefold()]

    def apply(self, change: Change) -> Result:
        try:
            return self._apply(change)
        except NotGranted as refusal:  # Waiting would not mend it.
            if change.kind is Kind.EDIT:
                return Result.BY_HAND
            raise StoreRefused(f"{refusal}. `candor doctor` lists the scopes that it needs") from refusal

    def _apply(self, change: Change) -> Result:
        if change.kind is Kind.REFUND:
            return self._refund(change)
        if change.kind is Kind.EDIT:
            return swaps.edit(self._api, change)
        if change.kind is Kind.CANCEL:
            self._api.mutate("Cancel", id=change.order.id, note=change.mark, refunds=not change.order.manual_payment)
            return Result.UNDER_WAY  # Shopify cancels in a job of its own.
        if to := change.address:
            fields = {"address1": to.street, "address2": to.unit, "city": to.city, "provinceCode": to.region or None}
            fields |= {"zip": to.postcode, "countryCode": to.country, **change.order.recipient}
            self._api.mutate("Readdress", input={"id": change.order.id, "shippingAddress": fields})
            return _readdressed(change.order)
        self._api.mutate("Return", input=self._return(change))
        return _opened(change)

    def look_up(self, change: Change) -> Result | None:
        if change.address:
            order = self._order(change.order.id)
            return _readdressed(order) if change.address.is_like(order.address) else None
        if change.kind is Kind.EDIT:
            return change.once_edited if change.is_edited else None
        if change.kind in (Kind.RETURN, Kind.EXCHANGE):
            returns = self._api.query("Returns", id=change.order.id)["order"]["returns"]
            return _opened(change) if change.mark in json.dumps(returns) else None
        if change.kind is Kind.CANCEL:
            return self._cancelled(change)
        refunds = self._api.query("Refunds", id=change.order.id)["order"]["refunds"]
        ours = [refund for refund in refunds if change.mark in (refund["note"] or "")]
        return _moved(ours) if ours else None

    def may_repeat(self, change: Change) -> bool:
        return change.kind in (Kind.REFUND, Kind.ADDRESS)  # A refund's key makes Shopify answer as it did before.

    def products(self, since: datetime | None = None) -> Iterator[StoreProduct]:
        return content.products(self._api, since)

    def product_count(self) -> int:
        return content.product_count(self._api)

    def pages(self) -> list[StorePage]:
        return content.pages(self._api)

    def _search(self, search: str) -> list[Json]:
        return list(self._api.query("OrderNames", search=search)["orders"]["nodes"])

    def _order(self, order_id: str) -> StoreOrder:
        order = self._api.query("Order", id=order_id)["order"]
        page = order["lineItems"]
        lines = list(page["nodes"])
        while after := next_cursor(page):
            page = self._api.query("Order", id=order_id, after=after)["order"]["lineItems"]
            lines += page["nodes"]
        return records.order(order, lines)

    def _cancelled(self, change: Change) -> Result | None:
        found = self._api.query("Refunds", id=change.order.id)["order"]
        if not found["cancelledAt"]:
            return None
        if not change.amount:
            return Result.DONE
        if _states(found["refunds"]) & UNSETTLED:
            return Result.UNDER_WAY
        if records.amount(found["totalRefundedSet"]) >= records.amount(found["totalReceivedSet"]):
            return Result.DONE
        is_over = datetime.now(UTC) - datetime.fromisoformat(found["cancelledAt"]) > CANCELLING_TAKES
        return Result.BY_HAND if is_over or change.order.manual_payment else Result.UNDER_WAY

    def _refund(self, change: Change) -> Result:
        """Without transactions Shopify records a refund and moves no money. On a manual gateway it does so anyway."""
        suggested = self._api.query("Payments", id=change.order.id)["order"]["suggestedRefund"]
        left, transactions = change.amount or Decimal(0), []
        for payment in suggested["suggestedTransactions"] if suggested else []:
            if part := min(left, records.amount(payment["maximumRefundableSet"])):
                if payment["parentTransaction"]["manualPaymentGateway"]:
                    return Result.BY_HAND
                parent = {"parentId": payment["parentTransaction"]["id"], "gateway": payment["gateway"]}
                transactions.append({"orderId": change.order.id, "kind": "REFUND", "amount": str(part), **parent})
                left -= part
        if left:
            raise StoreRefused("The order's payments cannot cover that amount")
        refund = {"orderId": change.order.id, "currency": change.order.currency, "note": change.mark, "notify": True}
        refund |= {"refundLineItems": self._refunded_lines(change), "transactions": transactions}
        if suggested and (shipping := _for_shipping(change, suggested["shipping"])):
            refund["shipping"] = {"amount": str(shipping)}
        return _moved([self._api.mutate("Refund", input=refund, key=change.key)["refund"]])

    def _refunded_lines(self, change: Change) -> list[Json]:
        """A unit that has not shipped still would, unless it is cancelled back into a location's stock."""
        shipped: list[Json] = []
        unshipped: list[Json] = []
        for line in () if change.is_partial else change.order.lines:
            asked = change.items.get(line.id, 0)
            if waiting := min(asked, line.unshipped):
                unshipped.append({"lineItemId": line.id, "quantity": waiting, "restockType": "CANCEL"})
            if asked > waiting:
                shipped.append({"lineItemId": line.id, "quantity": asked - waiting, "restockType": "NO_RESTOCK"})
        if not unshipped:
            return shipped
        suggested = self._api.query("Restocking", id=change.order.id, lines=unshipped)["order"]["suggestedRefund"]
        located = [each for each in suggested["refundLineItems"] if each["location"]]
        locations = {each["lineItem"]["id"]: each["location"]["id"] for each in located}
        return shipped + [line | {"locationId": locations.get(line["lineItemId"])} for line in unshipped]

    def _return(self, change: Change) -> Json:
        wanted: Json = {"orderId": change.order.id, "returnLineItems": self._returned_lines(change)}
        if change.new_items:
            wanted["exchangeLineItems"] = swaps.exchange_lines(self._api, change)
        if change.fee:
            fee = {"amount": str(change.fee), "currencyCode": change.order.currency}
            wanted["returnShippingFee"] = {"amount": fee}
        return wanted

    def _returned_lines(self, change: Change) -> list[Json]:
        left, lines = dict(change.items), []
        reason = {"returnReasonNote": f"{change.mark}: {change.reason}"[:255]}
        for other in self._api.query("OtherReason")["returnReasonDefinitions"]["nodes"]:
            reason["returnReasonDefinitionId"] = other["id"]
        for parcel in self._api.query("Returnable", id=change.order.id)["returnableFulfillments"]["nodes"]:
            for each in parcel["returnableFulfillmentLineItems"]["nodes"]:
                shipped = each["fulfillmentLineItem"]
                if quantity := min(left.get(shipped["lineItem"]["id"], 0), each["quantity"]):
                    left[shipped["lineItem"]["id"]] -= quantity
                    lines.append({"fulfillmentLineItemId": shipped["id"], "quantity": quantity, **reason})
        if any(left.values()):
            raise StoreRefused("Some of those items have not shipped, or are being returned already")
        return lines


def _for_shipping(change: Change, shipping: Json) -> Decimal:
    """What is paid beyond the items. Unless it is booked, Shopify offers to refund the shipping again."""
    for_items = sum((line.price * change.items.get(line.id, 0) for line in change.order.lines), Decimal(0))
    beyond = Money((change.amount or 0) + change.paid_already - for_items, change.order.currency).rounded().amount
    is_for_all = not change.is_partial and all(
        change.items.get(each.id, 0) >= each.quantity for each in change.order.lines
    )
    return max(min(beyond, records.amount(shipping["maximumRefundableSet"])), Decimal(0)) if is_for_all else Decimal(0)


def _opened(change: Change) -> Result:
    """For a return that Shopify has opened. An exchange's new item ships only once staff have processed it."""
    return Result.BY_HAND if change.kind is Kind.EXCHANGE else Result.DONE


def _readdressed(order: StoreOrder) -> Result:
    """A warehouse keeps the address that it was given with the order."""
    return Result.BY_HAND if order.is_with_warehouse else Result.DONE


def _states(refunds: list[Json]) -> set[str]:
    return {each["status"] for refund in refunds for each in refund["transactions"]["nodes"]}


def _moved(refunds: list[Json]) -> Result:
    states = _states(refunds)
    if states & UNSETTLED:
        return Result.UNDER_WAY
    if states != {"SUCCESS"}:
        raise StoreRefused("The payment provider did not pay all of the refund. See the order in Shopify")
    return Result.DONE
