from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now
from models.people import Agent


class Setting(Base):
    """A named group of the settings that a manager edits."""

    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[dict[str, Any]]


class Revision(Base):
    """How often a group of tables has changed. Caches go by this, because a clock can be set back."""

    __tablename__ = "revisions"

    name: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int]


class SettingChange(Base):
    """One saving of the shop's profile, with only the fields that it changed."""

    __tablename__ = "setting_changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    agent_id: Mapped[int | None] = mapped_column(ForeignKey("agents.id"))
    before: Mapped[dict[str, Any]]
    after: Mapped[dict[str, Any]]
    created_at: Mapped[datetime] = mapped_column(default=now)

    agent: Mapped[Agent | None] = relationship(lazy="joined")


class Spending(Base):
    """What hosted models have cost in a day, with an estimate for each call that is under way."""

    __tablename__ = "spending"

    day: Mapped[str] = mapped_column(primary_key=True)
    payer: Mapped[str] = mapped_column(primary_key=True)
    """The model, its fallback, or a visitor whose share it comes from."""
    dollars: Mapped[float]
    warning: Mapped[str]
    """What the manager was told, once it came near its limit."""
