"""What is checked before a person approves a change, and again before it is made."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from actions.identity import Identity
from actions.money import Money
from actions.stores import Change, Line, NewItem, Progress, StoreOrder, order_number
from models.approvals import Kind

SHIPPED = {Progress.SHIPPED, Progress.PARTLY_SHIPPED}
UNPAID = {Progress.AWAITING_PAYMENT, Progress.UNPAID}
UNSHIPPED = {Progress.PREPARING, *UNPAID}
WINDOW, FINAL_SALE, EARLIER_REFUNDS = "Return window", "Final sale", "Earlier refunds"
ALLOWED_WHILE = {
    Kind.REFUND: set(Progress) - {*UNPAID, Progress.REFUNDED},
    Kind.RETURN: SHIPPED,
    Kind.EXCHANGE: SHIPPED,
    Kind.EDIT: UNSHIPPED,
    Kind.CANCEL: UNSHIPPED,
    Kind.ADDRESS: UNSHIPPED,
}


@dataclass(frozen=True)
class Terms:
    return_days: int | None
    final_sale_tag: str


@dataclass(frozen=True)
class RuleCheck:
    name: str
    passed: bool
    detail: str
    binding: bool = True
    """No approver can set it aside. The others are the shop's policy, to which a person may make an exception."""
    is_known: bool = True
    """If not, it passes only for lack of a fact. That will do for a person, and not for a standing rule."""


def cost(kind: Kind, order: StoreOrder, items: dict[str, int]) -> Decimal | None:
    """What would be paid back: the items' price or, for all of them, whatever is left, shipping included."""
    if kind not in (Kind.REFUND, Kind.CANCEL):
        return None
    if kind is Kind.CANCEL or all(items.get(line.id, 0) >= line.quantity for line in order.lines):
        return order.refundable
    price = sum((line.price * items.get(line.id, 0) for line in order.lines), Decimal(0))
    return Money(price, order.currency).rounded().amount


def balance(order: StoreOrder, items: dict[str, int], new_items: dict[str, NewItem]) -> Decimal | None:
    """What the new items cost beyond the old ones. Each is taken to bear the same rate of tax as its line."""
    total = Decimal(0)
    for line in order.lines:
        total -= line.price * items.get(line.id, 0)
        if new := new_items.get(line.id):
            if new.price is None:
                return None
            total += (new.price - new.discount) * new.quantity * _with_tax(line)
    return Money(total, order.currency).rounded().amount or Decimal(0)


def _with_tax(line: Line) -> Decimal:
    return line.price / (line.price - line.tax) if line.price > line.tax else Decimal(1)


def last_day(order: StoreOrder, return_days: int) -> datetime | None:
    start = order.delivered_at or order.shipped_at
    return start + timedelta(days=return_days) if start else None


def check(change: Change, identity: Identity, terms: Terms, today: datetime) -> list[RuleCheck]:
    return list(_checks(change, identity, terms, today))


def _checks(change: Change, identity: Identity, terms: Terms, today: datetime) -> Iterator[RuleCheck]:
    order, is_theirs = change.order, identity.owns(change.order)
    yield RuleCheck(
        "Ownership", is_theirs, "the order is the shopper's" if is_theirs else "the order is someone else's"
    )
    if change.kind in ALLOWED_WHILE:
        yield RuleCheck("State", order.progress in ALLOWED_WHILE[change.kind], order.progress.replace("_", " "))
    if change.address:
        yield RuleCheck("Identity", identity.is_strong, "proved" if identity.is_strong else "needs a sign-in or a code")
    if change.address and order.address:
        new, old = (
            (each.country, each.postcode.replace("-", "").isdigit()) for each in (change.address, order.address)
        )
        is_same = new == old  # A postcode of another kind gives away a country that was not named.
        yield RuleCheck("Country", is_same, f"was {order.address}", binding=False)
    if change.address and not order.address:
        yield RuleCheck("Country", True, "the old address is not known", binding=False, is_known=False)
    if change.kind is Kind.EDIT:
        yield _unchanged(change)
    unshipped = [line.name for line in order.lines if line.unshipped and line.id in change.items]
    if order.is_with_warehouse and (unshipped or change.kind in (Kind.CANCEL, Kind.ADDRESS, Kind.EDIT)):
        yield RuleCheck("Warehouse", False, "it has the order already, and may ship it as it was", binding=False)
    if unshipped and change.kind is Kind.REFUND:
        # Where only some of a line has shipped, a person must know that it is the rest that is refunded.
        is_plain = all(
            n.unshipped in (0, n.quantity) or change.items.get(n.id) in (None, n.quantity) for n in order.lines
        )
        yield RuleCheck(
            "Not shipped", is_plain, f"refunded units come off the order: {', '.join(unshipped)}", binding=False
        )
    if change.amount and order.manual_payment:
        yield RuleCheck("Payment", True, f"{order.manual_payment}, so you will have to send the money yourself")
    if change.kind.is_about_items:
        yield _items(change)
        yield _window(change, terms, today)
        yield _final_sale(change, terms)
    if change.kind is Kind.REFUND and order.refunded and _items(change).passed:
        yield _earlier_refunds(change)
    if change.amount is not None:
        left, refunded = (Money(each, order.currency) for each in (order.refundable, order.refunded))
        # A cancellation gives back all that is left, so that must be what the approver saw.
        fits = change.amount == left.amount if change.kind is Kind.CANCEL else 0 < change.amount <= left.amount
        yield RuleCheck("Amount", fits, f"{left} is refundable; {refunded} has been refunded")


def _unchanged(change: Change) -> RuleCheck:
    is_same = change.lines_before == {line.id: line.quantity for line in change.order.lines}
    return RuleCheck("Items", is_same, "as the shopper saw them" if is_same else "the order has been changed since")


def _items(change: Change) -> RuleCheck:
    left = {line.id: line.quantity for line in change.order.lines}
    is_there = all(0 < quantity <= left.get(line, 0) for line, quantity in change.items.items())
    return RuleCheck("Items", is_there, "not yet refunded" if is_there else "some have been refunded already")


def _earlier_refunds(change: Change) -> RuleCheck:
    order = change.order
    for_items = sum(line.price * line.refunded for line in order.lines)
    loose = Money(order.refunded - for_items - change.paid_already, order.currency).rounded()
    detail = f"{loose} names no item, and may have been for these" if loose.amount > 0 else "all for other items"
    return RuleCheck(EARLIER_REFUNDS, loose.amount <= 0, detail, binding=False)


def _window(change: Change, terms: Terms, today: datetime) -> RuleCheck:
    order = change.order
    if terms.return_days is None:
        is_unshipped = order.progress in UNSHIPPED
        detail = "not shipped" if is_unshipped else "none is set in Settings"
        return RuleCheck(WINDOW, is_unshipped, detail, binding=False)
    if not (start := order.delivered_at or order.shipped_at):
        if order.placed_at and (days := (today - order.placed_at).days) <= terms.return_days:
            return RuleCheck(WINDOW, True, f"{days} of {terms.return_days} days since it was placed", binding=False)
        is_unshipped = order.progress not in SHIPPED
        detail = "not shipped" if is_unshipped else "date unknown"
        return RuleCheck(WINDOW, is_unshipped, detail, binding=False, is_known=order.progress in UNSHIPPED)
    days, since = (today - start).days, "delivery" if order.delivered_at else "shipping"
    detail = f"{days} of {terms.return_days} days since {since}"
    return RuleCheck(WINDOW, days <= terms.return_days, detail, binding=False)


def _final_sale(change: Change, terms: Terms) -> RuleCheck:
    chosen = (line for line in change.order.lines if line.id in change.items)
    final = [line.name for line in chosen if order_number(terms.final_sale_tag) in map(order_number, line.tags)]
    return RuleCheck(FINAL_SALE, not final, ", ".join(final) or "none of the items", binding=False)
