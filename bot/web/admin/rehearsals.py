"""Rehearsals: their progress, what they found, and putting a change live."""

from fastapi import APIRouter, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.errors import CandorError
from bot.evaluation.rehearsals import planning
from bot.evaluation.rehearsals.changes import STORED, NewModel, TrialChange
from bot.evaluation.rehearsals.results import results
from bot.teaching import review
from bot.web.admin.access import AsManager, Denied, Visit, see
from bot.web.admin.forms import RowId, Typed
from models.rehearsals import Rehearsal

router = APIRouter(prefix="/rehearsals")


def rehearse(visit: Visit, change: TrialChange) -> Response:
    return see(f"/rehearsals/{planning.plan(visit.site.shop, change, visit.agent)}")


@router.get("")
def every(visit: AsManager) -> Response:
    return _list(visit)


@router.post("")
def rehearse_a_model(visit: AsManager, model: Typed = "") -> Response:
    try:
        return rehearse(visit, NewModel(name=model.strip()))
    except CandorError as refusal:
        return _list(visit, str(refusal), model)


@router.get("/{rehearsal_id}")
def rehearsal_page(visit: AsManager, rehearsal_id: RowId) -> Response:
    with visit.site.db.read() as session:
        rehearsal = _find(session, rehearsal_id)
        change, found = STORED.validate_python(rehearsal.change), results(session, rehearsal)
    return visit.page("rehearsal", rehearsal=rehearsal, change=change, results=found, model=visit.site.shop.model)


@router.post("/{rehearsal_id}/start")
def start(visit: AsManager, rehearsal_id: RowId) -> Response:
    with visit.site.db.write() as session:
        planning.start(session, _find(session, rehearsal_id, lock=True), visit.site.settings.daily_cap)
    return see(f"/rehearsals/{rehearsal_id}")


@router.post("/{rehearsal_id}/stop")
def stop(visit: AsManager, rehearsal_id: RowId) -> Response:
    with visit.site.db.write() as session:
        planning.stop(_find(session, rehearsal_id, lock=True))
    return see(f"/rehearsals/{rehearsal_id}")


@router.post("/{rehearsal_id}/apply")
def put_live(visit: AsManager, rehearsal_id: RowId) -> Response:
    with visit.site.db.read() as session:
        rehearsal = _find(session, rehearsal_id)
    doubts = {} if rehearsal.applied_at else STORED.validate_python(rehearsal.change).doubts(visit.site.shop)
    with visit.site.db.write() as session:
        recall = planning.put_live(session, _find(session, rehearsal_id, lock=True), visit.agent)
        review.flag(session, doubts)
    return see(f"/recalls/{recall.id}" if recall else f"/rehearsals/{rehearsal_id}")


def _find(session: Session, rehearsal_id: int, *, lock: bool = False) -> Rehearsal:
    locking = {"of": Rehearsal} if lock else None
    if not (rehearsal := session.get(Rehearsal, rehearsal_id, with_for_update=locking)):
        raise Denied(404, "There is no such rehearsal.")
    return rehearsal


def _list(visit: Visit, refusal: str = "", typed: str = "") -> Response:
    with visit.site.db.read() as session:
        latest = session.scalars(select(Rehearsal).order_by(Rehearsal.id.desc())).all()
    rows = [(each, STORED.validate_python(each.change)) for each in latest]
    shown = {"rows": rows, "refusal": refusal, "typed": typed, "model": visit.site.shop.model}
    return visit.page("rehearsals", 422 if refusal else 200, **shown)
