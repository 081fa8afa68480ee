import math
import threading
import time


class Spent(Exception):
    """There is no time, or no call, left."""


class Allowance:
    """The time and the model calls that one question may take. The first call is always made."""

    def __init__(self, seconds: float, calls: int) -> None:
        self.calls_made = 0
        self._most_calls, self._deadline = calls, time.monotonic() + seconds
        self._lock = threading.Lock()

    def spend(self) -> float:
        """Count a call, and return the seconds that it may take."""
        with self._lock:
            seconds = self._deadline - time.monotonic() if self.calls_made else math.inf
            if seconds <= 0 or self.calls_made >= self._most_calls:
                raise Spent
            self.calls_made += 1
            return seconds
