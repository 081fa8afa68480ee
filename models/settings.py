from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base


class Setting(Base):
    """A named group of the settings that a manager edits."""

    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[dict[str, Any]]
