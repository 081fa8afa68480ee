"""The shop's kept tests."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy import delete

from bot.conversations import transcript
from bot.core.errors import CandorError
from bot.evaluation.rehearsals import kept_tests
from bot.evaluation.rehearsals.changes import NoChange
from bot.web.admin.access import AsManager, Denied, Visit, see
from bot.web.admin.forms import RowId, RowOrNone, Typed
from bot.web.admin.rehearsals import rehearse
from bot.web.pages import attachment
from models.conversations import Turn
from models.rehearsals import Expect, KeptTest

router = APIRouter()


@router.get("/tests")
def every(visit: AsManager, kept: RowOrNone = 0) -> Response:
    return _show(visit, {}, kept)


@router.get("/tests.jsonl")
def export(visit: AsManager) -> Response:
    with visit.site.db.read() as session:
        return attachment("tests.jsonl", kept_tests.as_lines(kept_tests.every(session)), "application/jsonl")


@router.post("/tests/run")
def run(visit: AsManager) -> Response:
    return rehearse(visit, NoChange())


@router.post("/turns/{turn_id}/keep")
def keep(visit: AsManager, turn_id: RowId) -> Response:
    with visit.site.db.write() as session:
        if not (turn := session.get(Turn, turn_id)):
            raise Denied(404, "There is no such turn.")
        transcript.find(session, turn.conversation_id, lock=True)
        test = kept_tests.keep(session, turn)
    return see(f"/tests?kept={test.id}#test-{test.id}")


@router.post("/tests/{test_id}")
def revise(
    visit: AsManager, test_id: RowId, expect: Annotated[Expect, Form()], message: Typed = "", evidence: Typed = ""
) -> Response:
    try:
        with visit.site.db.write() as session:
            if not (test := session.get(KeptTest, test_id)):
                raise Denied(404, "That test has been deleted.")
            kept_tests.revise(test, message.replace("\r\n", "\n"), expect, evidence)
    except CandorError as refusal:
        return _show(
            visit, {"message": message, "expect": expect, "evidence": evidence, "refusal": str(refusal)}, test_id
        )
    return see(f"/tests#test-{test_id}")


@router.post("/tests/{test_id}/delete")
def remove(visit: AsManager, test_id: RowId) -> Response:
    with visit.site.db.write() as session:
        session.execute(delete(KeptTest).filter_by(id=test_id))
    return see("/tests")


def _show(visit: Visit, typed: dict[str, str], opened: int) -> Response:
    with visit.site.db.read() as session:
        return visit.page("tests", 422 if typed else 200, tests=kept_tests.every(session), typed=typed, opened=opened)
