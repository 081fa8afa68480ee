"""Saved answers and notices."""

from datetime import timedelta
from typing import Annotated, Any, Literal, get_args

from fastapi import APIRouter, Form, Response
from sqlalchemy import or_, select, update
from sqlalchemy.orm import Session

from bot.core.errors import CandorError
from bot.core.everyday import EVERYDAY
from bot.evaluation.rehearsals.changes import NewAnswer
from bot.evaluation.rehearsals.reach import reach
from bot.knowledge.lessons import NoticeReach
from bot.knowledge.notices import is_about_abroad
from bot.reports import knowledge
from bot.teaching import editing
from bot.web.admin.access import AsManager, Denied, Visit, see
from bot.web.admin.forms import PAGE, PageNumber, Pressed, RowId, RowOrNone, Searched, Typed
from bot.web.admin.rehearsals import rehearse
from models.base import now
from models.lessons import ENDED_BY_HAND, AnswerStatus, Notice, SavedAnswer

router = APIRouter()

Topic = Literal["shipping", "order_status", "policy", "stock", "price"]


@router.get("/answers")
def answers(visit: AsManager, q: Searched = "", page: PageNumber = 1) -> Response:
    is_the_staffs = SavedAnswer.status.not_in((AnswerStatus.PREPARED, AnswerStatus.WITHHELD))
    has_the_words = or_(
        *(each.icontains(q.strip(), autoescape=True) for each in (SavedAnswer.question, SavedAnswer.text))
    )
    urgent_first = (SavedAnswer.review.is_(None), SavedAnswer.status != AnswerStatus.PROPOSED, SavedAnswer.status)
    listed = select(SavedAnswer).where(is_the_staffs, has_the_words).order_by(*urgent_first, SavedAnswer.id.desc())
    with visit.site.db.read() as session:
        found = session.scalars(listed.offset((page - 1) * PAGE).limit(PAGE + 1)).all()
    return visit.page("answers", answers=found[:PAGE], q=q, page=page, has_more=len(found) > PAGE)


@router.get("/answers/new")
def new_answer(visit: AsManager, question: Searched = "", product: Searched = "") -> Response:
    return _form(visit, "answer", answer=None, question=question, text="", product=product)


@router.post("/answers/new")
def add_answer(
    visit: AsManager, question: Typed = "", text: Typed = "", product: Typed = "", rehearses: Pressed = False
) -> Response:
    return _approve(visit, NewAnswer(question=question, text=text, product=product), rehearses=rehearses)


@router.get("/answers/{answer_id}")
def saved_answer(visit: AsManager, answer_id: RowId, saved: bool = False, recall: RowOrNone = 0) -> Response:
    with visit.site.db.read() as session:
        answer = _find(session, answer_id)
    shown = {"question": answer.question, "text": answer.text, "product": answer.product or ""}
    taken = reach(visit.site.shop, answer) if saved and answer.status is AnswerStatus.APPROVED else None
    return _form(visit, "answer", answer=answer, taken=taken, recall=recall, **shown)


@router.post("/answers/{answer_id}")
def approve_answer(
    visit: AsManager,
    answer_id: RowId,
    question: Typed = "",
    text: Typed = "",
    product: Typed = "",
    rehearses: Pressed = False,
) -> Response:
    change = NewAnswer(question=question, text=text, product=product, answer_id=answer_id)
    return _approve(visit, change, rehearses=rehearses)


@router.post("/answers/{answer_id}/retire")
def retire_answer(visit: AsManager, answer_id: RowId) -> Response:
    with visit.site.db.write() as session:
        recall = editing.retire(session, _find(session, answer_id))
    return see(f"/recalls/{recall.id}" if recall else "/answers")


@router.get("/notices")
def notices(visit: AsManager) -> Response:
    return _notices(visit, text="", days=3, chosen=[], product="")


@router.post("/notices")
def post_notice(
    visit: AsManager,
    days: Annotated[int, Form(ge=1, le=365)],
    topics: Annotated[list[Topic], Form(default_factory=list)],
    text: Typed = "",
    product: Typed = "",
) -> Response:
    try:
        with visit.site.db.write() as session:
            editing.post_notice(session, text, now() + timedelta(days=days), list(topics), product)
    except CandorError as refusal:
        return _notices(visit, refusal=str(refusal), text=text, days=days, chosen=topics, product=product)
    return see("/notices")


@router.post("/notices/{notice_id}/subjects")
def choose_its_questions(
    visit: AsManager, notice_id: RowId, subjects: Annotated[list[str], Form(default_factory=list)]
) -> Response:
    with visit.site.db.write() as session:
        session.execute(update(Notice).filter_by(id=notice_id).values(subjects=[s for s in EVERYDAY if s in subjects]))
    return see("/notices")


@router.post("/notices/{notice_id}/end")
def end_notice(visit: AsManager, notice_id: RowId) -> Response:
    with visit.site.db.write() as session:
        session.execute(update(Notice).filter_by(id=notice_id).values(expires_at=ENDED_BY_HAND))
    return see("/notices")


def _approve(visit: Visit, change: NewAnswer, *, rehearses: bool) -> Response:
    with visit.site.db.read() as session:
        stored = _find(session, change.answer_id) if change.answer_id else None
    change = change.placed(visit.site.shop)
    try:
        if rehearses:
            return rehearse(visit, change)
        with visit.site.db.write() as session:
            answer, recall = change.save(session, visit.agent)
    except CandorError as refusal:
        typed = change.model_dump(include={"question", "text", "product"})
        return _form(visit, "answer", str(refusal), answer=stored, **typed)
    return see(f"/answers/{answer.id}?saved=1&recall={recall.id if recall else 0}")


def _find(session: Session, answer_id: int) -> SavedAnswer:
    if not (answer := session.get(SavedAnswer, answer_id)):
        raise Denied(404, "There is no such answer.")
    return answer


def _notices(visit: Visit, **typed: Any) -> Response:
    with visit.site.db.read() as session:
        posted = session.scalars(select(Notice).order_by(Notice.expires_at.desc()).limit(50)).all()
    in_force = (each for each in posted if each.expires_at > now())
    leads = {each.id: NoticeReach.of(each, visit.site.shop.encoders).subjects for each in in_force}
    home = visit.site.shop.profile().likely_country
    abroad = [each.id for each in posted if each.subjects is None and is_about_abroad(each.text, home)]
    return _form(
        visit, "notices", notices=posted, topics=get_args(Topic), leads=leads, abroad=abroad, everyday=EVERYDAY, **typed
    )


def _form(visit: Visit, template: str, refusal: str = "", **values: Any) -> Response:
    """A page with a form. After a refusal it comes back as it was typed."""
    with visit.site.db.read() as session:
        products = knowledge.product_titles(session)
    return visit.page(template, 422 if refusal else 200, refusal=refusal, products=products, **values)
