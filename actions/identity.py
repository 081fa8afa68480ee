"""Who a shopper is, and how well that is proved."""

from dataclasses import dataclass
from enum import StrEnum

from actions.stores import Store, StoreOrder


class Proof(StrEnum):
    MATCHED = "matched"
    CODE = "code"
    SIGNED = "signed"


PROOFS = {
    Proof.MATCHED: "Knew the order number and email (weak)",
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
        return self.proof != Proof.MATCHED

    def owns(self, order: StoreOrder) -> bool:
        # A storefront may let anyone register with any email, so an account reaches only its own orders.
        if self.proof == Proof.SIGNED and order.customer is not None:
            return bool(self.customer) and self.customer == order.customer
        return bool(self.email) and self.email.casefold() == order.email.casefold()

    def __str__(self) -> str:
        return f"{self.email}: {PROOFS[self.proof]}"


def own_order(store: Store, number: str, *candidates: Identity | None) -> tuple[StoreOrder, Identity] | None:
    """The order with the first identity that owns it. Another's order and no order look just the same."""
    order = store.find_order(number)
    return next(((order, each) for each in candidates if order and each and each.owns(order)), None)


def own_orders(store: Store, identity: Identity) -> list[StoreOrder]:
    return [order for order in store.orders_of(identity.email) if identity.is_strong and identity.owns(order)]
