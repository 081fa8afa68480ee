"""What a manager can do after an import."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select

from bot.core.database import take_lock
from bot.core.errors import CandorError
from bot.core.profile import PROFILE_LOCK
from bot.knowledge import import_choices
from bot.reports import knowledge
from bot.reports.readiness import EVERYDAY, readiness
from bot.teaching import editing
from bot.web.admin.access import AsManager, Denied, Visit, see
from bot.web.admin.forms import Typed
from models.lessons import AnswerStatus, SavedAnswer

router = APIRouter(prefix="/knowledge/report")


@router.get("")
def report(visit: AsManager, saved: str = "") -> Response:
    return _show(visit, {}, saved)


@router.post("/answer")
def answer(visit: AsManager, question: Typed, text: Typed = "") -> Response:
    if question not in EVERYDAY:
        raise Denied(404, "That is not one of the everyday questions.")
    standing = (SavedAnswer.question == question, SavedAnswer.product.is_(None))
    try:
        with visit.site.db.write() as session:
            take_lock(session, PROFILE_LOCK)  # A second press finds what the first saved.
            saved = session.scalar(select(SavedAnswer).where(*standing, SavedAnswer.status == AnswerStatus.APPROVED))
            editing.publish(session, saved or SavedAnswer(author_id=visit.agent.id), question, text, "")
    except CandorError as refusal:
        return _show(visit, {"question": question, "text": text, "refusal": str(refusal)})
    return see("/knowledge/report?saved=answer")


@router.post("/fields")
async def tick(request: Request, visit: AsManager) -> Response:
    form = await request.form(max_fields=3000)
    ticked, offered = ({str(name) for name in form.getlist(field)} for field in ("ticked", "offered"))

    def save() -> None:
        with visit.site.db.write() as session:
            import_choices.tick(session, ticked & offered, among=offered)

    await run_in_threadpool(save)
    return see("/knowledge/report?saved=fields")


def _show(visit: Visit, typed: dict[str, str], saved: str = "") -> Response:
    with visit.site.db.read() as session:
        documents, ticked = knowledge.documents(session), import_choices.load(session).ticked
        extras = knowledge.extra_fields(session)
    values = {"documents": documents, "extras": extras, "ticked": ticked, "typed": typed, "saved": saved}
    return visit.page("import_report", 422 if typed else 200, readiness=readiness(visit.site.shop), **values)
