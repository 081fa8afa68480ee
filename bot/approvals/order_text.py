"""An order in words, for the team."""

from actions.money import Money
from actions.stores import Parcel, StoreOrder
from bot.conversations.found_orders import FoundOrder

ADDRESS = {
    "street": "Street and number",
    "unit": "Apartment",
    "city": "City",
    "region": "State or region",
    "postcode": "Postcode",
    "country": "Country, in two letters",
}
UNPROVED = (
    "Nothing in this chat shows that the order is this shopper's. "
    "Ask them for its number and the email that they ordered with, and look it up again."
)


def why_no_request(found: FoundOrder) -> str:
    return "No request can be raised on an order in this state." if found.identity else UNPROVED


def heading(order: StoreOrder) -> str:
    placed = f"{order.placed_at:%Y-%m-%d}" if order.placed_at else ""
    return ", ".join(filter(None, [order.name, placed, order.progress.replace("_", " "), paid(order)]))


def paid(order: StoreOrder) -> str:
    return str(Money(order.paid, order.currency))


def refunded(order: StoreOrder) -> str:
    return str(Money(order.refunded, order.currency)) if order.refunded else ""


def items(order: StoreOrder) -> list[str]:
    return [f"{line.quantity + line.refunded} \u00d7 {line.name}" for line in order.lines]


def parcel_in_words(parcel: Parcel) -> str:
    expected = f"expected {parcel.expected_at:%Y-%m-%d}" if parcel.expected_at else ""
    details = [parcel.transit.replace("_", " "), f"left {parcel.shipped_at:%Y-%m-%d}", expected, parcel.tracking]
    return ", ".join(filter(None, details))


def facts(found: FoundOrder) -> dict[str, str]:
    """Without proof that it is this shopper's, nothing is shown that an agent could pass on by mistake."""
    order = found.order
    given = {"State": order.progress.replace("_", " ").capitalize() + (", at the warehouse" * order.is_with_warehouse)}
    given["Placed"] = f"{order.placed_at:%Y-%m-%d}" if order.placed_at else ""
    if found.identity:
        given |= {
            "Shopper": str(found.identity),
            "Items": ", ".join(items(order)),
            "Paid": ", ".join(filter(None, [paid(order), order.manual_payment])),
            "Refunded": refunded(order),
            "Address": str(order.address or ""),
        }
        given |= {f"Parcel {number}": parcel_in_words(parcel) for number, parcel in enumerate(order.parcels, 1)}
    return {name: value for name, value in given.items() if value}
