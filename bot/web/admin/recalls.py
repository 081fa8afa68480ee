"""Who was told an answer that has been taken back, and the correction that they get."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy.orm import Session

from bot.core.errors import CandorError
from bot.desk import retractions
from bot.reports import recalls
from bot.teaching.recalls import narrow
from bot.web.admin.access import AsManager, Denied, Visit, see
from bot.web.admin.forms import RowId, Typed
from models.base import now
from models.recalls import Hold, Recall

router = APIRouter(prefix="/recalls")


@router.get("")
def every(visit: AsManager) -> Response:
    with visit.site.db.read() as session:
        return visit.page("recalls", recalls=recalls.latest(session))


@router.get("/{recall_id}")
def recall_page(visit: AsManager, recall_id: RowId, sent: int | None = None) -> Response:
    return _show(visit, recall_id, sent=sent)


@router.post("/{recall_id}/send")
def send(
    visit: AsManager, recall_id: RowId, chosen: Annotated[list[str], Form(default_factory=list)], text: Typed = ""
) -> Response:
    site, text = visit.site, text.replace("\r\n", "\n")
    with site.db.read() as session:
        recall = _find(session, recall_id)
    try:
        if not chosen:
            raise CandorError("Tick at least one conversation.")
        sent = retractions.send(site.db, recall, set(chosen), visit.agent, text, can_mail=site.settings.can_mail)
    except CandorError as refusal:
        return _show(visit, recall_id, refusal=str(refusal), text=text, chosen=chosen)
    return see(f"/recalls/{recall_id}?sent={sent}")


@router.post("/{recall_id}/take-back")
def take_back(visit: AsManager, recall_id: RowId) -> Response:
    with visit.site.db.read() as session:
        recall = _find(session, recall_id)
    retractions.take_back(visit.site.db, recall)
    return see(f"/recalls/{recall_id}")


@router.post("/{recall_id}/line")
def name_the_wrong_line(visit: AsManager, recall_id: RowId, place: Annotated[int, Form(ge=0)]) -> Response:
    with visit.site.db.write() as session:
        narrower = narrow(session, _find(session, recall_id), place)
    return see(f"/recalls/{narrower.id}")


@router.post("/{recall_id}/settle")
def send_none(visit: AsManager, recall_id: RowId) -> Response:
    with visit.site.db.write() as session:
        _find(session, recall_id).settled_at = now()
    return see("/recalls")


@router.post("/{recall_id}/hold")
def set_hold(visit: AsManager, recall_id: RowId, hold: Annotated[Hold, Form()]) -> Response:
    with visit.site.db.write() as session:
        _find(session, recall_id).hold = hold
    return see(f"/recalls/{recall_id}")


def _find(session: Session, recall_id: int) -> Recall:
    if not (recall := session.get(Recall, recall_id)):
        raise Denied(404, "There is no such recall.")
    return recall


def _show(
    visit: Visit,
    recall_id: int,
    sent: int | None = None,
    refusal: str = "",
    text: str = "",
    chosen: list[str] | None = None,
) -> Response:
    with visit.site.db.read() as session:
        recall = _find(session, recall_id)
        return visit.page(
            "recall",
            422 if refusal else 200,
            recall=recall,
            sources=[recalls.source_of(session, **line) for line in recall.lines],
            audience=recalls.audience(session, recall),
            text=text or recalls.suggested_correction(recall),
            last_correction=recalls.last_correction(session, recall),
            can_mail=visit.site.settings.can_mail,
            sent=sent,
            refusal=refusal,
            chosen=chosen,
        )
