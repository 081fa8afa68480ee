"""A manager says what the columns of an unknown table hold, and sees what the bot would make of that."""

import json
from contextlib import suppress
from dataclasses import replace

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import update
from sqlalchemy.orm import undefer

from bot.core.errors import CandorError
from bot.core.profile import load_profile
from bot.jobs import outbox
from bot.knowledge import import_choices, importers
from bot.knowledge.importers import mapping
from bot.knowledge.importers.conventions import ColumnMap
from bot.knowledge.importers.mapping import Sample
from bot.reports.previews import preview
from bot.web.admin.access import AsManager, Denied, Visit, see
from bot.web.admin.forms import RowId, Typed
from models.handoffs import JobKind
from models.knowledge import Upload

router = APIRouter(prefix="/knowledge")


@router.get("/uploads/{upload_id}/columns")
def columns(visit: AsManager, upload_id: RowId) -> Response:
    return _step(visit, upload_id, {})


@router.post("/uploads/{upload_id}/columns")
async def choose(request: Request, visit: AsManager, upload_id: RowId) -> Response:
    form = await request.form(max_fields=3000)
    return await run_in_threadpool(_step, visit, upload_id, {name: str(form[name]) for name in form})


@router.post("/maps/forget")
def forget(visit: AsManager, columns: Typed) -> Response:
    with visit.site.db.write() as session, suppress(ValueError):
        import_choices.forget(session, json.loads(columns))
    return see("/knowledge")


def _step(visit: Visit, upload_id: int, form: dict[str, str]) -> Response:
    with visit.site.db.read() as session:
        if not (upload := session.get(Upload, upload_id, options=[undefer(Upload.data)])):
            raise Denied(404, "There is no such upload.")
        conventions, currency = import_choices.conventions(session), load_profile(session).quoted_currency
    if not upload.is_unmapped or upload.data is None:  # It has been mapped meanwhile, or thrown out.
        return see("/knowledge")
    sample = importers.sample(upload.name, upload.data, upload.error or "")
    chosen = _chosen(sample, form) if form else _as_last_read(sample, conventions.remembered)
    decimal = form.get("decimal", upload.decimal)
    decimal = decimal if decimal in (".", ",") else None
    stated, refusal = [], ""
    try:
        document = importers.read_sample(sample, replace(conventions, decimal=decimal, columns=chosen))
        stated = preview(document, currency)
    except CandorError as error:
        refusal = str(error).replace("pass --decimal", "choose the decimal mark")
    if "import" in form and not refusal:
        _import_again(visit, upload, chosen, decimal)
        return see("/knowledge")
    values = {"sample": sample, "chosen": chosen, "meanings": mapping.MEANINGS, "decimal": decimal}
    values["doubts"] = mapping.doubts(sample, chosen)
    return visit.page("columns", 200, upload=upload, stated=stated, refusal=refusal, **values)


def _as_last_read(sample: Sample, remembered: tuple[ColumnMap, ...]) -> ColumnMap:
    headers = set(filter(None, sample.header))
    return next((each for each in remembered if each.keys() == headers), None) or mapping.guess(sample)


def _chosen(sample: Sample, form: dict[str, str]) -> ColumnMap:
    return {header: form.get(f"column{at}", mapping.OTHER) for at, header in enumerate(sample.header) if header}


def _import_again(visit: Visit, upload: Upload, chosen: ColumnMap, decimal: str | None) -> None:
    """With the files that were uploaded beside it. Of two presses, the WHERE clause lets one through."""
    with visit.site.db.write() as session:
        unmapped = update(Upload).where(Upload.id == upload.id, Upload.is_unmapped)
        if not session.scalar(unmapped.values(is_unmapped=False, decimal=decimal).returning(Upload.id)):
            return
        import_choices.remember(session, chosen)
        afresh = (
            update(Upload)
            .where(Upload.batch == upload.batch)
            .values(error=None, report=None, finished_at=None, dry_run=False)
        )
        outbox.add(session, JobKind.IMPORT, None, uploads=list(session.scalars(afresh.returning(Upload.id))))
