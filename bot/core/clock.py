"""Waiting that a clock cannot prolong by being set back."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlalchemy.orm import QueryableAttribute

from models.base import now

SKEW = timedelta(seconds=30)
"""How far the clocks of two servers may differ."""


def has_come(moment: QueryableAttribute[datetime], *, longest_wait: timedelta) -> ColumnElement[bool]:
    """A moment that is further off than the longest wait was written before the clock was set back."""
    return (moment <= now()) | (moment > now() + longest_wait + SKEW)
