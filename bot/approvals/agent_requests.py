"""An agent looks up an order, and raises or amends a request on it. It is checked and approved like any other."""

import secrets
from dataclasses import dataclass, field

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from actions import addresses
from actions.identity import Identity, Proof, is_named_in, own_order
from actions.money import Money
from actions.stores import Address, Store, StoreDown, StoreOrder
from bot.approvals import amounts, lifecycle, request_text, return_terms
from bot.conversations import found_orders, identities, transcript
from bot.conversations.found_orders import FoundOrder
from bot.core.database import Database
from bot.core.errors import CandorError
from bot.core.text import EMAIL
from bot.desk import states
from bot.locales import request_news
from bot.locales.grammar import joined
from models.approvals import Approval, Kind, LineClaim, Stage
from models.conversations import Conversation, Role
from models.people import Agent

MOST_EMAILS = 3
AMENDABLE = "kind action identity items reason address amount full_amount explanation fee raised_by".split()


@dataclass(frozen=True)
class RequestForm:
    """As the agent typed it."""

    key: str = ""
    kind: str = ""
    quantities: dict[str, str] = field(default_factory=dict)
    """By line id."""
    reason: str = ""
    amount: str = ""
    explanation: str = ""
    address: Address = field(default_factory=lambda: Address("", "", "", "", "", ""))


def look_up(db: Database, store: Store, conversation_id: str, number: str) -> FoundOrder:
    """The order is kept on the conversation, so that sending its form needs no call to the store."""
    with db.read() as session:
        conversation = transcript.find(session, conversation_id)
        said = [m.text for m in transcript.messages(session, conversation_id) if m.role is Role.SHOPPER]
        filed = [each.identity for each in lifecycle.of_conversation(session, conversation_id) if each.identity]
    proved = [identities.known(conversation), *(each for each in map(identities.from_json, filed) if each.is_strong)]
    emails = list(dict.fromkeys(email.strip("'.") for text in reversed(said) for email in EMAIL.findall(text)))
    claimed = [Identity(email, Proof.MATCHED) for email in emails[:MOST_EMAILS] if not conversation.began_by_mail]
    number = number.strip().lstrip("#")
    try:
        order, identity = own_order(store, number, *proved, *claimed) or (store.find_order(number), None)
    except StoreDown as failure:
        raise CandorError(f"{failure}. Try again in a moment.") from failure
    if not order:
        raise CandorError(f"{store.name} has no order {number}.")
    if identity and not identity.sees_details and not is_named_in((EMAIL.sub(" ", text) for text in said), order):
        identity = None
    with db.write() as session:
        conversation = transcript.find(session, conversation_id, lock=True)
        return keep(session, conversation, order, identity) if identity else FoundOrder(order, None, "")


def keep(session: Session, conversation: Conversation, order: StoreOrder, identity: Identity) -> FoundOrder:
    before = found_orders.last(conversation)
    is_same = before and before.order.id == order.id and not _is_used(session, before.key)
    found = FoundOrder(order, identity, before.key if before and is_same else secrets.token_hex(16))
    found_orders.keep(conversation, found)
    return found


def may_amend(approval: Approval) -> bool:
    is_untouched = approval.stage is Stage.PENDING and not approval.started_at
    fits_the_form = approval.kind not in (Kind.CUSTOM, Kind.EDIT) and not approval.has_new_items
    return is_untouched and fits_the_form and not approval.is_follow_up


def amendable(session: Session, conversation: Conversation, number: int, version: int) -> Approval:
    approval = session.get(Approval, number, populate_existing=True)
    if not approval or approval.conversation_id != conversation.id:
        raise CandorError("This conversation has no such request.")
    if approval.version != version or not may_amend(approval):
        raise CandorError(
            joined(f"That request has moved on. {request_text.status(approval)}.", request_text.warning(approval))
        )
    return approval


def form_for(conversation: Conversation, found: FoundOrder, amended: Approval | None) -> RequestForm:
    """Filled in from the request that it amends, or from what the bot had collected."""
    address = found.order.address or RequestForm().address
    if not amended:
        begun = conversation.request_under_way
        return RequestForm(found.key, begun.get("kind", ""), reason=begun.get("reason", ""), address=address)
    has_own_amount = amended.full_amount or amended.is_partial
    return RequestForm(
        found.key,
        amended.kind,
        {item["id"]: str(item["quantity"]) for item in amended.items},
        amended.reason,
        str(amended.amount) if has_own_amount else "",
        amended.explanation,
        Address(**amended.address) if amended.address else address,
    )


def submit(
    session: Session, conversation: Conversation, agent: Agent, form: RequestForm, amended: Approval | None = None
) -> None:
    if not amended and _is_used(session, form.key):
        return
    if not agent.may_approve or conversation.blocked_at:
        states.require_holder(conversation, agent)
    found = found_orders.last(conversation)
    if not found or found.key != form.key or (amended and amended.order_id != found.order.id):
        raise CandorError("Another order has been looked up since. Look this one up again.")
    approval = _drafted(session, found, form)
    approval.raised_by = agent.name
    approval.leaves_items_out = _leaves_items_out(approval, found.order, amended)
    if amended:
        amended.leaves_items_out = approval.leaves_items_out
        session.execute(delete(LineClaim).filter_by(approval_id=amended.id))
        for name in AMENDABLE:
            setattr(amended, name, getattr(approval, name))
        approval, amended.later_words, amended.is_withdrawn, amended.rule_id = amended, [], False, None
    if not lifecycle.file(session, conversation, approval, found.order):
        raise CandorError("One of those items has an open request already. Amend or decide that one.")
    if refusals := [each for each in approval.checks if each["binding"] and not each["passed"]]:
        raise CandorError(" ".join(f"{each['name']}: {each['detail']}." for each in refusals))
    conversation.memory = conversation.memory | {"task": {"name": "idle"}, "buttons": {}, "queued": []}
    states.note_reply(session, conversation, agent)
    raised = request_news.raised(request_text.subject(approval), agent.name, is_amended=bool(amended))
    said = joined(raised, return_terms.in_words(session, approval, found.order))
    lifecycle.advance(session, conversation, approval, Stage.PENDING, by=agent if amended else None, said=said)


def _leaves_items_out(approval: Approval, order: StoreOrder, amended: Approval | None) -> bool:
    """Without a request of the shopper's own to go by, they may have asked for the whole order."""
    asked = {line.id: line.quantity for line in order.lines}
    if amended and not amended.leaves_items_out:
        asked = {item["id"]: item["quantity"] for item in amended.items}
    given = {item["id"]: item["quantity"] for item in approval.items}
    return approval.kind is Kind.REFUND and any(given.get(line, 0) < count for line, count in asked.items())


def _is_used(session: Session, key: str) -> bool:
    return bool(session.scalar(select(exists().where(Approval.key == key))))


def _drafted(session: Session, found: FoundOrder, form: RequestForm) -> Approval:
    order = found.order
    if form.kind not in found.kinds:
        raise CandorError("Choose what the request is for.")
    kind = Kind(form.kind)
    items = _items(order, form) if kind.is_about_items else {}
    if kind.is_about_items and not items and not (kind is Kind.REFUND and form.amount.strip()):
        raise CandorError("Say how many of each item it is for.")
    if not form.reason.strip():
        raise CandorError("Give the reason, for the approver.")
    approval = lifecycle.drafted(session, kind, order, found.identity, items)
    approval.key, approval.reason = found.key, transcript.checked(form.reason, amounts.LONGEST_REASON)
    has_one = kind is Kind.REFUND and form.explanation.strip()
    approval.explanation = transcript.checked(form.explanation, amounts.LONGEST_REASON) if has_one else ""
    if kind is Kind.ADDRESS:
        approval.address = vars(_address(form))
    if kind is Kind.REFUND and form.amount.strip():
        amount = amounts.read(form.amount, Money(order.refundable, order.currency))
        if not items and amount == order.refundable and any(line.quantity for line in order.lines):
            raise CandorError("That is all that is left of the order, so say how many of each item it is for.")
        amounts.require_a_reason(amount, approval.amount if items else None, form.explanation)
        amounts.change(approval, amount, form.explanation)
    return approval


def _items(order: StoreOrder, form: RequestForm) -> dict[str, int]:
    items = {}
    for line in order.lines:
        typed = form.quantities.get(line.id, "").strip() or "0"
        if not (typed.isdecimal() and len(typed) < 10 and int(typed) <= line.quantity):
            raise CandorError(f"For {line.name}, give a whole number from 0 to {line.quantity}.")
        items[line.id] = int(typed)
    return {line: count for line, count in items.items() if count}


def _address(form: RequestForm) -> Address:
    try:
        return addresses.checked(form.address)
    except addresses.BadAddress as fault:
        raise CandorError(str(fault)) from fault
