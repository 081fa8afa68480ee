"""WooCommerce's REST API: credentials, paging and errors."""

from collections.abc import Generator, Iterator
from functools import partial
from itertools import count
from typing import Any

import httpx

from actions.deadlines import FRESH_CONNECTIONS
from actions.stores import OutcomeUnknown, StoreDown, StoreRefused
from actions.stores.calling import Response, Unauthorised, call, persistently

Json = dict[str, Any]

PAGE = 100
REFUSED = "woocommerce_rest_cannot_create_order_refund"
"""It comes as HTTP 500."""
STRIPPED = (
    "If the keys are right, the host may strip the Authorization header. Ask it to pass that on, or set "
    "CANDOR_WOOCOMMERCE_KEYS_IN_URL=true, which puts the keys in the host's logs"
)


class KeysInTheAddress(httpx.Auth):
    def __init__(self, key: str, secret: str) -> None:
        self._query = {"consumer_key": key, "consumer_secret": secret}

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        request.url = request.url.copy_merge_params(self._query)
        yield request


class WooCommerceApi:
    def __init__(self, url: str, key: str, secret: str, *, keys_in_url: bool) -> None:
        self.root = f"{url.rstrip('/')}/wp-json"
        auth = KeysInTheAddress(key, secret) if keys_in_url else httpx.BasicAuth(key, secret)
        self._client = httpx.Client(base_url=f"{self.root}/wc/v3", auth=auth, limits=FRESH_CONNECTIONS)

    def ask(self, path: str, **query: object) -> Response:
        """Whatever its status."""
        try:
            return call(self._client, "GET", path, params=query)
        except Unauthorised as refusal:
            raise Unauthorised(f"{refusal}. {STRIPPED}") from refusal

    def get(self, path: str, **query: object) -> Response:
        return checked(self.ask(path, **query))

    def all(self, path: str, *, is_patient: bool = False, **query: object) -> Iterator[Json]:
        for page in count(1):
            fetch = partial(self.get, path, per_page=PAGE, page=page, **query)
            answer = persistently(fetch) if is_patient else fetch()
            yield from answer.body
            if page >= int(answer.headers.get("X-WP-TotalPages", 1)):
                return

    def write(self, method: str, path: str, body: Json) -> Json:
        answer = call(self._client, method, path, writes=True, json=body)
        if 400 <= answer.status < 500 or answer.body.get("code") == REFUSED:
            raise StoreRefused(str(answer.body.get("message", f"HTTP {answer.status}"))[:300])
        if answer.status >= 500:
            raise OutcomeUnknown(f"WooCommerce answered HTTP {answer.status}")
        return dict(answer.body)


def checked(answer: Response) -> Response:
    if answer.status != 200:
        raise StoreDown(f"WooCommerce answered HTTP {answer.status}: {str(answer.body)[:200]}")
    return answer
