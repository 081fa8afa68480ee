"""Waiting that a clock cannot prolong by being set back."""

from datetime import datetime, timedelta

from sqlalchemy import BindParameter, ColumnElement, bindparam
from sqlalchemy.orm import QueryableAttribute

from models.base import Moment, now

SKEW = timedelta(seconds=30)
"""How far the clocks of two servers may differ."""


def has_come(moment: QueryableAttribute[datetime], *, longest_wait: timedelta) -> ColumnElement[bool]:
    """A moment that is further off than the longest wait was written before the clock was set back."""
    return (moment <= _from_now(timedelta())) | (moment > _from_now(longest_wait + SKEW))


def _from_now(span: timedelta) -> BindParameter[datetime]:
    """The clock is read each time that the statement runs, so a statement that is polled need be built only once."""
    return bindparam(None, callable_=lambda: now() + span, type_=Moment)
