"""The tables. Importing this package registers all of them."""

from models import (
    approvals,
    conversations,
    gaps,
    handoffs,
    knowledge,
    lessons,
    letters,
    orders,
    people,
    recalls,
    rehearsals,
    settings,
    stock_alerts,
    tags,
    trust,
)
from models.base import Base

__all__ = [
    "Base",
    "approvals",
    "conversations",
    "gaps",
    "handoffs",
    "knowledge",
    "lessons",
    "letters",
    "orders",
    "people",
    "recalls",
    "rehearsals",
    "settings",
    "stock_alerts",
    "tags",
    "trust",
]
