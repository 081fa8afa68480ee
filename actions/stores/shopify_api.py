"""Shopify's Admin GraphQL API: tokens, throttling and errors."""

import logging
import re
import threading
import time
from functools import cache
from pathlib import Path
from typing import Any

import httpx

from actions.deadlines import FRESH_CONNECTIONS
from actions.stores import OutcomeUnknown, StoreDown, StoreRefused
from actions.stores.calling import TRIES, Response, Unauthorised, call, pause

log = logging.getLogger(__name__)

VERSION = "2026-10"
Json = dict[str, Any]


class NotGranted(Unauthorised):
    pass


class Api:
    def __init__(self, url: str, token: str | None, app: tuple[str, str] | None) -> None:
        """Give a permanent `token`, or an `app`'s client id and secret, which are traded for one that lasts a day."""
        self._client, self._app = httpx.Client(base_url=url, limits=FRESH_CONNECTIONS), app
        self._token, self._expires, self._lock = token or "", 0.0, threading.Lock()
        self.other_version = ""
        """Once a version has ended, Shopify answers with a newer one, and only a header says so."""

    def query(self, name: str, **variables: object) -> Json:
        return self._send(name, variables, writes=False)

    def mutate(self, name: str, **variables: object) -> Json:
        payload: Json | None = next(iter(self._send(name, variables, writes=True).values()))
        if payload is None:
            raise OutcomeUnknown("Shopify's answer was empty")
        if payload["userErrors"]:
            raise StoreRefused("; ".join(error["message"] for error in payload["userErrors"]))
        return payload

    def _send(self, name: str, variables: Json, *, writes: bool) -> Json:
        request = {"query": operation(name), "operationName": name, "variables": variables}
        for _ in range(TRIES):
            answer = self._post(request, writes=writes)
            self._note_version(answer.headers.get("X-Shopify-API-Version", VERSION))
            errors = answer.body.get("errors") or []
            codes = {error.get("extensions", {}).get("code") for error in errors if isinstance(error, dict)}
            if "THROTTLED" in codes:
                cost = answer.body["extensions"]["cost"]
                bucket = cost["throttleStatus"]
                pause((cost["requestedQueryCost"] - bucket["currentlyAvailable"]) / bucket["restoreRate"])
            elif "ACCESS_DENIED" in codes:
                raise NotGranted(f"The Shopify app lacks a scope: {str(errors)[:200]}")
            elif errors or not answer.body.get("data"):
                # Half an answer must never be read as "no such order".
                may_have_run = writes and not 400 <= answer.status < 500
                cause = f"Shopify answered HTTP {answer.status}: {str(errors)[:200]}"
                raise OutcomeUnknown(cause) if may_have_run else StoreDown(cause)
            else:
                return dict(answer.body["data"])
        raise StoreDown("The store is throttling Candor")

    def _note_version(self, version: str) -> None:
        if version not in (VERSION, self.other_version):
            self.other_version = version
            log.error("Shopify answers with version %s of its API, not %s. Upgrade Candor.", version, VERSION)

    def _post(self, request: Json, *, writes: bool) -> Response:
        def post() -> Response:
            headers = {"X-Shopify-Access-Token": self._access_token()}
            path = f"/admin/api/{VERSION}/graphql.json"
            return call(self._client, "POST", path, writes=writes, json=request, headers=headers)

        try:
            return post()
        except Unauthorised:
            if not self._app:
                raise
            self._expires = 0  # It was revoked early.
            return post()

    def _access_token(self) -> str:
        with self._lock:
            if self._app and time.time() > self._expires:
                form = {"grant_type": "client_credentials", "client_id": self._app[0], "client_secret": self._app[1]}
                answer = call(self._client, "POST", "/admin/oauth/access_token", data=form)
                if "access_token" not in answer.body:
                    raise Unauthorised(f"Shopify gave no token for that client id and secret (HTTP {answer.status})")
                self._token, self._expires = answer.body["access_token"], time.time() + answer.body["expires_in"] * 0.9
            return self._token


@cache
def operation(name: str) -> str:
    text = Path(__file__).with_name("shopify.graphql").read_text()
    parts = {found[1]: found[0] for found in re.finditer(r"^\w+ (\w+).*?^}", text, re.M | re.S)}
    return "\n".join(parts[each] for each in dict.fromkeys([name, *re.findall(r"\.\.\.(\w+)", parts[name])]))


def next_cursor(page: Json) -> str | None:
    return page["pageInfo"]["endCursor"] if page["pageInfo"]["hasNextPage"] else None
