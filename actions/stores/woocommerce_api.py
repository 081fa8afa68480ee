"""WooCommerce's REST API: credentials, paging and errors."""

from collections.abc import Generator, Iterator
from functools import partial
from itertools import count
from typing import Any

import httpx

from actions.stores import OutcomeUnknown, StoreDown, StoreRefused
from actions.stores.calling import Answer, call, persistently

Json = dict[str, Any]

PAGE = 100
REFUSED = "woocommerce_rest_cannot_create_order_refund"
"""It comes as HTTP 500."""
KEY_WAS_SEEN = b"woocommerce_rest_authentication_error"


class Keys(httpx.BasicAuth):
    """Some hosts strip the Authorization header. Only there do the keys go in the address, which a host may log."""

    def __init__(self, key: str, secret: str) -> None:
        super().__init__(key, secret)
        self._query = {"consumer_key": key, "consumer_secret": secret}
        self.are_in_the_address = False

    def sync_auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        if not self.are_in_the_address:
            response = yield next(self.auth_flow(request))
            if response.status_code != 401 or KEY_WAS_SEEN in response.read():
                return
        request.url = request.url.copy_merge_params(self._query)
        response = yield request
        self.are_in_the_address = response.status_code != 401


class WooCommerceApi:
    def __init__(self, url: str, key: str, secret: str) -> None:
        self.keys, self.root = Keys(key, secret), f"{url.rstrip('/')}/wp-json"
        self._client = httpx.Client(base_url=f"{self.root}/wc/v3", auth=self.keys)

    def ask(self, path: str, **query: object) -> Answer:
        """Whatever its status."""
        return call(self._client, "GET", path, params=query)

    def get(self, path: str, **query: object) -> Answer:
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


def checked(answer: Answer) -> Answer:
    if answer.status != 200:
        raise StoreDown(f"WooCommerce answered HTTP {answer.status}: {str(answer.body)[:200]}")
    return answer
