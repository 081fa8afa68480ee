"""What a turn's model calls cost and how they went, wherever in the turn they are made."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Protocol


class OverALimit(Exception):
    pass


class Payer(Protocol):
    def reserve(self, dollars: float) -> None:
        """Raises OverALimit if the call may not be made."""

    def settle(self, reserved: float, cost: float) -> None: ...


@dataclass
class Meter:
    purse: Payer | None = None
    charges: list[float] = field(default_factory=list)
    """In US dollars, for each call that was answered or that timed out."""
    outage: str | None = None
    """What went wrong, if a call got no answer."""
    complaint: str | None = None
    """What the provider said, if it turned one request down."""
    retry_after: float | None = None
    """The seconds for which the provider has asked to be left alone."""
    refusal: str | None = None
    """The limit for which a call was not made."""

    @contextmanager
    def paying(self, estimate: float) -> Iterator[list[float]]:
        """Around one call, which adds its cost to the list."""
        purse = self.purse if estimate else None
        bill: list[float] = []
        if purse:
            purse.reserve(estimate)
        try:
            yield bill
        finally:
            self.charges += bill
            if purse:
                purse.settle(estimate, sum(bill))


_current: ContextVar[Meter] = ContextVar("meter")


@contextmanager
def metering(purse: Payer | None = None) -> Iterator[Meter]:
    token = _current.set(meter := Meter(purse))
    try:
        yield meter
    finally:
        _current.reset(token)


def current() -> Meter:
    return _current.get(Meter())
