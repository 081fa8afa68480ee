"""Marking drafts right or wrong, with their scores hidden: a round's draws, and the answers that got a thumb down."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.desk import feedback
from bot.reports import certificate, trust
from bot.trust import rounds
from bot.web.admin.access import AsManager, Denied, see
from bot.web.admin.forms import RowId
from models.conversations import Turn
from models.trust import Origin, RoundStatus

router = APIRouter()

Verdict = Literal["right", "wrong"]


@router.get("/review")
def review(visit: AsManager, draft: Annotated[int | None, Query()] = None) -> Response:
    """The next draw without a label or, to correct a slip, the one asked for."""
    with visit.site.db.write() as session:
        underway = rounds.advance(session)
    with visit.site.db.read() as session:
        drawn = rounds.draws(session, underway) if underway and underway.status is RoundStatus.LABELLING else []
        progress = certificate.progress(session, underway, visit.site.shop.pipeline.digest) if underway else None
        thumbs, _ = trust.thumbs_down(session)
    erased = sum(each.is_erased for each in drawn)
    drawn = [each for each in drawn if not each.is_erased]
    if not drawn:
        return visit.page("review", draft=None, progress=progress, thumbs=thumbs)
    waiting = (each for each in drawn if (each.id == draft if draft else each.verdict(Origin.ROUND) is None))
    if not (shown := next(waiting, None)):
        raise Denied(404, "That draft is not one of the open round's draws.")
    before = drawn[place - 1].id if (place := drawn.index(shown)) else None
    marked = shown.verdict(Origin.ROUND)
    return visit.page(
        "review", draft=shown, marked=marked, before=before, erased=erased, progress=progress, thumbs=thumbs
    )


@router.get("/review/thumbs")
def thumbs_down(visit: AsManager) -> Response:
    with visit.site.db.read() as session:
        count, turn = trust.thumbs_down(session)
        said = transcript.messages(session, turn.conversation_id, turn.first_seq - 3, turn.reply_seq) if turn else []
        is_sample = turn and transcript.find(session, turn.conversation_id).is_sample
    return visit.page("thumbs", thumbs=count, turn=turn, said=transcript.standing(said).values(), is_sample=is_sample)


@router.post("/review/thumbs/{turn_id}/{verdict}")
def review_a_thumb(visit: AsManager, turn_id: RowId, verdict: Verdict) -> Response:
    with visit.site.db.write() as session:
        feedback.review(session, _turn(session, turn_id), visit.agent, is_right=verdict == "right")
    return see("/review/thumbs")


@router.post("/turns/{turn_id}/wrong")
def mark_as_wrong(visit: AsManager, turn_id: RowId) -> Response:
    """For an answer in a manager's own words, which has no draft to label."""
    with visit.site.db.write() as session:
        feedback.review(session, turn := _turn(session, turn_id), visit.agent, is_right=False)
    return see(f"/conversations/{turn.conversation_id}#turn-{turn_id}")


@router.post("/review/{draft}/{verdict}")
def label_a_draw(visit: AsManager, draft: RowId, verdict: Verdict) -> Response:
    with visit.site.db.write() as session:
        labelled = rounds.label(session, {draft: verdict == "right"}, visit.agent.id)
    return see("/trust" if labelled.ended_at else "/review")


def _turn(session: Session, turn_id: int) -> Turn:
    if not (turn := session.get(Turn, turn_id)):
        raise Denied(404, "There is no such answer.")
    return turn
