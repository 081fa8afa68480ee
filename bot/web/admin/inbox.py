"""The inbox: its lists, and what an agent does to several conversations at once."""

from collections.abc import Sequence
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Response
from sqlalchemy.orm import Session

from bot.approvals import approver_actions, lifecycle
from bot.conversations import letters
from bot.core.errors import CandorError
from bot.desk import moves, parking, staff, states, tag_rules, tags
from bot.jobs import outages, spending
from bot.mail import mailbox
from bot.reports import conversations, past
from bot.reports.conversations import Summary
from bot.reports.views import VIEWS, Lists
from bot.web.admin.access import AsAgent, Denied, Visit, see
from bot.web.admin.conversation import find
from bot.web.admin.forms import RowOrNone, Searched, Typed
from models.conversations import Conversation
from models.people import Agent

router = APIRouter(prefix="/inbox")

MOST_LISTED = 100
BulkAction = Literal["take", "assign", "tag", "snooze", "wait", "wake", "close"]


@router.get("")
def inbox(
    visit: AsAgent, view: Searched = "open", tag: Searched = "", approved: RowOrNone = 0, left: RowOrNone = 0
) -> Response:
    return _show(visit, view, tag, approved=approved, left=left)


@router.post("/next")
def take_next(visit: AsAgent) -> Response:
    with visit.site.db.write() as session:
        taken = states.take_next(session, session.merge(visit.agent))
    return see(f"/conversations/{taken.id}#desk" if taken else "/inbox")


@router.post("/pause")
def pause(visit: AsAgent, paused: Annotated[bool, Form()]) -> Response:
    with visit.site.db.write() as session:
        moves.pause_the_bot(session, visit.agent, paused=paused)
    return see("/inbox")


@router.post("/bulk")
def bulk(
    visit: AsAgent,
    action: Annotated[BulkAction, Form()],
    chosen: Annotated[list[str], Form(default_factory=list, max_length=MOST_LISTED)],
    colleague: Annotated[int, Form(ge=0, lt=2**31)] = 0,
    names: Typed = "",
    snooze: Typed = "",
    view: Searched = "open",
    tag: Searched = "",
) -> Response:
    """Each conversation has a transaction of its own, so one refusal stops no other."""

    def work(session: Session, conversation: Conversation, agent: Agent) -> None:
        match action:
            case "assign":
                states.assign(session, conversation, agent, staff.find(session, colleague))
            case "tag":
                tags.change(session, conversation, tags.names_in(names))
            case "snooze":
                moves.snooze(session, conversation, agent, snooze)
            case move:
                moves.MOVES[move].make(session, conversation, agent)

    refusals = {}
    for conversation_id in dict.fromkeys(chosen):
        try:
            with visit.site.db.write() as session:
                work(session, find(session, visit, conversation_id, lock=True), session.merge(visit.agent))
        except CandorError as refusal:
            refusals[conversation_id] = str(refusal)
    if not refusals:
        return see(f"/inbox?{_query(view, tag)}")
    with visit.site.db.read() as session:
        refused = [(row, refusals[row.conversation.id]) for row in conversations.summaries(session, list(refusals))]
    return _show(visit, view, tag, refused=refused)


def _query(view: str, tag: str) -> str:
    return urlencode({"tag": tag} if tag else {"view": view})


def _show(
    visit: Visit, view: str, tag: str, *, approved: int = 0, left: int = 0, refused: Sequence[tuple[Summary, str]] = ()
) -> Response:
    if view not in VIEWS:
        raise Denied(404, "There is no such list.")
    with visit.site.db.read() as session:
        troubles = [outages.in_words(outage) for outage in outages.current(session)]
        troubles += filter(None, [mailbox.stall(session, visit.site.settings)])
        troubles += spending.warnings(session) if visit.agent.is_manager else []
        requests, lists = lifecycle.still_open(session), Lists(conversations.queue(session), visit.agent)
        return visit.page(
            "inbox",
            409 if refused else 200,
            lists=lists,
            views=VIEWS,
            view=None if tag else view,
            tag=tag,
            query=_query(view, tag),
            rows=lists.tagged(tag) if tag else lists.view(view),
            most=MOST_LISTED,
            refused=refused,
            colleagues=staff.colleagues(session),
            snoozes=parking.SNOOZES,
            known_tags=tag_rules.in_use(session, lists.tags),
            troubles=troubles,
            requests=requests,
            unmailed=past.unmailed(session),
            set_aside=len(letters.set_aside(session)),
            plain=list(filter(approver_actions.is_plain, requests)),
            approved=approved,
            left=left,
        )
