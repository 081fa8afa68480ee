"""What the Shopify and WooCommerce stand-ins share: the demo's orders, a ledger of writes, and faults."""

import csv
import threading
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from itertools import count, groupby

from bot import demo
from tests.standins.loopback import Loopback

THROTTLE, DOWN, HANG = "throttle", "down", "hang"
"""Faults for any request. None of them changes anything."""
LOST, DROP, CRASH, REFUSE = "lost", "drop", "crash", "refuse"
"""Faults for a write: never heard; made and not answered; made and answered with a 502; turned down."""


@dataclass
class Line:
    id: int
    name: str
    sku: str
    quantity: int
    price: Decimal
    product_id: int = 0


@dataclass
class Refund:
    amount: Decimal
    note: str = ""
    items: dict = field(default_factory=dict)
    is_pending: bool = False
    has_failed: bool = False
    taken_off: dict = field(default_factory=dict)
    """The units that will no longer ship, by line."""
    booked: dict = field(default_factory=dict)
    """What the accounts show, by line: the sum without tax, and the tax."""
    shipping: Decimal = Decimal(0)


@dataclass
class Parcel:
    status: str = "FULFILLED"
    """As Shopify displays it."""
    expected_at: datetime | None = None
    delivered_at: datetime | None = None


@dataclass
class Order:
    number: int
    email: str
    total: Decimal
    is_paid: bool
    shipped_at: datetime | None
    is_cancelled: bool
    lines: list
    refunds: list
    placed_at: datetime
    address: tuple = ("1 Old Road", "", "Salem", "OR", "97301", "US")
    returns: list = field(default_factory=list)
    parcels: list = field(default_factory=lambda: [Parcel()])
    gateway: str = "card"
    """Or "bacs", a bank transfer, for which a store can only record a refund."""
    is_voided: bool = False
    is_with_warehouse: bool = False
    new_tax: Decimal = Decimal(0)
    """What a new address adds to each sum. Nobody has paid it."""
    meta: list = field(default_factory=list)
    removed: dict = field(default_factory=dict)
    """The units that an edit has taken off, by line."""
    balance: Decimal = Decimal(0)
    """What edits have added to the total. Nobody has paid it."""

    def move_to(self, address):
        self.new_tax = Decimal("0.1") if address[3] != self.address[3] else self.new_tax
        self.address = address

    def recalculated(self, amount):
        return round(amount * (1 + self.new_tax), 2)

    @property
    def id(self):
        return self.number + 5000

    @property
    def customer(self):
        return self.number + 7000

    @property
    def refunded(self):
        return sum((refund.amount for refund in self.refunds if not refund.has_failed), Decimal(0))

    def returned(self, line):
        return sum(refund.items.get(line.id, 0) for refund in self.refunds) + self.removed.get(line.id, 0)

    def to_ship(self, line):
        if self.shipped_at or self.is_cancelled:
            return 0
        taken_off = sum(refund.taken_off.get(line.id, 0) for refund in self.refunds)
        return line.quantity - taken_off - self.removed.get(line.id, 0)

    @property
    def shipping(self):
        return self.total - sum(line.price * line.quantity for line in self.lines)

    def tracking_numbers(self):
        return [f"1Z{self.number}{'X' * place}" for place in range(len(self.parcels))] if self.shipped_at else []


@dataclass
class Product:
    handle: str
    title: str
    price: str
    is_in_stock: bool = True
    is_public: bool = True
    sizes: tuple = ()
    tags: tuple = ()
    tax_class: str = ""
    updated_at: datetime = datetime(2026, 1, 1, tzinfo=UTC)
    id: int = field(default_factory=count().__next__)

    def variant(self, variant_id):
        """Its line's name and SKU."""
        size = self.sizes[variant_id % 100]
        return f"{self.title} - {size}", f"{self.handle}-{size}"

    def change(self, **changes):
        vars(self).update(changes, updated_at=datetime.now(UTC).replace(microsecond=0))


def demo_orders():
    rows = csv.DictReader((demo.FOLDER / "orders.csv").read_text().splitlines())
    for name, group in groupby(rows, lambda row: row["Name"]):
        lines, number = list(group), int(name[1:])
        first, refunded = lines[0], Decimal(lines[0]["Refunded Amount"])
        yield Order(
            number,
            first["Email"],
            Decimal(first["Total"]),
            first["Financial Status"] != "pending",
            _moment(first["Fulfilled at"]),
            bool(first["Cancelled at"]),
            [_line(number * 10 + place, row) for place, row in enumerate(lines)],
            [Refund(refunded)] if refunded else [],
            _moment(first["Created at"]),
        )


def _moment(text):
    return datetime.strptime(text, "%Y-%m-%d %H:%M:%S %z") if text else None


def _line(line_id, row):
    name, sku, quantity, price = (row[f"Lineitem {part}"] for part in ("name", "sku", "quantity", "price"))
    return Line(line_id, name, sku, int(quantity), Decimal(price))


class Store(Loopback):
    """A subclass says which requests write, how it throttles, and how it answers."""

    def __init__(self):
        self._lock = threading.Lock()
        self.reset()

    def reset(self):
        self.orders = {order.number: order for order in demo_orders()}
        self.products, self.writes, self.requests = [], [], 0
        self.page_size = 2
        self.faults, self.write_faults = [], []
        """For the next requests, and for the next writes. None lets one through."""
        self.is_down = self.pays_slowly = self.fails_to_pay = self.is_refusing = False
        self.on_write = lambda is_done: None

    def handle(self, path, headers, body):
        self.requests += 1
        fault = DOWN if self.is_down else self.faults.pop(0) if self.faults else None
        if fault == HANG:
            time.sleep(1)
        if fault:
            return self.throttled() if fault == THROTTLE else (503, b"<h1>Back soon</h1>")
        if not self.is_write(path, body):
            return self.answer(path, headers, body)
        fault = self.write_faults.pop(0) if self.write_faults else None
        if fault == THROTTLE:
            return self.throttled()
        if fault == LOST or self.on_write(is_done=False) == LOST:
            return None
        with self._lock:
            self.is_refusing = fault == REFUSE
            response = self.answer(path, headers, body)
        self.on_write(is_done=True)
        return {DROP: None, CRASH: (502, b"<h1>Bad gateway</h1>")}.get(fault, response)

    def refund(self, order, amount, note, items):
        """Like a real store, it pays whatever it is asked to while anything is left."""
        if self.is_refusing or amount > order.total - order.refunded:
            return None
        order.refunds.append(refund := Refund(amount, note, items, self.pays_slowly, self.fails_to_pay))
        moves_money = order.gateway == "card" and not self.fails_to_pay
        self.writes.append(("refund" if moves_money else "record", order.number, amount, note))
        return refund

    def by_id(self, order_id):
        return next((order for order in self.orders.values() if order.id == int(order_id)), None)

    def product(self, product_id):
        return next(product for product in self.products if product.id == int(product_id))

    def changed_after(self, moment):
        since = moment and datetime.fromisoformat(moment).replace(tzinfo=UTC)
        return [product for product in self.products if not since or product.updated_at > since]
