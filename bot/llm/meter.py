"""What a turn's model calls cost, wherever in the turn they are made."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_charges: ContextVar[list[float]] = ContextVar("charges")


@contextmanager
def metering() -> Iterator[list[float]]:
    """A list that gets the price of each call, in US dollars."""
    charges: list[float] = []
    token = _charges.set(charges)
    try:
        yield charges
    finally:
        _charges.reset(token)


def charge(dollars: float) -> None:
    _charges.get([]).append(dollars)
