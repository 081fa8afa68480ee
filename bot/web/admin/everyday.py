"""The walk through the everyday questions."""

from collections import Counter
from pathlib import PureWindowsPath

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from bot.core.errors import CandorError
from bot.core.everyday import EVERYDAY
from bot.reports import everyday_sheet, walk
from bot.reports.walk import Offer, Readiness
from bot.teaching import everyday
from bot.web.admin.access import AsManager, Denied, Visit, see
from bot.web.admin.forms import Pressed, RowOrNone, Typed
from bot.web.pages import spreadsheet

router = APIRouter(prefix="/everyday")


@router.get("")
def overview(visit: AsManager, saved: RowOrNone = 0, recall: RowOrNone = 0) -> Response:
    return _overview(visit, saved=saved, recall=recall)


@router.get(".csv")
def download(visit: AsManager) -> Response:
    return spreadsheet("everyday-answers", [everyday_sheet.write(visit.site.shop.knowledge)])


@router.post("/sheet", max_body_size=2 * everyday_sheet.LARGEST)
async def upload(request: Request, visit: AsManager) -> Response:
    async with request.form() as form:
        file = form.get("sheet")
        if not isinstance(file, UploadFile) or not file.filename:
            raise CandorError("Choose the sheet that you have filled in.")
        name, data = PureWindowsPath(file.filename).name, await file.read()
    try:
        count = await run_in_threadpool(everyday_sheet.apply, name, data, visit.site.shop.knowledge, visit.agent)
        refusal = "" if count else f"{name} has no decision and no edited answer."
    except CandorError as error:
        refusal = str(error)
    return await run_in_threadpool(_overview, visit, refusal) if refusal else see(f"/everyday?saved={count}")


@router.get("/{subject}")
def question(visit: AsManager, subject: str, recall: RowOrNone = 0) -> Response:
    entry = _find(visit, subject)
    return _question(visit, entry, text=entry.text, figure=entry.figure, recall=recall)


@router.post("/{subject}")
def decide(
    visit: AsManager,
    subject: str,
    text: Typed = "",
    figure: Typed = "",
    version: Typed = "",
    is_not_offered: Pressed = False,
    is_withheld: Pressed = False,
) -> Response:
    entry, knowledge = _find(visit, subject), visit.site.shop.knowledge
    wording = entry.everyday.not_offered if is_not_offered else text
    try:
        verdict = (
            walk.withholding(entry, knowledge)
            if is_withheld
            else walk.verdict_on(entry, wording, figure.strip(), version, knowledge)
        )
        with visit.site.db.write() as session:
            recall = everyday.decide(session, verdict, visit.agent)
    except CandorError as refusal:
        return _question(visit, entry, str(refusal), text=text, figure=figure)
    return see(f"{_after(visit, subject)}?recall={recall.id if recall else 0}")


def _find(visit: Visit, subject: str) -> Offer:
    if subject not in EVERYDAY:
        raise Denied(404, "That is not one of the everyday questions.")
    return walk.entry_for(subject, visit.site.shop.knowledge)


def _after(visit: Visit, subject: str) -> str:
    """The address of the next question that is not decided."""
    subjects, lessons = list(EVERYDAY), visit.site.shop.knowledge.lessons()
    decided = {*lessons.everyday, *lessons.withheld}
    later = (each for each in subjects[subjects.index(subject) + 1 :] if each not in decided)
    return f"/everyday/{following}" if (following := next(later, None)) else "/everyday"


def _overview(visit: Visit, refusal: str = "", **values: int) -> Response:
    entries = walk.entries(visit.site.shop.knowledge)
    to_do = [entry for entry in entries if not entry.is_decided]
    first = min(to_do, key=lambda entry: entry.state is not Readiness.CHANGED, default=None)
    counts = Counter(entry.state for entry in entries)
    return visit.page(
        "everyday", 422 if refusal else 200, entries=entries, first=first, counts=counts, refusal=refusal, **values
    )


def _question(visit: Visit, entry: Offer, refusal: str = "", **values: object) -> Response:
    subject = entry.everyday.subject
    place = {"number": list(EVERYDAY).index(subject) + 1, "total": len(EVERYDAY), "following": _after(visit, subject)}
    return visit.page("everyday_question", 422 if refusal else 200, entry=entry, refusal=refusal, **place, **values)
