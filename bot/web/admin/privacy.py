"""A manager hands over or erases one conversation."""

import json

from fastapi import APIRouter, Response

from bot.handoff import privacy
from bot.web.admin.access import AsManager, see
from bot.web.admin.inbox import find
from bot.web.pages import HEADERS

router = APIRouter(prefix="/privacy/{conversation_id}")


@router.get("")
def export(conversation_id: str, visit: AsManager) -> Response:
    with visit.site.db.read() as session:
        kept = privacy.export(session, find(session, visit, conversation_id).id)
    headers = HEADERS | {"Content-Disposition": f'attachment; filename="{conversation_id}.json"'}
    return Response(json.dumps(kept, indent=2, default=str), media_type="application/json", headers=headers)


@router.post("/erase")
def erase(conversation_id: str, visit: AsManager) -> Response:
    with visit.site.db.write() as session:
        privacy.erase(session, find(session, visit, conversation_id, lock=True))
    return see(f"/conversations/{conversation_id}")
