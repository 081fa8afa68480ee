"""Shoppers who want one mail when a product is back in stock."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, now


class StockAlert(Base):
    """It is deleted when its mail is queued."""

    __tablename__ = "stock_alerts"

    email: Mapped[str] = mapped_column(primary_key=True)
    """In lower case. The shopper has shown that it is theirs."""
    product: Mapped[str] = mapped_column(primary_key=True, index=True)
    """Its handle."""
    versions: Mapped[list[str]]
    """The labels of the variants that will do."""
    generation: Mapped[int] = mapped_column(default=0)
    """The import in which they were last seen to be sold out."""
    created_at: Mapped[datetime] = mapped_column(default=now)
