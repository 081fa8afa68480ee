"""HTTP to a store. The one thing that matters about a failure is whether a change may have happened."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx

from actions.deadlines import deadline
from actions.stores import OutcomeUnknown, StoreDown

READ_TIMEOUT, WRITE_TIMEOUT = 8.0, 30.0
TRIES = 4
LONGEST_PAUSE = 5.0
RETRY_AFTER = (1.0, 5.0, 20.0)
NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)

Found = TypeVar("Found")


class Unauthorised(StoreDown):
    pass


@dataclass(frozen=True)
class Response:
    status: int
    body: Any
    headers: httpx.Headers


def call(client: httpx.Client, method: str, path: str, *, writes: bool = False, **options: Any) -> Response:
    """An answer in JSON, after waiting out a little throttling."""
    lost, seconds = (OutcomeUnknown, WRITE_TIMEOUT) if writes else (StoreDown, READ_TIMEOUT)
    for _ in range(TRIES):
        try:
            with deadline(seconds) as timed:
                response = client.request(method, path, timeout=seconds, extensions=timed, **options)
        except NEVER_SENT as error:
            raise StoreDown(f"The store could not be reached: {error}") from error
        except httpx.HTTPError as error:
            raise lost(f"The store did not answer ({type(error).__name__})") from error
        if response.status_code == 429:
            asked = response.headers.get("Retry-After", "")
            pause(float(asked) if asked.replace(".", "", 1).isdigit() else 1)
            continue
        if response.status_code in (401, 403) or response.is_redirect:
            raise Unauthorised(f"The store turned away Candor's address or credentials (HTTP {response.status_code})")
        try:
            return Response(response.status_code, response.json(), response.headers)
        except ValueError as error:
            raise lost(f"The store answered HTTP {response.status_code}, and not in JSON") from error
    raise StoreDown("The store is throttling Candor")


def persistently(read: Callable[[], Found]) -> Found:
    """For a sync, which no shopper waits for. One timeout must not cost all that it has fetched."""
    for seconds in RETRY_AFTER:
        try:
            return read()
        except Unauthorised:
            raise
        except StoreDown:
            time.sleep(seconds)
    return read()


def pause(seconds: float) -> None:
    if seconds > LONGEST_PAUSE:
        raise StoreDown("The store is throttling Candor")
    time.sleep(max(seconds, 0))
