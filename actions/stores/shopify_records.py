"""Shopify's orders and products, read into Candor's. Sums are in the currency that the shopper paid in."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

from actions.stores import Address, Line, Parcel, Progress, StoreOrder, StoreProduct, StoreVariant, Transit
from actions.stores.shopify_api import Json
from models.knowledge import Stock

UNSETTLED = {"PENDING", "AWAITING_RESPONSE", "UNKNOWN"}
WITH_THE_WAREHOUSE = ("IN_PROGRESS", "PENDING_FULFILLMENT")
ADDRESS = ("address1", "address2", "city", "provinceCode", "zip", "countryCodeV2")
SHIPPING = {"FULFILLED": Progress.SHIPPED, "PARTIALLY_FULFILLED": Progress.PARTLY_SHIPPED}
PAYMENT = {"PENDING": Progress.AWAITING_PAYMENT, "EXPIRED": Progress.UNPAID, "VOIDED": Progress.UNPAID}
TRANSIT = {
    "LABEL_PRINTED": Transit.LABELLED,
    "LABEL_PURCHASED": Transit.LABELLED,
    "CARRIER_PICKED_UP": Transit.IN_TRANSIT,
    "IN_TRANSIT": Transit.IN_TRANSIT,
    "DELAYED": Transit.DELAYED,
    "OUT_FOR_DELIVERY": Transit.OUT_FOR_DELIVERY,
    "ATTEMPTED_DELIVERY": Transit.ATTEMPTED,
    "FAILURE": Transit.FAILED,
    "NOT_DELIVERED": Transit.FAILED,
    "READY_FOR_PICKUP": Transit.READY_FOR_PICKUP,
    "PICKED_UP": Transit.DELIVERED,
    "DELIVERED": Transit.DELIVERED,
}


def amount(bag: Json) -> Decimal:
    return Decimal(bag["presentmentMoney"]["amount"])


def listed(order: Json) -> StoreOrder:
    """As much as a list of orders gives."""
    to, lines = order["shippingAddress"], order["lineItems"]["nodes"]
    return StoreOrder(
        order["name"],
        order["email"] or "",
        _progress(order),
        None,
        datetime.now(UTC),
        id=order["id"],
        customer=order["customer"]["id"].rpartition("/")[2] if order["customer"] else "",
        currency=order["presentmentCurrencyCode"],
        paid=amount(order["totalReceivedSet"]),
        lines=tuple(Line(n["id"], n["name"], n["sku"] or "", n["refundableQuantity"], Decimal(0)) for n in lines),
        address=Address(*(to[part] or "" for part in ADDRESS)) if to else None,
        placed_at=_moment(order["createdAt"]),
    )


def order(order: Json, lines: list[Json]) -> StoreOrder:
    parcels = [parcel for each in order["fulfillments"] if each["status"] == "SUCCESS" for parcel in _parcels(each)]
    deliveries = [parcel.delivered_at for parcel in parcels if parcel.delivered_at]
    payments = (each for refund in order["refunds"] for each in refund["transactions"]["nodes"])
    on_its_way = sum(amount(each["amountSet"]) for each in payments if each["status"] in UNSETTLED)
    to = {name: value or "" for name, value in (order["shippingAddress"] or {}).items()}
    return replace(
        listed(order),
        shipped_at=max((parcel.shipped_at for parcel in parcels), default=None),
        refunded=amount(order["totalRefundedSet"]) + on_its_way,
        lines=tuple(_line(line, _share_paid(order), adds_tax=not order["taxesIncluded"]) for line in lines),
        delivered_at=max(deliveries, default=None) if len(deliveries) == len(parcels) else None,
        tracking=tuple(parcel.tracking for parcel in parcels if parcel.tracking),
        recipient={name: value for name, value in to.items() if name not in ADDRESS and value},
        parcels=tuple(parcels),
        first_name=to.get("firstName", ""),
        is_with_warehouse=order["displayFulfillmentStatus"] in WITH_THE_WAREHOUSE,
        manual_payment=_manual_payment(order["transactions"]),
    )


def _parcels(fulfilment: Json) -> Iterator[Parcel]:
    """Boxes that left together have a tracking number each, and share one state."""
    delivered_at = _moment(fulfilment["deliveredAt"])
    transit = Transit.DELIVERED if delivered_at else TRANSIT.get(fulfilment["displayStatus"], Transit.SHIPPED)
    for tracking in fulfilment["trackingInfo"] or [{}]:
        yield Parcel(
            transit,
            datetime.fromisoformat(fulfilment["createdAt"]),
            expected_at=_moment(fulfilment["estimatedDeliveryAt"]),
            delivered_at=delivered_at,
            carrier=tracking.get("company") or "",
            number=tracking.get("number") or "",
            link=tracking.get("url") or "",
        )


def _manual_payment(transactions: list[Json]) -> str:
    for each in transactions:
        if each["manualPaymentGateway"] and each["status"] == "SUCCESS" and each["kind"] in ("SALE", "CAPTURE"):
            return str(each["formattedGateway"] or "A manual method")
    return ""


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _share_paid(order: Json) -> Decimal:
    """A new address makes Shopify work out the tax again, and the lines then show sums that nobody paid."""
    paid, total = amount(order["totalReceivedSet"]), amount(order["totalPriceSet"])
    is_as_paid = paid == amount(order["originalTotalPriceSet"]) and not order["edited"]
    return paid / total if total and is_as_paid else Decimal(1)


def _line(line: Json, share_paid: Decimal, *, adds_tax: bool) -> Line:
    tax = sum((amount(each["priceSet"]) for each in line["taxLines"] if adds_tax), Decimal(0))
    left, tax = line["refundableQuantity"], tax / max(line["quantity"], 1)
    return Line(
        line["id"],
        line["name"],
        line["sku"] or "",
        left,
        (amount(line["discountedUnitPriceAfterAllDiscountsSet"]) + tax) * share_paid,
        tags=tuple((line["product"] or {}).get("tags", ())),
        refunded=line["quantity"] - left,
        unshipped=min(line["unfulfilledQuantity"], left),
        tax=tax * share_paid,
    )


def _progress(order: Json) -> Progress:
    payment, fulfilment = order["displayFinancialStatus"], order["displayFulfillmentStatus"]
    if order["cancelledAt"]:
        return Progress.CANCELLED
    if payment == "REFUNDED":
        return Progress.REFUNDED
    return SHIPPING.get(fulfilment) or PAYMENT.get(payment, Progress.PREPARING)


def product(product: Json, variants: list[StoreVariant]) -> StoreProduct:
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
        id=product["id"],
        updated_at=datetime.fromisoformat(product["updatedAt"]),
    )


def variant(variant: Json, currency: str) -> StoreVariant:
    price, was = Decimal(variant["price"]), Decimal(variant["compareAtPrice"] or 0)
    is_oversold = variant["inventoryPolicy"] == "CONTINUE" and (variant["inventoryQuantity"] or 0) <= 0
    stock = (Stock.BACKORDER if is_oversold else Stock.IN_STOCK) if variant["availableForSale"] else Stock.SOLD_OUT
    regular, on_sale = max(price, was), price if was > price else None
    return StoreVariant(variant["sku"] or "", options(variant), regular, on_sale, currency, stock)


def options(variant: Json) -> dict[str, str]:
    return {each["name"]: each["value"] for each in variant["selectedOptions"] if each["value"] != "Default Title"}
