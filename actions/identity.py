"""Who a shopper is, and how well that is proved."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from actions.stores import Store, StoreOrder, order_number


class Proof(StrEnum):
    MATCHED = "matched"
    MAILED = "mailed"
    CODE = "code"
    SIGNED = "signed"


PROOFS = {
    Proof.MATCHED: "Knew the order number and email (weak)",
    Proof.MAILED: "Wrote from that email, which can be forged (weak)",
    Proof.CODE: "Entered a code sent to that email",
    Proof.SIGNED: "Signed in to the storefront",
}


@dataclass(frozen=True)
class Identity:
    email: str
    proof: Proof
    customer: str = ""

    @property
    def is_strong(self) -> bool:
        """Anyone who has seen a parcel or a forwarded receipt may know a number and its email."""
        return self.proof in (Proof.CODE, Proof.SIGNED)

    @property
    def sees_details(self) -> bool:
        """A From line proves nothing, but the reply to a forged one still goes only to the order's own address."""
        return self.proof != Proof.MATCHED

    def owns(self, order: StoreOrder) -> bool:
        # A storefront may let anyone register with any email, so an account reaches only its own orders.
        if self.proof == Proof.SIGNED:
            return bool(self.customer) and self.customer == order.customer
        return bool(self.email) and self.email.casefold() == order.email.casefold()

    def __str__(self) -> str:
        return f"{self.email}: {PROOFS[self.proof]}"


def own_order(store: Store, number: str, *candidates: Identity | None) -> tuple[StoreOrder, Identity] | None:
    """The order with the first identity that owns it. Another's order and no order look just the same."""
    claimed = [each for each in candidates if each and each.email]
    order = store.find_order(number)
    for identity in claimed:
        if order and identity.owns(order):
            return order, identity
    for identity in claimed:  # Shoppers leave out what the shop puts around the digits: 1044, for LARCH1044.
        own = [each for each in store.orders_of(identity.email) if identity.owns(each) and _shortens(number, each.name)]
        if len(own) == 1 and (order := store.find_order(own[0].name.lstrip("#"))) and identity.owns(order):
            return order, identity
    return None


def own_orders(store: Store, identity: Identity) -> list[StoreOrder]:
    return [order for order in store.orders_of(identity.email) if identity.sees_details and identity.owns(order)]


def is_named_in(messages: Iterable[str], order: StoreOrder) -> bool:
    return any(_shortens(digits, order.name) for text in messages for digits in re.findall("[0-9]+", text))


def _shortens(typed: str, name: str) -> bool:
    """Whether it is only the name's digits: all of them, or the serial number that they end in."""
    runs, digits = re.findall("[0-9]+", name), order_number(typed).lstrip("0")
    return bool(runs and digits) and digits in ("".join(runs).lstrip("0"), runs[-1].lstrip("0"))
