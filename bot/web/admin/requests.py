"""Orders and requests in the inbox. It calls the same functions as Slack's buttons."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session

from actions.stores import Address
from bot.approvals import agent_requests, approver_actions, lifecycle, order_text
from bot.approvals.agent_requests import RequestForm
from bot.conversations import found_orders
from bot.conversations.found_orders import FoundOrder
from bot.conversations.transcript import UNSTORABLE
from bot.core.errors import CandorError
from bot.locales.requests import NOUNS
from bot.reports.conversations import likely_order
from bot.web.admin.access import AsAgent, AsManager, Visit, see
from bot.web.admin.conversation import find, show
from bot.web.admin.desk import do
from bot.web.admin.forms import RowId, RowOrNone, Searched, Typed
from models.approvals import Stage
from models.conversations import Conversation
from models.people import Agent

router = APIRouter()


@router.post("/conversations/{conversation_id}/requests/{request}/{version}/{button}")
def decide(
    conversation_id: str,
    request: RowId,
    version: RowId,
    button: str,
    visit: AsAgent,
    typed: Typed = "",
    reason: Typed = "",
    confirmed: Annotated[bool, Form()] = False,
) -> Response:
    def work(session: Session, conversation: Conversation, agent: Agent) -> None:
        approval = approver_actions.find(session, conversation, agent, button, request, version)
        approver_actions.decide(session, conversation, agent, approval, button, typed, reason)

    if button == "change_amount" and not confirmed:
        return _ask_to_confirm(visit, conversation_id, request, version, typed, reason)
    return do(visit, conversation_id, work, typed if button == "deny" else "")


@router.post("/inbox/approve")
def approve_together(visit: AsManager, request: Annotated[list[str], Form()]) -> Response:
    """Each is named with the version that the manager saw, and is recorded as their own decision."""
    left = []
    for shown in request:
        with visit.site.db.write() as session:
            named = {f"{each.id}/{each.version}": each for each in lifecycle.still_open(session)}
            held = lifecycle.locked(session, named[shown].id, [Stage.PENDING]) if shown in named else None
            if held and shown == f"{held[1].id}/{held[1].version}" and approver_actions.is_plain(held[1]):
                approver_actions.decide(session, held[0], session.merge(visit.agent), held[1], "approve")
            else:
                left.append(shown)
    return see(f"/inbox?approved={len(request) - len(left)}&left={len(left)}")


@router.get("/conversations/{conversation_id}/order")
def order(
    conversation_id: str, visit: AsAgent, number: Searched = "", amends: RowOrNone = 0, version: RowOrNone = 0
) -> Response:
    with visit.site.db.read() as session:
        conversation = find(session, visit, conversation_id)
        number = number.strip() or likely_order(session, conversation)
    try:
        with visit.site.db.read() as session:
            amended = agent_requests.amendable(session, conversation, amends, version) if amends else None
        found = (
            agent_requests.look_up(visit.site.db, visit.site.shop.store, conversation_id, number) if number else None
        )
    except CandorError as refusal:
        return _show_order(visit, conversation, number, refusal=str(refusal))
    form = agent_requests.form_for(conversation, found, amended) if found else None
    return _show_order(visit, conversation, number, found, form, (amends, version))


@router.post("/conversations/{conversation_id}/order")
async def raise_request(
    conversation_id: str, request: Request, visit: AsAgent, amends: RowOrNone = 0, version: RowOrNone = 0
) -> Response:
    typed = {name: UNSTORABLE.sub("", str(value)) for name, value in (await request.form()).items()}
    form = RequestForm(
        **{name: typed.get(name, "") for name in ("key", "kind", "reason", "amount", "explanation")},
        quantities={name.removeprefix("line "): count for name, count in typed.items()},
        address=Address(*(typed.get(part, "") for part in order_text.ADDRESS)),
    )
    return await run_in_threadpool(_raise, visit, conversation_id, form, (amends, version))


def _raise(visit: Visit, conversation_id: str, form: RequestForm, amends: tuple[int, int]) -> Response:
    try:
        with visit.site.db.write() as session:
            conversation = find(session, visit, conversation_id, lock=True)
            amended = agent_requests.amendable(session, conversation, *amends) if amends[0] else None
            agent_requests.submit(session, conversation, session.merge(visit.agent), form, amended)
    except CandorError as refusal:
        with visit.site.db.read() as session:
            conversation = find(session, visit, conversation_id)
        found = found_orders.last(conversation)
        found = found if found and found.key == form.key else None
        return _show_order(visit, conversation, found.order.name if found else "", found, form, amends, str(refusal))
    return see(f"/conversations/{conversation_id}#desk")


def _show_order(
    visit: Visit,
    conversation: Conversation,
    number: str,
    found: FoundOrder | None = None,
    form: RequestForm | None = None,
    amends: tuple[int, int] = (0, 0),
    refusal: str = "",
) -> Response:
    shown = {"found": found, "form": form, "amends": amends, "nouns": NOUNS}
    return visit.page(
        "order", 409 if refusal else 200, conversation=conversation, number=number, refusal=refusal, **shown
    )


def _ask_to_confirm(
    visit: Visit, conversation_id: str, request: int, version: int, typed: str, reason: str
) -> Response:
    with visit.site.db.read() as session:
        conversation = find(session, visit, conversation_id)
        try:
            approval = approver_actions.find(session, conversation, visit.agent, "change_amount", request, version)
        except CandorError as moved_on:
            return show(visit, conversation_id, str(moved_on))
    question = refusal = ""
    try:
        question = approver_actions.confirmation(approval, typed, reason)
    except CandorError as fault:
        refusal = str(fault)
    shown = {"question": question, "refusal": refusal, "typed": typed, "reason": reason}
    return visit.page("amount", 409 if refusal else 200, request=approval, **shown)
