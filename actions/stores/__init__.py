"""What an action may ask of a store."""

import re
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol


class Progress(StrEnum):
    AWAITING_PAYMENT = "awaiting_payment"
    PREPARING = "preparing"
    PARTLY_SHIPPED = "partly_shipped"
    SHIPPED = "shipped"
    CANCELLED = "cancelled"
    REFUNDED = "refunded"


@dataclass(frozen=True)
class StoreOrder:
    name: str
    email: str
    progress: Progress
    shipped_at: datetime | None
    known_at: datetime
    """When the store last said so."""


class Store(Protocol):
    def find_order(self, number: str) -> StoreOrder | None: ...


def order_number(name: str) -> str:
    """An order's name without what shoppers add or drop when typing it: "#EN-1042" is "en1042"."""
    return re.sub(r"[\W_]", "", name).casefold()
