"""What shoppers asked and the bot could not answer."""

from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from bot.core.errors import CandorError
from bot.evaluation.rehearsals.changes import NewAnswer
from bot.evaluation.rehearsals.reach import Taken, reach
from bot.knowledge.lessons import digest_of
from bot.reports import gaps, knowledge
from bot.reports.periods import Period
from bot.web.admin.access import AsManager, Denied, Visit, see
from bot.web.admin.forms import Pressed, RowId, RowOrNone, Typed
from bot.web.admin.periods import ThisPeriod
from bot.web.admin.rehearsals import rehearse
from models.base import now
from models.gaps import Gap
from models.lessons import SavedAnswer

router = APIRouter(prefix="/gaps")

SHOWN = 15


@router.get("")
def gaps_page(visit: AsManager, period: ThisPeriod, saved: RowOrNone = 0) -> Response:
    with visit.site.db.read() as session:
        answer = session.get(SavedAnswer, saved)
    return _show(visit, period, taken=reach(visit.site.shop, answer) if answer else None)


@router.post("/{gap_id}/answer")
def answer(
    visit: AsManager,
    period: ThisPeriod,
    gap_id: RowId,
    question: Typed = "",
    text: Typed = "",
    product: Typed = "",
    rehearses: Pressed = False,
) -> Response:
    index = visit.site.shop.knowledge.index()
    with visit.site.db.read() as session:
        gap, wordings = _find(session, gap_id), gaps.wordings(session, gap_id, period)
    if gap.product and gap.product not in index.listings:
        # The answer holds for the whole shop now, so it must not take a wording that only says "it".
        product, wordings = "" if product == gap.product else product, []
    digests = [digest_of(index.speller.mend(each)) for each in wordings]
    change = NewAnswer(question=question, text=text, product=product, gap_id=gap_id, wordings=digests)
    change = change.placed(visit.site.shop)
    try:
        if rehearses:
            return rehearse(visit, change)
        with visit.site.db.write() as session:
            saved, _ = change.save(session, visit.agent)
    except CandorError as refusal:
        return _show(visit, period, typed={"gap": gap_id, "question": question, "text": text, "refusal": str(refusal)})
    return see(f"/gaps?from={period.first}&to={period.last}&saved={saved.id}")


@router.post("/{gap_id}/dismiss")
def dismiss(visit: AsManager, period: ThisPeriod, gap_id: RowId) -> Response:
    with visit.site.db.write() as session:
        _find(session, gap_id).closed_at = now()
    return see(f"/gaps?from={period.first}&to={period.last}")


def _find(session: Session, gap_id: int) -> Gap:
    if not (gap := session.get(Gap, gap_id)):
        raise Denied(404, "There is no such gap.")
    return gap


def _show(
    visit: Visit, period: Period, *, taken: list[Taken] | None = None, typed: dict[str, object] | None = None
) -> Response:
    with visit.site.db.read() as session:
        ranked = gaps.ranked(session, period, SHOWN)
        replies, titles = gaps.replies(session, ranked, period), knowledge.product_titles(session)
    values = {"gaps": ranked, "replies": replies, "titles": titles, "taken": taken, "typed": typed or {}}
    return visit.page(
        "gaps", 422 if typed else 200, period=period, sold=visit.site.shop.knowledge.index().listings, **values
    )
