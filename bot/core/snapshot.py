"""Within one turn, the shop's settings and knowledge are read once. That is quicker, and they cannot change midway."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

Owner = TypeVar("Owner")
T = TypeVar("T")

_read: ContextVar[dict[object, Any]] = ContextVar("snapshot")


@contextmanager
def snapshot() -> Iterator[None]:
    token = _read.set({})
    try:
        yield
    finally:
        _read.reset(token)


def once_a_turn(method: Callable[[Owner], T]) -> Callable[[Owner], T]:
    """Outside a snapshot, the method runs every time."""

    @wraps(method)
    def read(owner: Owner) -> T:
        known = _read.get({})
        if (method, owner) not in known:
            known[method, owner] = method(owner)
        found: T = known[method, owner]
        return found

    return read
