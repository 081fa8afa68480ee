"""Orders from an imported file. Nothing can be changed in a file, so every change is a to-do for staff."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import reduce

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from actions.stores import (
    MOST_ORDERS,
    Address,
    Change,
    Line,
    Parcel,
    Progress,
    Result,
    StoreOrder,
    StorePage,
    StoreProduct,
    Transit,
    order_number,
)
from models.approvals import Approval, Kind, Stage
from models.knowledge import Generation
from models.orders import Order

AWAITED, NOT_PAID = ("pending", "unpaid"), ("expired", "voided")


@dataclass
class ImportedOrders:
    read: Callable[[], AbstractContextManager[Session]]
    currency: Callable[[Session], str] = lambda _: "USD"
    """For a file that names none."""
    name: str = "Imported orders"
    is_live: bool = False

    def check(self) -> str:
        with self.read() as session:
            count = session.scalar(select(func.count()).select_from(Order).join(Generation).where(Generation.live))
        return f"{count:,} orders" if count else ""

    def find_order(self, number: str) -> StoreOrder | None:
        return next(iter(self._newest(Order.number == order_number(number))), None)

    def orders_of(self, email: str) -> list[StoreOrder]:
        return self._newest(Order.email == email.casefold())

    def apply(self, change: Change) -> Result:
        return Result.BY_HAND

    def look_up(self, change: Change) -> Result | None:
        return None

    def may_repeat(self, change: Change) -> bool:
        return True

    def products(self, since: datetime | None = None) -> Iterator[StoreProduct]:
        return iter(())

    def product_count(self) -> int:
        return 0

    def pages(self) -> list[StorePage]:
        return []

    def _newest(self, wanted: ColumnElement[bool]) -> list[StoreOrder]:
        query = select(Order, Generation.created_at).join(Generation).where(Generation.live, wanted)
        with self.read() as session:
            rows = session.execute(query.order_by(Generation.id, Order.id))
            latest = {order.number: (order, imported_at) for order, imported_at in rows}.values()
            recent = sorted(latest, key=lambda row: row[0].placed_at or row[1], reverse=True)[:MOST_ORDERS]
            return [self._as_it_stands(session, order, imported_at) for order, imported_at in recent]

    def _as_it_stands(self, session: Session, order: Order, imported_at: datetime) -> StoreOrder:
        """The file's order, with what staff have been told to do and the file cannot know."""
        ours = select(Approval).where(
            Approval.order_id == order.number, Approval.stage.in_([Stage.BY_HAND, Stage.DONE])
        )
        changes = session.scalars(ours.order_by(Approval.id)).all()
        since = [each for each in changes if not each.ended_at or each.ended_at > imported_at]
        # The file gives a refund's sum, but never its items.
        refunded: Counter[str] = Counter()
        for change in changes:
            if change.amount and change.covers_its_items:
                refunded.update({item["id"]: item["quantity"] for item in change.items})
        is_cancelled = any(each.kind is Kind.CANCEL and each.ended_at for each in changes)
        known = sum((each.amount for each in since if each.amount), order.refunded or Decimal(0))
        made = [each for each in since if each.ended_at]
        address = [order.address, *(each.address for each in made if each.address)][-1]
        paid = Decimal(0) if order.payment in (*AWAITED, *NOT_PAID, "authorized") else order.total or Decimal(0)
        edits = [each for each in made if each.kind is Kind.EDIT]
        settled = sum((each.balance for each in edits if each.balance and paid), Decimal(0))
        return StoreOrder(
            order.name,
            order.email,
            Progress.CANCELLED if is_cancelled else _progress(order),
            order.shipped_at,
            imported_at,
            id=order.number,
            currency=order.currency or self.currency(session),
            paid=paid + settled,
            # A file that was imported since may have been exported before.
            refunded=max(known, sum((each.amount for each in changes if each.amount), Decimal(0))),
            lines=reduce(_edited, edits, tuple(_lines(order, refunded))),
            address=Address(**address) if address else None,
            placed_at=order.placed_at,
            parcels=(Parcel(Transit.SHIPPED, order.shipped_at),) if order.shipped_at else (),
        )


def _lines(order: Order, refunded: Counter[str]) -> Iterator[Line]:
    listed = sum((line.price * line.quantity for line in order.lines if line.price), Decimal(0))
    # The file's prices are before discounts.
    share = min((order.total or listed) / listed, Decimal(1)) if listed else 1
    for number, line in enumerate(order.lines, 1):
        gone, price = min(refunded[str(number)], line.quantity), (line.price or Decimal(0)) * share
        yield Line(str(number), line.name, line.sku, line.quantity - gone, price, refunded=gone)


def _edited(lines: tuple[Line, ...], edit: Approval) -> tuple[Line, ...]:
    off = {item["id"]: item["quantity"] for item in edit.items}
    added = {f"{item['id']}+{edit.id}": item["new"] for item in edit.items if "new" in item}
    return (
        *(replace(line, quantity=max(line.quantity - off.get(line.id, 0), 0)) for line in lines),
        *(
            Line(key, new["name"], new["sku"], new["quantity"], Decimal(new["price"] or 0) - Decimal(new["discount"]))
            for key, new in added.items()
        ),
    )


def _progress(order: Order) -> Progress:
    if order.cancelled_at:
        return Progress.CANCELLED
    if order.payment == "refunded":
        return Progress.REFUNDED
    if order.fulfilment == "fulfilled":
        return Progress.SHIPPED
    if order.fulfilment.startswith("partial"):
        return Progress.PARTLY_SHIPPED
    if order.payment in NOT_PAID:
        return Progress.UNPAID
    return Progress.AWAITING_PAYMENT if order.payment in AWAITED else Progress.PREPARING
