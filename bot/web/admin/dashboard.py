"""The manager's pages."""

from datetime import timedelta

from fastapi import APIRouter, Response

from bot.reports import conversations
from bot.reports.overview import overview
from bot.web.admin.access import AsAgent, AsManager, see
from bot.web.admin.forms import PAGE, PageNumber
from models.base import now

router = APIRouter()

DAYS = 30


@router.get("")
def home(visit: AsAgent) -> Response:
    if not visit.agent.is_manager:
        return see("/inbox")
    with visit.site.db.read() as session:
        figures = overview(session, now() - timedelta(days=DAYS))
        return visit.page("overview", figures=figures, days=DAYS, rows=conversations.recent(session, 8))


@router.get("/conversations")
def all_conversations(visit: AsManager, page: PageNumber = 1) -> Response:
    with visit.site.db.read() as session:
        rows = conversations.recent(session, PAGE + 1, (page - 1) * PAGE)
        return visit.page("conversations", rows=rows[:PAGE], page=page, has_more=len(rows) > PAGE)
