"""What a turn's model calls cost and how they went, wherever in the turn they are made."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class Meter:
    charges: list[float] = field(default_factory=list)
    """In US dollars, for each call that was answered."""
    outage: str | None = None
    """The kind of error, if a call got no answer."""


_current: ContextVar[Meter] = ContextVar("meter")


@contextmanager
def metering() -> Iterator[Meter]:
    token = _current.set(meter := Meter())
    try:
        yield meter
    finally:
        _current.reset(token)


def current() -> Meter:
    return _current.get(Meter())
