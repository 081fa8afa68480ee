"""Search and filter conversations, and take them away as a spreadsheet."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import ValidationError

from bot.conversations import outcomes
from bot.conversations.transcript import UNSTORABLE
from bot.core import intents
from bot.core.errors import CandorError
from bot.core.profile import load_profile
from bot.knowledge.vectors import batches
from bot.reports import conversations
from bot.reports.finding import Filters, matching, tally
from bot.reports.sheets import as_csv
from bot.web.admin.access import AsManager
from bot.web.admin.forms import PAGE, PageNumber
from bot.web.admin.periods import ThisPeriod
from bot.web.pages import spreadsheet

router = APIRouter()

HEADINGS = ("id", "began", "question", "outcome", "why handed off", "intent", "risk", "rating", "cost in USD", "sample")


def _filters(request: Request) -> Filters:
    """A form sends its empty fields too."""
    try:
        return Filters.model_validate({name: UNSTORABLE.sub("", v) for name, v in request.query_params.items() if v})
    except ValidationError as error:
        raise CandorError("; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())) from error


Filtered = Annotated[Filters, Depends(_filters)]


@router.get("/conversations")
def find(visit: AsManager, period: ThisPeriod, filters: Filtered, page: PageNumber = 1) -> Response:
    with visit.site.db.read() as session:
        profile = load_profile(session)
        query = matching(session, period, profile, filters)
        ids = session.scalars(query.limit(PAGE + 1).offset((page - 1) * PAGE)).all()
        return visit.page(
            "conversations",
            period=period,
            filters=filters.model_dump(mode="json", exclude_defaults=True),
            intents=dict.fromkeys([*visit.site.shop.house_rules().intents(), *filter(None, [filters.intent])]),
            tally=tally(session, period, profile, filters),
            rows=conversations.as_counted(session, ids[:PAGE]),
            page=page,
            has_more=len(ids) > PAGE,
        )


@router.get("/conversations.csv")
def export(visit: AsManager, period: ThisPeriod, filters: Filtered) -> Response:
    with visit.site.db.read() as session:
        ids = session.scalars(matching(session, period, load_profile(session), filters)).all()
        own_labels = intents.own_labels(session)

    def parts() -> Iterator[bytes]:
        yield as_csv([HEADINGS])
        for batch in batches(ids, 1000):
            with visit.site.db.read() as session:
                found = conversations.as_counted(session, batch)
            yield as_csv(map(row, found), is_continued=True)

    def row(each: conversations.Summary) -> tuple[object, ...]:
        chat = each.conversation
        began = chat.created_at.astimezone(period.zone).isoformat(timespec="seconds")
        outcome = outcomes.WORDS[chat.outcome] if chat.outcome else ""
        intent = chat.intent and own_labels.get(chat.intent, chat.intent)
        rest = (intent, chat.risk, chat.rating, round(chat.cost, 6), chat.is_sample)
        return chat.id, began, each.question, outcome, each.why, *rest

    return spreadsheet(f"conversations-{period.first}-{period.last}", parts())
