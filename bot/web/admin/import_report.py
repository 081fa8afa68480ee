"""What a manager can do after an import."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from bot.knowledge import import_choices
from bot.reports import knowledge
from bot.teaching import disagreements
from bot.web.admin.access import AsManager, see

router = APIRouter(prefix="/knowledge/report")


@router.get("")
def report(visit: AsManager, saved: str = "") -> Response:
    with visit.site.db.read() as session:
        documents, ticked = knowledge.documents(session), import_choices.load(session).ticked
        extras = knowledge.extra_fields(session)
    pairs = disagreements.standing(visit.site.shop.knowledge)
    return visit.page(
        "import_report", documents=documents, extras=extras, ticked=ticked, saved=saved, disagreements=pairs
    )


@router.post("/fields")
async def tick(request: Request, visit: AsManager) -> Response:
    form = await request.form(max_fields=3000)
    ticked, offered = ({str(name) for name in form.getlist(field)} for field in ("ticked", "offered"))

    def save() -> None:
        with visit.site.db.write() as session:
            import_choices.tick(session, ticked & offered, among=offered)

    await run_in_threadpool(save)
    return see("/knowledge/report?saved=fields")
