"""What came before: a search of conversations, a proved shopper's history, and mail as it was sent."""

from fastapi import APIRouter, Response

from bot.conversations import identities, letters
from bot.conversations.transcript import UNSTORABLE
from bot.reports import past
from bot.web.admin.access import AsAgent, Denied
from bot.web.admin.conversation import find
from bot.web.admin.forms import Searched
from bot.web.pages import attachment
from models.letters import Letter

router = APIRouter()


@router.get("/inbox/search")
def search(visit: AsAgent, q: Searched = "") -> Response:
    with visit.site.db.read() as session:
        rows = past.search(session, visit.agent, q.strip()) if q.strip() else []
        return visit.page("search", q=q, rows=rows, most=past.MOST_FOUND)


@router.get("/conversations/{conversation_id}/history")
def history(conversation_id: str, visit: AsAgent) -> Response:
    """The conversation's page fetches this once, so that its refreshes never call the store."""
    with visit.site.db.read() as session:
        conversation = find(session, visit, conversation_id)
        if not (identity := identities.known(conversation)):
            raise Denied(403, past.UNPROVED)
        rows = past.conversations_of(session, identity, but=conversation_id)
    orders, fault = past.orders_of(visit.site.shop.store, identity)
    return visit.page("history", conversation=conversation, identity=identity, rows=rows, orders=orders, fault=fault)


@router.get("/inbox/set-aside")
def set_aside(visit: AsAgent) -> Response:
    with visit.site.db.read() as session:
        return visit.page("set_aside", letters=letters.set_aside(session), days=letters.SET_ASIDE_LIFE.days)


@router.get("/mail/{key}")
def original(key: str, visit: AsAgent, download: bool = False) -> Response:
    """It is shown as text. Its markup and files are only ever downloaded."""
    with visit.site.db.read() as session:
        letter = session.get(Letter, UNSTORABLE.sub("", key))
        if not letter or not letter.text:
            raise Denied(404, "There is no such mail.")
        if letter.conversation_id:
            find(session, visit, letter.conversation_id)
        if not (download and letter.raw):
            return visit.page("original", letter=letter)
        return attachment("original.eml", letter.raw, "application/octet-stream")
