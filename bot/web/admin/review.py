"""Marking answers right or wrong, with their scores hidden: the audit's draws, and those that got a thumb down."""

from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.reports import claims, trust
from bot.trust import audit, verdicts
from bot.web.admin.access import AsManager, Denied, see
from bot.web.admin.forms import RowId, RowOrNone
from models.conversations import Turn
from models.recalls import Recall
from models.trust import Draw, Verdict

router = APIRouter()


@router.get("/review")
def review(visit: AsManager, turn: RowOrNone = 0, last: RowOrNone = 0) -> Response:
    """The next draw without a label or, to correct a slip, the one asked for. `last` has just been labelled."""
    with visit.site.db.read() as session:
        waiting = audit.to_label(session)
        shown = session.get(Draw, turn) if turn else next(iter(waiting), None)
        drawn, claim = shown and claims.drawn_answer(session, shown), audit.claim(session)
        thumbs, _ = trust.thumbs_down(session)
    return visit.page("review", drawn=drawn, left=len(waiting), last=last, claim=claim, thumbs=thumbs)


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
        recall = verdicts.on_a_reply(session, _turn(session, turn_id), visit.agent, verdict)
    return _to(recall, "/review/thumbs")


@router.post("/turns/{turn_id}/{verdict}")
def mark_a_reply(visit: AsManager, turn_id: RowId, verdict: Verdict) -> Response:
    """For an answer in a manager's own words, which has no draft to label."""
    with visit.site.db.write() as session:
        recall = verdicts.on_a_reply(session, turn := _turn(session, turn_id), visit.agent, verdict)
    return _to(recall, f"/conversations/{turn.conversation_id}#turn-{turn_id}")


@router.post("/review/{turn_id}/{verdict}")
def label_a_draw(visit: AsManager, turn_id: RowId, verdict: Verdict) -> Response:
    with visit.site.db.write() as session:
        recall = verdicts.on_a_draw(session, turn_id, visit.agent, verdict)
        if verdicts.leaves_open_which(session, turn_id, verdict):
            return see(f"/conversations/{_turn(session, turn_id).conversation_id}#turn-{turn_id}")
    return _to(recall, f"/review?last={turn_id}")


def _to(recall: Recall | None, otherwise: str) -> Response:
    return see(f"/recalls/{recall.id}" if recall else otherwise)


def _turn(session: Session, turn_id: int) -> Turn:
    if not (turn := session.get(Turn, turn_id)):
        raise Denied(404, "There is no such answer.")
    return turn
