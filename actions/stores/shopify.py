"""A Shopify store. Sums are in the currency that the shopper paid in."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal

from actions.stores import (
    RECENT,
    Address,
    Change,
    Line,
    Progress,
    Result,
    StoreDown,
    StoreOrder,
    StoreProduct,
    StoreRefused,
    StoreVariant,
    order_number,
)
from actions.stores.shopify_api import Api, Json
from models.approvals import Kind
from models.knowledge import Stock

SCOPES = ("write_orders", "write_returns", "read_customers", "read_products")
UNSETTLED = {"PENDING", "AWAITING_RESPONSE", "UNKNOWN"}


class Shopify:
    name, is_live = "Shopify", True

    def __init__(self, api: Api) -> None:
        self._api = api

    def check(self) -> str:
        found = self._api.query("Check")
        granted = {scope["handle"] for scope in found["currentAppInstallation"]["accessScopes"]}
        if missing := [scope for scope in SCOPES if not {scope, scope.replace("read_", "write_")} & granted]:
            raise StoreDown(f"The Shopify app lacks {', '.join(missing)}")
        return str(found["shop"]["name"])

    def find_order(self, number: str) -> StoreOrder | None:
        # A search also finds #10421 for 1042, so the name is compared here.
        found = self._search(f"name:{json.dumps(number)} OR name:{json.dumps('#' + number.lstrip('#'))}")
        return next(
            (self._order(each["id"]) for each in found if order_number(each["name"]) == order_number(number)), None
        )

    def orders_of(self, email: str) -> list[StoreOrder]:
        found = self._search(f"email:{json.dumps(email)}")
        own = [each["id"] for each in found if (each["email"] or "").casefold() == email.casefold()]
        return [self._order(order_id) for order_id in own[:RECENT]]

    def apply(self, change: Change) -> Result:
        if change.kind is Kind.REFUND:
            made = self._api.mutate("Refund", input=self._refund(change), key=change.key)
            return _moved([made["refund"]])
        if change.kind is Kind.CANCEL:
            self._api.mutate("Cancel", id=change.order.id, note=change.mark)
            return Result.UNDER_WAY  # Shopify cancels in a job of its own.
        if to := change.address:
            fields = {"address1": to.street, "address2": to.unit, "city": to.city, "provinceCode": to.region or None}
            fields |= {"zip": to.postcode, "countryCode": to.country, **change.order.recipient}
            self._api.mutate("Readdress", input={"id": change.order.id, "shippingAddress": fields})
            return Result.DONE
        self._api.mutate("Return", input={"orderId": change.order.id, "returnLineItems": self._returned(change)})
        return _opened(change)

    def look_up(self, change: Change) -> Result | None:
        if change.address:
            return Result.DONE if change.address.is_like(self._order(change.order.id).address) else None
        if change.kind in (Kind.RETURN, Kind.EXCHANGE):
            returns = self._api.query("Returns", id=change.order.id)["order"]["returns"]
            return _opened(change) if change.mark in json.dumps(returns) else None
        order = self._api.query("Refunds", id=change.order.id)["order"]
        if change.kind is Kind.CANCEL:
            return Result.DONE if order["cancelledAt"] else None
        ours = [refund for refund in order["refunds"] if change.mark in (refund["note"] or "")]
        return _moved(ours) if ours else None

    def may_repeat(self, change: Change) -> bool:
        return change.kind in (Kind.REFUND, Kind.ADDRESS)  # A refund's key makes Shopify answer as it did before.

    def products(self) -> Iterator[StoreProduct]:
        after = None
        while True:
            found = self._api.query("Products", after=after)
            for product in found["products"]["nodes"]:
                page = product["variants"]
                variants = list(page["nodes"])
                while cursor := _next(page):
                    page = self._api.query("MoreVariants", id=product["id"], after=cursor)["product"]["variants"]
                    variants += page["nodes"]
                yield _product(product, [_variant(each, found["shop"]["currencyCode"]) for each in variants])
            if not (after := _next(found["products"])):
                return

    def _search(self, search: str) -> list[Json]:
        return list(self._api.query("OrderNames", search=search)["orders"]["nodes"])

    def _order(self, order_id: str) -> StoreOrder:
        order = self._api.query("Order", id=order_id)["order"]
        page = order["lineItems"]
        lines = list(page["nodes"])
        while after := _next(page):
            page = self._api.query("Order", id=order_id, after=after)["order"]["lineItems"]
            lines += page["nodes"]
        return _order(order, lines)

    def _refund(self, change: Change) -> Json:
        """Without transactions Shopify records a refund and moves no money."""
        suggested = self._api.query("Payments", id=change.order.id)["order"]["suggestedRefund"]
        left, transactions = change.amount or Decimal(0), []
        for payment in suggested["suggestedTransactions"] if suggested else []:
            if part := min(left, _sum(payment["maximumRefundableSet"])):
                parent = {"parentId": payment["parentTransaction"]["id"], "gateway": payment["gateway"]}
                transactions.append({"orderId": change.order.id, "kind": "REFUND", "amount": str(part), **parent})
                left -= part
        if left:
            raise StoreRefused("The order's payments cannot cover that amount")
        lines = [{"lineItemId": line, "quantity": n, "restockType": "NO_RESTOCK"} for line, n in change.items.items()]
        about = {"orderId": change.order.id, "currency": change.order.currency, "note": change.mark, "notify": True}
        return about | {"refundLineItems": lines, "transactions": transactions}

    def _returned(self, change: Change) -> list[Json]:
        left, lines = dict(change.items), []
        reason = {"returnReason": "OTHER", "returnReasonNote": f"{change.mark}: {change.reason}"[:255]}
        for parcel in self._api.query("Returnable", id=change.order.id)["returnableFulfillments"]["nodes"]:
            for each in parcel["returnableFulfillmentLineItems"]["nodes"]:
                shipped = each["fulfillmentLineItem"]
                if quantity := min(left.get(shipped["lineItem"]["id"], 0), each["quantity"]):
                    left[shipped["lineItem"]["id"]] -= quantity
                    lines.append({"fulfillmentLineItemId": shipped["id"], "quantity": quantity, **reason})
        if any(left.values()):
            raise StoreRefused("Some of those items have not shipped, or are being returned already")
        return lines


def _opened(change: Change) -> Result:
    """For a return that Shopify has opened. An exchange's new item is for staff to choose and send."""
    return Result.BY_HAND if change.kind is Kind.EXCHANGE else Result.DONE


def _moved(refunds: list[Json]) -> Result:
    states = {each["status"] for refund in refunds for each in refund["transactions"]["nodes"]}
    if states & UNSETTLED:
        return Result.UNDER_WAY
    if states != {"SUCCESS"}:
        raise StoreRefused("The payment provider did not pay all of the refund. See the order in Shopify")
    return Result.DONE


def _next(page: Json) -> str | None:
    return page["pageInfo"]["endCursor"] if page["pageInfo"]["hasNextPage"] else None


def _sum(bag: Json) -> Decimal:
    return Decimal(bag["presentmentMoney"]["amount"])


def _order(order: Json, lines: list[Json]) -> StoreOrder:
    parcels = [each for each in order["fulfillments"] if each["status"] == "SUCCESS"]
    shipped, delivered = (
        max((datetime.fromisoformat(each[name]) for each in parcels if each[name]), default=None)
        for name in ("createdAt", "deliveredAt")
    )
    payments = (each for refund in order["refunds"] for each in refund["transactions"]["nodes"])
    on_its_way = sum(_sum(each["amountSet"]) for each in payments if each["status"] in UNSETTLED)
    to = {name: value or "" for name, value in (order["shippingAddress"] or {}).items()}
    parts = ("address1", "address2", "city", "provinceCode", "zip", "countryCodeV2")
    return StoreOrder(
        order["name"],
        order["email"] or "",
        _progress(order),
        shipped,
        datetime.now(UTC),
        id=order["id"],
        customer=order["customer"]["id"].rpartition("/")[2] if order["customer"] else "",
        currency=order["presentmentCurrencyCode"],
        paid=_sum(order["totalReceivedSet"]),
        refunded=_sum(order["totalRefundedSet"]) + on_its_way,
        lines=tuple(_line(line, adds_tax=not order["taxesIncluded"]) for line in lines),
        delivered_at=delivered,
        tracking=tuple(" ".join(filter(None, each.values())) for parcel in parcels for each in parcel["trackingInfo"]),
        address=Address(*(to[part] for part in parts)) if to else None,
        recipient={name: value for name, value in to.items() if name not in parts and value},
    )


def _line(line: Json, *, adds_tax: bool) -> Line:
    price, tags = _sum(line["discountedUnitPriceAfterAllDiscountsSet"]), (line["product"] or {}).get("tags", ())
    tax = sum((_sum(each["priceSet"]) for each in line["taxLines"] if adds_tax), Decimal(0)) / max(line["quantity"], 1)
    left = line["refundableQuantity"]
    return Line(line["id"], line["name"], line["sku"] or "", left, price + tax, tuple(tags), line["quantity"] - left)


def _progress(order: Json) -> Progress:
    payment, fulfilment = order["displayFinancialStatus"], order["displayFulfillmentStatus"]
    if order["cancelledAt"] or payment == "VOIDED":
        return Progress.CANCELLED
    if payment == "REFUNDED":
        return Progress.REFUNDED
    shipping = {"FULFILLED": Progress.SHIPPED, "PARTIALLY_FULFILLED": Progress.PARTLY_SHIPPED}
    return shipping.get(
        fulfilment, Progress.AWAITING_PAYMENT if payment in ("PENDING", "EXPIRED") else Progress.PREPARING
    )


def _product(product: Json, variants: list[StoreVariant]) -> StoreProduct:
    return StoreProduct(
        product["handle"],
        product["title"],
        product["vendor"],
        product["productType"],
        product["tags"],
        product["onlineStoreUrl"] or f"/products/{product['handle']}",
        (((product["featuredMedia"] or {}).get("preview") or {}).get("image") or {}).get("url", ""),
        product["descriptionHtml"],
        variants,
        is_public=product["status"] == "ACTIVE" and bool(product["publishedAt"]),
    )


def _variant(variant: Json, currency: str) -> StoreVariant:
    price, was = Decimal(variant["price"]), Decimal(variant["compareAtPrice"] or 0)
    is_oversold = variant["inventoryPolicy"] == "CONTINUE" and (variant["inventoryQuantity"] or 0) <= 0
    stock = (Stock.BACKORDER if is_oversold else Stock.IN_STOCK) if variant["availableForSale"] else Stock.SOLD_OUT
    options = {each["name"]: each["value"] for each in variant["selectedOptions"] if each["value"] != "Default Title"}
    return StoreVariant(variant["sku"] or "", options, max(price, was), price if was > price else None, currency, stock)
