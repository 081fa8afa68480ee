"""What a storefront fetches to show the widget."""

import json
import zlib
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from rjsmin import jsmin

from actions import addresses
from bot.conversations import files, transcript
from bot.core import logo
from bot.web.pages import render
from bot.web.site import ThisSite

router = APIRouter()

FOLDER = Path(__file__).parent / "widget"
LOADER = (FOLDER / "loader.js").read_text("utf-8")
SCRIPTS = {file.stem: jsmin(file.read_text("utf-8")) for file in FOLDER.glob("*.js")}
CACHED = {"Cache-Control": "max-age=300, stale-if-error=604800"}


@router.get("/widget.js", include_in_schema=False)
def loader(site: ThisSite) -> Response:
    """It carries what the launcher needs, so that a page that nobody chats on costs one request."""
    profile = site.shop.profile()
    look, words = profile.widget, profile.widget.words(profile.name)
    shop = {
        **look.model_dump(include={"colour", "position", "theme"}),
        "ink": look.ink,
        "contact": profile.contact_email,
        "words": {name: words[name] for name in ("launcher", "offline", "contact")},
    }
    return Response(LOADER.replace("/* shop */", json.dumps(shop)), media_type="text/javascript", headers=CACHED)


@router.get("/widget/{name}.js", include_in_schema=False)
def script(name: str, request: Request) -> Response:
    """Browsers ask each time, or an upgrade could leave one with half of each version."""
    if name not in SCRIPTS:
        raise HTTPException(404, "There is no such script.")
    headers = {"Cache-Control": "no-cache", "ETag": f'"{zlib.crc32(SCRIPTS[name].encode()):x}"'}
    if request.headers.get("If-None-Match", "").removeprefix("W/") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(SCRIPTS[name], media_type="text/javascript", headers=headers)


@router.get("/v1/widget")
def widget_settings(site: ThisSite) -> dict[str, Any]:
    profile = site.shop.profile()
    with site.db.read() as session:
        has_logo = logo.load(session) is not None
    return {
        "shop": profile.name,
        "longest_message": transcript.LONGEST_MESSAGE,
        "largest_file": files.LARGEST_FILE,
        "can_mail": site.settings.can_mail,
        "has_logo": has_logo,
        "words": profile.widget.words(profile.name),
    }


@router.get("/v1/widget/starters")
def starters(site: ThisSite) -> list[str]:
    """Questions to offer before the shopper has written."""
    return site.starters.questions()


@router.get("/v1/widget/logo", response_class=Response)
def shops_logo(site: ThisSite) -> Response:
    with site.db.read() as session:
        if not (picture := logo.load(session)):
            raise HTTPException(404, "The shop has set no logo.")
    return Response(picture, media_type="image/png", headers={"Cache-Control": "no-cache"})


@router.get("/v1/countries")
def countries() -> dict[str, str]:
    """Each country's name, by its code."""
    return {code: country.name for code, country in addresses.countries().items()}


@router.get("/v1/countries/{code}")
def address_fields(code: str) -> list[addresses.Field]:
    """The address form's fields in one country."""
    if not (country := addresses.countries().get(code.upper())):
        raise HTTPException(404, "There is no such country.")
    return list(country.fields)


@router.get("/chat", include_in_schema=False)
def chat_page(site: ThisSite) -> Response:
    """Where a mail's link leads. The token is in the fragment, which no server or proxy ever logs."""
    return render("chat.html", shop=site.shop.profile().name)
