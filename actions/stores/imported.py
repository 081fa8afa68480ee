"""Orders from an imported file."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from actions.stores import Progress, StoreOrder, order_number
from models.knowledge import Generation
from models.orders import Order


@dataclass(frozen=True)
class ImportedOrders:
    read: Callable[[], AbstractContextManager[Session]]

    def find_order(self, number: str) -> StoreOrder | None:
        newest = (
            select(Order, Generation.created_at)
            .join(Generation)
            .where(Generation.live, Order.number == order_number(number))
            .order_by(Generation.id.desc())
        )
        with self.read() as session:
            found = session.execute(newest).first()
        if found is None:
            return None
        order, imported_at = found
        return StoreOrder(order.name, order.email, _progress(order), order.shipped_at, imported_at)


def _progress(order: Order) -> Progress:
    if order.cancelled_at or order.payment == "voided":
        return Progress.CANCELLED
    if order.payment == "refunded":
        return Progress.REFUNDED
    if order.fulfilment == "fulfilled":
        return Progress.SHIPPED
    if order.fulfilment.startswith("partial"):
        return Progress.PARTLY_SHIPPED
    return Progress.AWAITING_PAYMENT if order.payment in ("pending", "unpaid", "expired") else Progress.PREPARING
