"""Import what a manager uploaded, reporting through the upload's row."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import undefer

from bot.core.database import Database
from bot.core.errors import CandorError
from bot.knowledge import import_choices, importers
from bot.knowledge.importers.articles import QUESTIONS
from bot.knowledge.importers.catalogues import SPREADSHEET
from bot.knowledge.importers.conventions import Conventions
from bot.knowledge.importers.website import read_address
from bot.knowledge.library import import_documents, replacing
from bot.knowledge.library.import_reports import Report
from bot.knowledge.records import Document, Progress, Unconfirmed, Unmapped
from models.base import now
from models.knowledge import Upload

MOST_ATTEMPTS = 3


def import_uploads(db: Database, ids: list[int], attempt: int, *, is_confirmed: bool) -> None:
    """Import what was uploaded together: all of it or none."""
    with db.read() as session:
        unfinished = select(Upload).where(Upload.id.in_(ids), Upload.finished_at.is_(None))
        uploads = session.scalars(unfinished.options(undefer(Upload.data)).order_by(Upload.id)).all()
        conventions = import_choices.conventions(session)
    if not uploads:
        return

    def progress(done: int, total: int) -> None:
        with db.write() as session:
            session.execute(update(Upload).where(Upload.id.in_(ids)).values(progress=done / total))

    outcomes: list[dict[str, Any]]
    documents: list[Document] = []
    try:
        if attempt > MOST_ATTEMPTS:
            raise CandorError(f"The import crashed {MOST_ATTEMPTS} times. The server's log says why.")
        for upload in uploads:
            documents.append(_read(upload, conventions, progress))
        dry_run = uploads[0].dry_run
        documents = documents if is_confirmed or dry_run else replacing.checked(db, documents)
        reports = import_documents(db, documents, dry_run=dry_run, progress=progress)
        outcomes = [_imported(upload, report) for upload, report in zip(uploads, reports, strict=True)]
    except Unconfirmed as question:
        outcomes = [{"error": str(question), "batch": uploads[0].id, "is_unconfirmed": True}] * len(uploads)
    except CandorError as refusal:
        outcomes = _refused(uploads, refusal, uploads[len(documents)] if isinstance(refusal, Unmapped) else None)
    with db.write() as session:
        for upload, outcome in zip(uploads, outcomes, strict=True):
            session.execute(update(Upload).where(Upload.id == upload.id).values(**outcome, finished_at=now()))


def _imported(upload: Upload, report: Report) -> dict[str, Any]:
    """A plain sheet is kept, since a column that was passed over may matter."""
    if upload.data is not None and any(layout.name in report.format for layout in (SPREADSHEET, QUESTIONS)):
        return {"report": asdict(report), "batch": upload.id, "is_unmapped": True}
    return {"report": asdict(report), "batch": None, "data": None}


def _refused(uploads: Sequence[Upload], refusal: CandorError, unmapped: Upload | None) -> list[dict[str, Any]]:
    """While one file's columns can be mapped, all are kept, to be imported together afterwards."""
    error = str(refusal).replace("pass --decimal", "choose the decimal mark and upload it again")
    if unmapped is None:
        return [{"error": error, "data": None}] * len(uploads)
    if unmapped.data is None:
        return [{"error": f"{error} Download it and upload the file, to map its columns.", "data": None}] * len(uploads)
    return [{"error": error, "batch": uploads[0].id, "is_unmapped": each is unmapped} for each in uploads]


def _read(upload: Upload, conventions: Conventions, progress: Progress) -> Document:
    if upload.data is None:
        includes = tuple(upload.includes)
        return read_address(
            upload.name, upload.decimal, public_only=True, includes=includes, progress=progress, conventions=conventions
        )
    return importers.read(upload.name, upload.data, upload.decimal, conventions)
