"""Signing in, by a one-time link or a password, and out."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from bot.conversations import identities
from bot.desk import staff, visitors
from bot.web.admin.access import COOKIE, AsAgent, Denied, see, signed_in
from bot.web.admin.forms import Typed
from bot.web.site import Site, ThisSite

router = APIRouter()

PREVIEWER = re.compile(r"Slackbot|Discordbot|TelegramBot|WhatsApp/|externalhit|Preview")
"""Chat apps open a link as soon as it is pasted, and must not be signed in by it."""


@router.get("/sign-in")
def by_link(request: Request, site: ThisSite, token: str = "") -> Response:
    token = "" if PREVIEWER.search(request.headers.get("User-Agent", "")) else token
    with site.db.write() as session:
        session_token = staff.sign_in(session, token)
    if session_token:
        return _admit(request, site, session_token)
    if signed_in(site, request.cookies.get(COOKIE, "")):
        return see("")
    raise Denied(
        401, "That link has been used already, or is more than a day old." if token else "Sign in to continue."
    )


@router.post("/sign-in")
def by_password(
    request: Request,
    site: ThisSite,
    name: Typed = "",
    page: Typed = "",
    password: Annotated[str, Form(max_length=200)] = "",
) -> Response:
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise Denied(403, "Sign in from this site's own page.")
    with site.db.write() as session:
        visitor = visitors.visitor_at(session, request.client.host if request.client else "")
        subjects = {"account": name.strip(), "signing_in_from": visitor}
        if identities.is_spent(session, **subjects):
            raise Denied(429, "Too many tries. Wait an hour, or ask a manager for a sign-in link.")
        identities.count(session, subjects.items())  # Before the slow check, so that tries at once are counted too.
        agent = staff.by_name(session, name.strip())
    if not staff.has_password(agent, password) or not agent:
        raise Denied(401, "That name and password do not match.")
    with site.db.write() as session:
        identities.forgive(session, "account", name.strip())
        identities.forgive(session, "signing_in_from", visitor or "", most=1)  # A whole office may share an address.
        return _admit(request, site, staff.start_session(session, session.merge(agent)), page)


@router.post("/sign-out")
def sign_out(request: Request, visit: AsAgent) -> Response:
    with visit.site.db.write() as session:
        staff.sign_out(session, request.cookies[COOKIE])
    response = see("")
    response.delete_cookie(COOKIE, path="/admin")
    return response


def _admit(request: Request, site: Site, token: str, page: str = "") -> Response:
    back = page.removeprefix("/admin") if re.fullmatch(r"/admin(/[\w.-]+)*", page, re.A) else ""
    response, is_secure = see(back), (site.settings.public_url or request.url.scheme).startswith("https")
    life = int(staff.SESSION_LIFE.total_seconds())
    response.set_cookie(COOKIE, token, max_age=life, path="/admin", httponly=True, secure=is_secure)
    return response
