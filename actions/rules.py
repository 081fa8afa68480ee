"""What is checked before a person approves a change, and again before it is made."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from actions.identity import Identity
from actions.money import Money
from actions.stores import Change, Progress, order_number
from models.approvals import Kind

SHIPPED = {Progress.SHIPPED, Progress.PARTLY_SHIPPED}
UNSHIPPED = {Progress.PREPARING, Progress.AWAITING_PAYMENT}
ALLOWED_WHILE = {
    Kind.REFUND: set(Progress) - {Progress.AWAITING_PAYMENT, Progress.REFUNDED},
    Kind.RETURN: SHIPPED,
    Kind.EXCHANGE: SHIPPED,
    Kind.CANCEL: UNSHIPPED,
    Kind.ADDRESS: UNSHIPPED,
}


@dataclass(frozen=True)
class Terms:
    return_days: int
    final_sale_tag: str


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    detail: str
    binding: bool = True
    """No approver can set it aside. The others are the shop's policy, to which a person may make an exception."""


def check(change: Change, identity: Identity, terms: Terms, today: datetime) -> list[Check]:
    return list(_checks(change, identity, terms, today))


def _checks(change: Change, identity: Identity, terms: Terms, today: datetime) -> Iterator[Check]:
    order, is_theirs = change.order, identity.owns(change.order)
    yield Check("Ownership", is_theirs, "the order is the shopper's" if is_theirs else "the order is someone else's")
    if change.kind in ALLOWED_WHILE:
        yield Check("State", order.progress in ALLOWED_WHILE[change.kind], order.progress.replace("_", " "))
    if change.address:
        yield Check("Identity", identity.is_strong, "proved" if identity.is_strong else "needs a sign-in or a code")
    if change.address and order.address:
        new, old = (
            (each.country, each.postcode.replace("-", "").isdigit()) for each in (change.address, order.address)
        )
        is_same = new == old  # A postcode of another kind gives away a country that was not named.
        yield Check("Country", is_same, f"was {order.address}", binding=False)
    if change.kind.is_about_items:
        yield _items(change)
        yield _window(change, terms, today)
        yield _final_sale(change, terms)
    if change.kind is Kind.REFUND and order.refunded:
        yield _earlier_refunds(change)
    if change.amount is not None:
        left, refunded = (Money(each, order.currency) for each in (order.refundable, order.refunded))
        # A cancellation gives back all that is left, so that must be what the approver saw.
        fits = change.amount == left.amount if change.kind is Kind.CANCEL else 0 < change.amount <= left.amount
        yield Check("Amount", fits, f"{left} is refundable; {refunded} has been refunded")


def _items(change: Change) -> Check:
    left = {line.id: line.quantity for line in change.order.lines}
    is_there = all(0 < quantity <= left.get(line, 0) for line, quantity in change.items.items())
    return Check("Items", is_there, "not yet refunded" if is_there else "some have been refunded already")


def _earlier_refunds(change: Change) -> Check:
    order = change.order
    loose = Money(order.refunded - sum(line.price * line.refunded for line in order.lines), order.currency).rounded()
    detail = f"{loose} names no item, and may have been for these" if loose.amount > 0 else "all for other items"
    return Check("Earlier refunds", loose.amount <= 0, detail, binding=False)


def _window(change: Change, terms: Terms, today: datetime) -> Check:
    order = change.order
    if not (start := order.delivered_at or order.shipped_at):
        is_unshipped = order.progress not in SHIPPED
        return Check("Return window", is_unshipped, "not shipped" if is_unshipped else "date unknown", binding=False)
    days, since = (today - start).days, "delivery" if order.delivered_at else "shipping"
    detail = f"{days} of {terms.return_days} days since {since}"
    return Check("Return window", days <= terms.return_days, detail, binding=False)


def _final_sale(change: Change, terms: Terms) -> Check:
    chosen = (line for line in change.order.lines if line.id in change.items)
    final = [line.name for line in chosen if order_number(terms.final_sale_tag) in map(order_number, line.tags)]
    return Check("Final sale", not final, ", ".join(final) or "none of the items", binding=False)
