"""A turn's replies from the model, kept so that a later turn with the very same requests need not call it."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass
class Recording:
    earlier: Mapping[str, Any] = field(default_factory=dict)
    """An earlier turn's replies, by the digest of each request."""
    replies: dict[str, Any] = field(default_factory=dict)
    has_called: bool = False

    @property
    def is_a_replay(self) -> bool:
        return bool(self.replies) and not self.has_called

    def reply_to(self, request: object, call: Callable[[], T]) -> T:
        key = hashlib.sha256(json.dumps(request).encode()).hexdigest()
        self.has_called |= key not in self.earlier
        reply: T = self.earlier[key] if key in self.earlier else call()
        self.replies[key] = reply
        return reply


_current: ContextVar[Recording] = ContextVar("recording")


@contextmanager
def recording(earlier: Mapping[str, Any]) -> Iterator[Recording]:
    token = _current.set(made := Recording(earlier))
    try:
        yield made
    finally:
        _current.reset(token)


def current() -> Recording:
    return _current.get(Recording())
