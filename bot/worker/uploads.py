"""Import what a manager uploaded, reporting through the upload's row."""

from dataclasses import asdict
from typing import Any

from sqlalchemy import update

from bot.database import Database
from bot.errors import CandorError
from bot.knowledge import importers
from bot.knowledge.importers.website import read_address
from bot.knowledge.library import import_documents
from models.base import now
from models.knowledge import Upload

MOST_ATTEMPTS = 3


def import_upload(db: Database, upload_id: int, attempt: int) -> None:
    with db.read() as session:
        upload = session.get_one(Upload, upload_id)
        data = upload.data
    if upload.finished_at:
        return

    def note(**columns: Any) -> None:
        with db.write() as session:
            session.execute(update(Upload).where(Upload.id == upload_id).values(**columns))

    def progress(done: int, total: int) -> None:
        note(progress=done / total)

    try:
        if attempt > MOST_ATTEMPTS:
            raise CandorError(f"{upload.name}: the import crashed {MOST_ATTEMPTS} times. The server's log says why.")
        if data is None:
            document = read_address(upload.name, upload.decimal, public_only=True, progress=progress)
        else:
            document = importers.read(upload.name, data, upload.decimal)
        (report,) = import_documents(db, [document], dry_run=upload.dry_run, progress=progress)
    except CandorError as refusal:
        error = str(refusal).replace("pass --decimal", "choose the decimal mark and upload it again")
        note(error=error, data=None, finished_at=now())
    else:
        note(report=asdict(report), data=None, finished_at=now())
