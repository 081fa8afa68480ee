"""What the shop has imported. Every row belongs to one generation of one document."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, LargeBinary, false, select
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from models.base import Base, now


class Generation(Base):
    """One import of a file or address. It is written unseen, and one update makes it the live one."""

    __tablename__ = "generations"
    # Indexes are cached by generation id, so SQLite must never hand out a deleted id again.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    document: Mapped[str] = mapped_column(index=True)
    format: Mapped[str]
    live: Mapped[bool] = mapped_column(default=False)
    fingerprints: Mapped[dict[str, str]] = mapped_column(default=dict)
    """A digest of each product, page and order, from which the next import learns what changed."""
    fresh_until: Mapped[datetime | None]
    """For a catalogue that a store keeps in step: when its prices and stock go stale without another sync."""
    report: Mapped[dict[str, Any] | None]
    currency: Mapped[str] = mapped_column(default="", server_default="")
    """The shop's, if its website declares it."""
    created_at: Mapped[datetime] = mapped_column(default=now)


class WebSource(Base):
    """An imported address, which is fetched again on a schedule."""

    __tablename__ = "web_sources"

    address: Mapped[str] = mapped_column(primary_key=True)
    decimal: Mapped[str | None]
    public_only: Mapped[bool]
    """It was given in /admin, so it may never lead to a private network."""
    includes: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """The sections of a storefront that are read only when asked for."""
    tried_at: Mapped[datetime]
    fresh_at: Mapped[datetime]
    error: Mapped[str | None]
    """Why the last try failed, if it did."""


class Stock(StrEnum):
    IN_STOCK = "in_stock"
    SOLD_OUT = "sold_out"
    BACKORDER = "backorder"
    UNKNOWN = "unknown"


class Variant(Base):
    __tablename__ = "variants"

    id: Mapped[int] = mapped_column(primary_key=True)
    product_id: Mapped[int] = mapped_column(ForeignKey("products.id", ondelete="CASCADE"), index=True)
    sku: Mapped[str]
    options: Mapped[dict[str, str]]
    price: Mapped[Decimal | None]
    """The regular price."""
    sale_price: Mapped[Decimal | None]
    sale_starts: Mapped[datetime | None]
    sale_ends: Mapped[datetime | None]
    currency: Mapped[str | None]
    """None means the shop's own currency."""
    stock: Mapped[Stock]
    quantity: Mapped[int | None]


class Product(Base):
    __tablename__ = "products"

    id: Mapped[int] = mapped_column(primary_key=True)
    generation_id: Mapped[int] = mapped_column(ForeignKey("generations.id", ondelete="CASCADE"), index=True)
    handle: Mapped[str] = mapped_column(index=True)
    title: Mapped[str]
    brand: Mapped[str]
    category: Mapped[str]
    tags: Mapped[list[str]]
    attributes: Mapped[dict[str, str]]
    extras: Mapped[dict[str, str]] = mapped_column(default=dict, server_default="{}")
    """Fields that are quoted only while the manager has them ticked."""
    url: Mapped[str]
    image: Mapped[str]

    variants: Mapped[list[Variant]] = relationship(lazy="selectin", order_by=Variant.id, passive_deletes=True)
    fresh_until: Mapped[datetime | None] = column_property(
        select(Generation.fresh_until)
        .where(Generation.id == generation_id)
        .correlate_except(Generation)
        .scalar_subquery()
    )

    @property
    def is_stale(self) -> bool:
        return self.fresh_until is not None and self.fresh_until < now()


class Passage(Base):
    """A sentence, list item or table row that can be quoted by itself."""

    __tablename__ = "passages"

    id: Mapped[int] = mapped_column(primary_key=True)
    generation_id: Mapped[int] = mapped_column(ForeignKey("generations.id", ondelete="CASCADE"), index=True)
    product: Mapped[str | None] = mapped_column(index=True)
    """The handle of the product that it describes; None for a page."""
    title: Mapped[str]
    url: Mapped[str]
    heading: Mapped[str]
    text: Mapped[str]
    cells: Mapped[list[list[str]]] = mapped_column(JSON, default=list, server_default="[]")
    """Of a table's row: each column's name, with its value."""
    links: Mapped[list[list[str]]] = mapped_column(JSON, default=list, server_default="[]")
    """Each link's words, with its address."""


class Embedding(Base):
    """A text's vector. It outlives generations, so that unchanged text is never embedded twice."""

    __tablename__ = "embeddings"

    model: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(primary_key=True)
    vector: Mapped[bytes] = mapped_column(LargeBinary)


class Upload(Base):
    """A file or address given in /admin, which a worker imports."""

    __tablename__ = "uploads"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    data: Mapped[bytes | None] = mapped_column(LargeBinary, deferred=True)
    """None for an address. After the import it is kept, for a day, only if the manager may have more to say."""
    batch: Mapped[int | None]
    """Files that wait together for the manager's answer share this."""
    is_unmapped: Mapped[bool] = mapped_column(default=False, server_default=false())
    """The manager may say what its columns hold, and have it imported again."""
    is_unconfirmed: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It waits for the manager to say that it is meant."""
    includes: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """The sections of a storefront that are read only when asked for."""
    decimal: Mapped[str | None]
    dry_run: Mapped[bool]
    progress: Mapped[float] = mapped_column(default=0.0)
    report: Mapped[dict[str, Any] | None]
    error: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    finished_at: Mapped[datetime | None]
