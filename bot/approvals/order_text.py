"""An order in words, for the team."""

from actions.money import Money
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


def facts(found: FoundOrder) -> dict[str, str]:
    """Without proof that it is this shopper's, nothing is shown that an agent could pass on by mistake."""
    order = found.order
    given = {"State": order.progress.replace("_", " ").capitalize() + (", at the warehouse" * order.is_with_warehouse)}
    given["Placed"] = f"{order.placed_at:%Y-%m-%d}" if order.placed_at else ""
    if found.identity:
        given |= {
            "Shopper": str(found.identity),
            "Items": ", ".join(f"{line.quantity + line.refunded} \u00d7 {line.name}" for line in order.lines),
            "Paid": ", ".join(filter(None, [str(Money(order.paid, order.currency)), order.manual_payment])),
            "Refunded": str(Money(order.refunded, order.currency)) if order.refunded else "",
            "Address": str(order.address or ""),
        }
        for number, parcel in enumerate(order.parcels, 1):
            expected = f"expected {parcel.expected_at:%Y-%m-%d}" if parcel.expected_at else ""
            details = [
                parcel.transit.replace("_", " "),
                f"left {parcel.shipped_at:%Y-%m-%d}",
                expected,
                parcel.tracking,
            ]
            given[f"Parcel {number}"] = ", ".join(filter(None, details))
    return {name: value for name, value in given.items() if value}
