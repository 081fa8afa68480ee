import logging
import threading
from collections.abc import Callable
from typing import Self

log = logging.getLogger(__name__)

REST = 0.04
"""Seconds after each round. A busy server wakes some loops on every write, and one round then serves several."""


class Loop:
    """A thread that does some work at once when woken, and every so often in case a waking was missed."""

    def __init__(self, name: str, work: Callable[[], None], every: float, *, at_once: bool = True) -> None:
        self._work, self._every, self._at_once = work, every, at_once
        self._woken, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def wake(self) -> None:
        self._woken.set()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._woken.set()
        self._thread.join(timeout=5)

    def _run(self) -> None:
        if not self._at_once:
            self._woken.wait(self._every)
        while not self._stopping.is_set():
            self._woken.clear()
            try:
                self._work()
            except Exception as error:
                log.warning("The %s failed and will try again: %s", self._thread.name, error)
                self._stopping.wait(1)
            self._stopping.wait(REST)
            self._woken.wait(self._every)
