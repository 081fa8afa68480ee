"""The shop's documents: uploading, and removing."""

from pathlib import PureWindowsPath

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import update
from starlette.datastructures import UploadFile

from bot.conversations.transcript import UNSTORABLE
from bot.core.errors import CandorError
from bot.jobs import outbox
from bot.knowledge import import_choices
from bot.knowledge.importers.limits import LARGEST_FILE, MEGABYTE
from bot.knowledge.importers.sections import ON_REQUEST
from bot.knowledge.importers.website import is_address
from bot.knowledge.library import remove_document
from bot.knowledge.library.import_reports import Report
from bot.reports import knowledge
from bot.web.admin.access import AsManager, Visit, see
from bot.web.admin.forms import RowId, Typed
from models.handoffs import JobKind
from models.knowledge import Upload

router = APIRouter()


@router.get("/knowledge")
def documents(visit: AsManager) -> Response:
    with visit.site.db.read() as session:
        uploads = [(each, each.report and Report(**each.report)) for each in knowledge.latest_uploads(session)]
        maps = import_choices.load(session).column_maps
        held, lacks_a_currency = knowledge.documents(session), knowledge.lacks_a_currency(session)
        return visit.page("knowledge", documents=held, uploads=uploads, maps=maps, lacks_a_currency=lacks_a_currency)


# The form is read by hand: declared as parameters, a stranger's 100 MB would be read before the sign-in is checked.
@router.post("/knowledge/import", max_body_size=LARGEST_FILE + MEGABYTE)
async def upload(request: Request, visit: AsManager) -> Response:
    given: dict[str, bytes | None] = {}
    async with request.form() as form:
        for file in form.getlist("files"):
            if isinstance(file, UploadFile) and file.filename:
                given[PureWindowsPath(file.filename).name] = await file.read()
    if address := str(form.get("address", "")).strip():
        address = address if ":" in address.partition("/")[0] else f"https://{address}"
        if not is_address(address):
            raise CandorError("The address must start with https:// or http://.")
        given[address] = None
    if not given:
        raise CandorError("Choose a file, or give an address.")
    decimal = str(form["decimal"]) if form.get("decimal") in (".", ",") else None
    includes = [section.value for section in ON_REQUEST if section in form]
    await run_in_threadpool(_queue, visit, given, decimal=decimal, includes=includes, dry_run="dry_run" in form)
    return see("/knowledge")


@router.post("/knowledge/uploads/{batch}/confirm")
def confirm(visit: AsManager, batch: RowId) -> Response:
    """Of two presses, the WHERE clause lets one through."""
    waiting = update(Upload).where(Upload.batch == batch, Upload.is_unconfirmed)
    with visit.site.db.write() as session:
        afresh = waiting.values(is_unconfirmed=False, error=None, finished_at=None)
        if ids := list(session.scalars(afresh.returning(Upload.id))):
            outbox.add(session, JobKind.IMPORT, None, uploads=ids, confirmed=True)
    return see("/knowledge")


@router.post("/knowledge/remove")
def remove(visit: AsManager, document: Typed) -> Response:
    remove_document(visit.site.db, document)
    return see("/knowledge")


@router.post("/knowledge/fetch")
def fetch_now(visit: AsManager, document: Typed) -> Response:
    with visit.site.db.write() as session:
        outbox.add(session, JobKind.REFRESH, None, address=document)
    return see("/knowledge")


def _queue(visit: Visit, given: dict[str, bytes | None], **options: object) -> None:
    with visit.site.db.write() as session:
        rows = [Upload(name=UNSTORABLE.sub("", name), data=given[name], **options) for name in given]
        session.add_all(rows)
        session.flush()
        outbox.add(session, JobKind.IMPORT, None, uploads=[row.id for row in rows])
