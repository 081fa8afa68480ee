"""Who is asking: their role, and the check that a form came from our own page."""

import hmac
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from starlette.datastructures import FormData

from bot.conversations.tokens import hashed
from bot.core import intents
from bot.core.profile import load_profile
from bot.desk import staff
from bot.web.admin import menu, once
from bot.web.pages import render
from bot.web.site import Site, ThisSite
from models.people import Agent

COOKIE = "candor_session"
WRITTEN_AT_LENGTH = ("question", "text", "typed", "reason")
LARGEST_KEPT = 200_000
"""In bytes. A stranger's larger form is not read at all."""


class Denied(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class SignedOut(Denied):
    def __init__(self, page: str, typed: list[str]) -> None:
        """`page` is where signing in leads back to, and `typed` is what a form would otherwise have lost."""
        super().__init__(401, "Sign in to continue.")
        self.page, self.typed = page, typed


@dataclass(frozen=True)
class FormToken:
    secret: str
    """It shows that a form came from our own page."""
    form_id: str = field(default_factory=lambda: secrets.token_hex(8))
    """It is new for each page, and so shows that a form is being sent again."""

    @property
    def fields(self) -> Markup:
        hidden = Markup('<input type="hidden" name="{}" value="{}">')
        return hidden.format("form_token", self.secret) + hidden.format("form_id", self.form_id)


@dataclass(frozen=True)
class Visit:
    site: Site
    agent: Agent
    form_token: str

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        with self.site.db.read() as session:
            profile, own_labels = load_profile(session), intents.own_labels(session)
        return render(
            f"admin/{template}.html",
            status,
            me=self.agent,
            form_token=FormToken(self.form_token),
            profile=profile,
            own_labels=own_labels,
            menu=menu.of(self.agent),
            **values,
        )


def see(path: str) -> Response:
    return RedirectResponse(f"/admin{path}", 303)


async def _as_agent(request: Request, site: ThisSite) -> AsyncIterator[Visit]:
    try:
        yield await _admitted(request, site)
    finally:
        await request.close()  # A refused form may have left an uploaded file open.


async def _admitted(request: Request, site: Site) -> Visit:
    token = request.cookies.get(COOKIE, "")
    agent = await run_in_threadpool(signed_in, site, token, is_sending_a_form=request.method == "POST")
    if agent is None:
        raise await _signed_out(request)
    form_token = hashed(f"form {token}")
    if request.method == "POST":
        sent = str((await request.form()).get("form_token", ""))
        if not hmac.compare_digest(sent.encode(), form_token.encode()):
            raise Denied(403, "That form is out of date. Go back, reload the page and try again.")
        await once.claim(request, site.db)
    return Visit(site, agent, form_token)


async def _signed_out(request: Request) -> SignedOut:
    if request.method != "POST":
        return SignedOut(request.url.path, [])
    size = request.headers.get("Content-Length", "")
    form = await request.form() if size.isdecimal() and int(size) <= LARGEST_KEPT else FormData()
    typed = [text for name in WRITTEN_AT_LENGTH if isinstance(text := form.get(name), str) and text]
    return SignedOut(urlsplit(request.headers.get("Referer", "")).path, typed)


AsAgent = Annotated[Visit, Depends(_as_agent)]


async def _as_manager(request: Request, visit: AsAgent) -> Visit:
    if not visit.agent.is_manager:
        if request.url.path == "/admin":
            raise HTTPException(303, headers={"Location": "/admin/inbox"})
        raise Denied(403, "Only managers can open this page.")
    return visit


AsManager = Annotated[Visit, Depends(_as_manager)]


def signed_in(site: Site, token: str, *, is_sending_a_form: bool = False) -> Agent | None:
    with site.db.read() as session:
        agent = staff.signed_in(session, token)
        link_hash = staff.link_to_spend(session, token, is_sending_a_form=is_sending_a_form)
    if link_hash:
        with site.db.write() as session:
            staff.spend_link(session, link_hash, token)
    return agent
