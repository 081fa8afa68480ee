"""A person in a browser gets a page where the framework would send JSON or bare text."""

from pathlib import PurePosixPath
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import Headers
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.web import admin

WORDS = {
    404: "There is no page at this address.",
    413: "That is too large to send. An import takes 100 MB at a time, and a file for a shopper 5 MB.",
    500: "Something went wrong here. The server's log says what.",
}
OTHERWISE = "That request could not be read."
FOR_PROGRAMS = ("/v1/", "/healthz", "/readyz", "/metrics")


class WithErrorPages(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        # A crash and the limit on a body's size are answered outside all that `add_middleware` can reach.
        return _Replacing(super().build_middleware_stack(), self)


class _Replacing:
    def __init__(self, inner: ASGIApp, app: FastAPI) -> None:
        self._inner, self._app = inner, app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_replaced, asked = False, dict(scope)

        async def sending(message: Message) -> None:
            nonlocal is_replaced
            if message["type"] == "http.response.start" and _is_a_bare_error(message):
                is_replaced = True
                await self._page(asked, message["status"])(scope, receive, send)
            elif not is_replaced:
                await send(message)

        await self._inner(scope, receive, sending if _is_for_a_person(scope) else send)

    def _page(self, scope: Scope, status: int) -> Response:
        if status == 405 and scope["method"] == "GET":  # A refused form left its own address in the browser.
            above = (str(path) for path in PurePosixPath(scope["path"]).parents)
            if page := next((path for path in above if self._has_a_page({**scope, "path": path})), None):
                return RedirectResponse(quote(page), 303)
        return admin.refusal(Request(scope), status, WORDS.get(status, OTHERWISE))

    def _has_a_page(self, scope: Scope) -> bool:
        return any(route.matches(scope)[0] is Match.FULL for route in self._app.routes)


def _is_for_a_person(scope: Scope) -> bool:
    if scope["type"] != "http" or scope["path"].startswith(FOR_PROGRAMS):
        return False
    return bool(scope["path"].startswith("/admin")) or "text/html" in Headers(scope=scope).get("Accept", "")


def _is_a_bare_error(start: Message) -> bool:
    return bool(start["status"] >= 400) and "html" not in Headers(raw=start["headers"]).get("Content-Type", "")
