"""What an action may ask of a store."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Protocol

from models.approvals import Kind
from models.knowledge import Stock

MOST_ORDERS = 250
"""Of one shopper's. An older one is still found by its number."""


class StoreDown(Exception):
    """The store could not be asked. It has changed nothing."""


class StoreRefused(Exception):
    """The store has said no to a change."""


class OutcomeUnknown(Exception):
    """A change was sent, and no answer came back."""


class Progress(StrEnum):
    AWAITING_PAYMENT = "awaiting_payment"
    UNPAID = "unpaid"
    """Its payment failed, expired or was voided, and it is still open."""
    PREPARING = "preparing"
    PARTLY_SHIPPED = "partly_shipped"
    SHIPPED = "shipped"
    CANCELLED = "cancelled"
    REFUNDED = "refunded"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Line:
    id: str
    name: str
    sku: str
    quantity: int
    """How many have not been refunded."""
    price: Decimal
    """What was paid for one, with its tax."""
    tags: tuple[str, ...] = ()
    refunded: int = 0
    unshipped: int = 0
    tax: Decimal = Decimal(0)
    """The part of `price` that was added at checkout."""


class Transit(StrEnum):
    SHIPPED = "shipped"
    """The store knows no more than that."""
    LABELLED = "labelled"
    IN_TRANSIT = "in_transit"
    DELAYED = "delayed"
    OUT_FOR_DELIVERY = "out_for_delivery"
    ATTEMPTED = "attempted"
    FAILED = "failed"
    READY_FOR_PICKUP = "ready_for_pickup"
    DELIVERED = "delivered"


@dataclass(frozen=True)
class Parcel:
    transit: Transit
    shipped_at: datetime
    expected_at: datetime | None = None
    delivered_at: datetime | None = None
    carrier: str = ""
    number: str = ""
    link: str = ""

    @property
    def tracking(self) -> str:
        if not (self.number or self.link):
            return ""
        return " ".join(filter(None, [self.carrier, self.number, self.link]))


@dataclass(frozen=True)
class Address:
    street: str
    unit: str
    city: str
    region: str
    postcode: str
    country: str
    """Two letters."""

    def is_like(self, other: "Address | None") -> bool:
        """Stores tidy what they are given."""
        return other is not None and all(
            order_number(getattr(self, part)) == order_number(getattr(other, part))
            for part in ("street", "unit", "postcode")
        )

    def __str__(self) -> str:
        return ", ".join(filter(None, vars(self).values()))


@dataclass(frozen=True)
class StoreOrder:
    name: str
    email: str
    progress: Progress
    shipped_at: datetime | None
    known_at: datetime
    """When the store last said so."""
    id: str = ""
    customer: str | None = None
    """The id of its account: empty for a guest, and None where the store knows no accounts."""
    currency: str = "USD"
    paid: Decimal = Decimal(0)
    refunded: Decimal = Decimal(0)
    """By anyone, through Candor or not."""
    lines: tuple[Line, ...] = ()
    delivered_at: datetime | None = None
    """When the last of its parcels was."""
    tracking: tuple[str, ...] = ()
    address: Address | None = None
    recipient: dict[str, str] = field(default_factory=dict)
    """The rest of the delivery address, in the store's own terms."""
    placed_at: datetime | None = None
    parcels: tuple[Parcel, ...] = ()
    first_name: str = ""
    is_with_warehouse: bool = False
    """It is being packed, so a change in the store may come too late."""
    manual_payment: str = ""
    """How it was paid, if the store cannot send money back that way: a bank transfer, or cash."""

    @property
    def refundable(self) -> Decimal:
        return max(self.paid - self.refunded, Decimal(0))


@dataclass(frozen=True)
class NewItem:
    """A variant that takes a line's place, or that there is to be more of."""

    name: str
    sku: str
    product: str
    """Its handle."""
    options: dict[str, str]
    quantity: int
    price: Decimal | None
    """Of one, in the catalogue. None if that is not known in the order's currency."""
    discount: Decimal = Decimal(0)
    """On each. A version at the same price keeps the discount of the one that it replaces."""


@dataclass(frozen=True)
class Change:
    key: str
    kind: Kind
    order: StoreOrder
    items: dict[str, int]
    """Quantities by line id."""
    amount: Decimal | None = None
    address: Address | None = None
    reason: str = ""
    is_partial: bool = False
    """The amount is only part of what the items cost, so they stay on the order."""
    fee: Decimal | None = None
    """What a return costs the shopper."""
    paid_already: Decimal = Decimal(0)
    """By the partial refund whose rest this is."""
    new_items: dict[str, NewItem] = field(default_factory=dict)
    """By the id of the line that each is for."""
    balance: Decimal | None = None
    """What the shopper owes for them. It is negative if the shop owes the shopper."""
    lines_before: dict[str, int] = field(default_factory=dict)
    """For an edit: every line's quantity, when the shopper confirmed it."""

    @property
    def is_edited(self) -> bool:
        """Whether the order shows this edit. No store keeps a mark for one."""
        now = {line.id: line.quantity for line in self.order.lines}
        are_off = all(now.get(line, 0) == had - self.items.get(line, 0) for line, had in self.lines_before.items())
        added = sum(quantity for line, quantity in now.items() if line not in self.lines_before)
        return are_off and added == sum(new.quantity for new in self.new_items.values())

    @property
    def once_edited(self) -> "Result":
        return Result.UNSETTLED if self.balance and self.order.paid else Result.DONE

    @property
    def mark(self) -> str:
        """Written into the store with the change, so that it can be found there."""
        return f"Candor {self.key}"


class Result(StrEnum):
    DONE = "done"
    UNDER_WAY = "under_way"
    BY_HAND = "by_hand"
    """The store cannot do it, or not all of it, so staff must."""
    UNSETTLED = "unsettled"
    """An order is edited, and staff must collect or pay back the difference."""


@dataclass(frozen=True)
class StoreVariant:
    sku: str
    options: dict[str, str]
    price: Decimal | None
    sale_price: Decimal | None
    currency: str
    stock: Stock


@dataclass(frozen=True)
class StoreProduct:
    handle: str
    title: str
    brand: str
    category: str
    tags: list[str]
    url: str
    image: str
    html: str
    variants: list[StoreVariant]
    is_public: bool
    id: str
    updated_at: datetime


@dataclass(frozen=True)
class StorePage:
    title: str
    url: str
    html: str


class Store(Protocol):
    """Any method may raise StoreDown."""

    name: str
    is_live: bool

    def check(self) -> str:
        """Ask for what the other methods need, and say how that went."""

    def find_order(self, number: str) -> StoreOrder | None: ...

    def orders_of(self, email: str) -> list[StoreOrder]:
        """Newest first. They may lack refunds, parcels and lines' prices, which `find_order` gives."""

    def apply(self, change: Change) -> Result:
        """Raises StoreRefused or OutcomeUnknown too."""

    def look_up(self, change: Change) -> Result | None:
        """What became of a change that may have been sent. None if the store shows no sign of it yet."""

    def may_repeat(self, change: Change) -> bool:
        """Whether sending it again is harmless, even if the first is still on its way."""

    def products(self, since: datetime | None = None) -> Iterator[StoreProduct]:
        """All of them, drafts too, or only those that have changed after `since`."""

    def product_count(self) -> int:
        """Of all that `products` would give. A deleted product shows only here."""

    def pages(self) -> list[StorePage]:
        """Its policies and published pages, as far as Candor may read them."""


def order_number(name: str) -> str:
    """An order's name without what shoppers add or drop when typing it: "#EN-1042" is "en1042"."""
    return re.sub(r"[\W_]", "", name).casefold()
