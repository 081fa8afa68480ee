"""A manager hands over or erases all that is kept about a shopper, or one conversation."""

import json

from fastapi import APIRouter, Response

from bot.core.errors import CandorError
from bot.core.text import is_address
from bot.privacy import erasures, shoppers_data
from bot.reports.holdings import holdings
from bot.web.admin.access import AsManager, see
from bot.web.admin.conversation import find
from bot.web.admin.forms import Searched, Typed
from bot.web.pages import attachment

router = APIRouter()


@router.get("/privacy")
def preview(visit: AsManager, email: Searched = "", erased: bool = False) -> Response:
    email = email.strip()
    with visit.site.db.read() as session:
        found = holdings(session, email) if is_address(email) else None
        return visit.page("privacy", email=email, found=found, is_erased=erased)


@router.get("/privacy.json")
def export_shopper(visit: AsManager, email: Searched = "") -> Response:
    with visit.site.db.read() as session:
        return _download("shopper", shoppers_data.export(session, _address(email)))


@router.post("/privacy")
def erase_shopper(visit: AsManager, email: Typed = "") -> Response:
    with visit.site.db.write() as session:
        erasures.note(session, visit.site.settings.home, shoppers_data.erase_shopper(session, _address(email)))
    return see("/privacy?erased=1")


@router.get("/privacy/{conversation_id}")
def export(conversation_id: str, visit: AsManager) -> Response:
    with visit.site.db.read() as session:
        return _download(conversation_id, shoppers_data.export(session, find(session, visit, conversation_id).id))


@router.post("/privacy/{conversation_id}/erase")
def erase(conversation_id: str, visit: AsManager) -> Response:
    with visit.site.db.write() as session:
        shoppers_data.erase_on_request(session, find(session, visit, conversation_id, lock=True))
        erasures.note(session, visit.site.settings.home, [conversation_id])
    return see(f"/conversations/{conversation_id}")


def _address(typed: str) -> str:
    if not is_address(typed.strip()):
        raise CandorError("Give the shopper's email address.")
    return typed.strip()


def _download(name: str, kept: object) -> Response:
    return attachment(f"{name}.json", json.dumps(kept, indent=2, ensure_ascii=False, default=str), "application/json")
