"""The replies that agents insert. They are kept beside the bot's answers."""

from fastapi import APIRouter, Response
from sqlalchemy import delete

from bot.core.errors import CandorError
from bot.desk import saved_replies
from bot.web.admin.access import AsManager, Visit, see
from bot.web.admin.forms import Pressed, RowId, Typed
from models.lessons import SavedReply

router = APIRouter(prefix="/saved-replies")


@router.get("")
def listing(visit: AsManager) -> Response:
    return _show(visit)


@router.post("")
def save(visit: AsManager, title: Typed = "", text: Typed = "", replaces: Pressed = False) -> Response:
    try:
        with visit.site.db.write() as session:
            saved_replies.save(session, title, text.replace("\r\n", "\n"), replaces=replaces)
    except CandorError as refusal:
        return _show(visit, str(refusal), title, text)
    return see("/saved-replies")


@router.post("/{reply_id}/delete")
def remove(visit: AsManager, reply_id: RowId) -> Response:
    with visit.site.db.write() as session:
        session.execute(delete(SavedReply).filter_by(id=reply_id))
    return see("/saved-replies")


def _show(visit: Visit, refusal: str = "", title: str = "", text: str = "") -> Response:
    with visit.site.db.read() as session:
        replies = saved_replies.every(session)
    typed = {"refusal": refusal, "title": title, "text": text}
    return visit.page("saved_replies", 422 if refusal else 200, replies=replies, fields=saved_replies.FIELDS, **typed)
