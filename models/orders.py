"""Orders imported from a file."""

from datetime import datetime
from decimal import Decimal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base


class ErasedAddress(Base):
    """So that importing an order file again does not bring it back."""

    __tablename__ = "erased_addresses"

    digest: Mapped[str] = mapped_column(primary_key=True)
    erased_at: Mapped[datetime]


class OrderLine(Base):
    __tablename__ = "order_lines"

    id: Mapped[int] = mapped_column(primary_key=True)
    order_id: Mapped[int] = mapped_column(ForeignKey("orders.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    sku: Mapped[str]
    quantity: Mapped[int]
    price: Mapped[Decimal | None]


class Order(Base):
    __tablename__ = "orders"

    id: Mapped[int] = mapped_column(primary_key=True)
    generation_id: Mapped[int] = mapped_column(ForeignKey("generations.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    """As the shopper sees it: "#1042"."""
    number: Mapped[str] = mapped_column(index=True)
    """The name's letters and digits alone, in lower case, for looking up."""
    email: Mapped[str]
    payment: Mapped[str]
    fulfilment: Mapped[str]
    currency: Mapped[str]
    total: Mapped[Decimal | None]
    refunded: Mapped[Decimal | None]
    placed_at: Mapped[datetime | None]
    shipped_at: Mapped[datetime | None]
    cancelled_at: Mapped[datetime | None]
    address: Mapped[dict[str, str]] = mapped_column(default=dict, server_default="{}")
    """Where it is delivered, if the file says."""

    lines: Mapped[list[OrderLine]] = relationship(order_by=OrderLine.id, passive_deletes=True)
