"""Every step of a request, from filing to its end. The caller holds its conversation's lock."""

import secrets
from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from actions import rules
from actions.changes import action_name
from actions.identity import Identity
from actions.stores import Line, NewItem, StoreOrder
from bot.approvals import request_text, return_terms, rule_checks
from bot.conversations import transcript
from bot.conversations.reasons import MONEY
from bot.desk import states
from bot.jobs import events, outbox
from bot.jobs.events import Event
from bot.locales import request_news, returns
from models.approvals import ENDED, Approval, Kind, LineClaim, Stage
from models.base import now
from models.conversations import Conversation, Role
from models.handoffs import JobKind
from models.people import Agent

NEEDS_A_PERSON = {
    Stage.PENDING: "Needs approval",
    Stage.UNKNOWN: "Check in the store whether this went through",
    Stage.BY_HAND: "Approved: to do by hand",
    Stage.FAILED: "The store refused an approved request",
}
DECISIONS = (Stage.APPROVED, Stage.DENIED, Stage.WITHDRAWN)
NO_INSTRUCTIONS = "Tell the shopper how to send it back. With instructions under Settings, the bot does that"
THE_ADDRESS = "address"
"""It is claimed as a line is, so that an order's items and its address can each have a request."""
MOST_LATER_WORDS, LONGEST_WORDS = 5, 160


def drafted(
    session: Session,
    kind: Kind,
    order: StoreOrder | None,
    identity: Identity | None,
    items: dict[str, int],
    new_items: dict[str, NewItem] | None = None,
) -> Approval:
    """A request that is not yet filed. `items` are quantities by line id, and `new_items` what takes their place."""
    lines, new_items = order.lines if order else (), new_items or {}
    approval = Approval(
        key=secrets.token_hex(16),
        kind=kind,
        action=action_name(kind),
        order_id=order and order.id,
        order_name=order and order.name,
        identity=identity and vars(identity),
        items=[_item(line, items[line.id], new_items.get(line.id)) for line in lines if line.id in items],
        lines={line.id: line.quantity for line in lines} if kind is Kind.EDIT else {},
        reason="",
        fee=return_terms.fee(session, kind, order) if order else None,
        currency=order.currency if order else "",
        checks=[],
        refunded=Decimal(0),
        refundable=Decimal(0),
    )
    if order:
        _add_up(approval, order)
    return approval


def _item(line: Line, quantity: int, new: NewItem | None) -> dict[str, Any]:
    item = {"id": line.id, "name": line.name, "quantity": quantity, "price": str(line.price)}
    return item | {"new": rule_checks.NEW_ITEM.dump_python(new, mode="json")} if new else item


def _add_up(approval: Approval, order: StoreOrder) -> None:
    change = rule_checks.as_change(approval, order)
    approval.amount = rules.cost(approval.kind, order, change.items)
    is_priced = approval.kind is Kind.EDIT or (change.new_items and change.new_items.keys() == change.items.keys())
    approval.balance = rules.balance(order, change.items, change.new_items) if is_priced else None


def left_of(kind: Kind, items: list[dict[str, Any]], later: Approval) -> list[dict[str, Any]]:
    """The items of a request that still stand, once a later one has contradicted it."""
    taken = {item["id"] for item in later.items}
    left = [item for item in items if item["id"] not in taken]
    is_restated = kind is later.kind and kind is not Kind.REFUND
    return [] if is_restated or not taken else left


def file(
    session: Session,
    conversation: Conversation,
    approval: Approval,
    order: StoreOrder | None,
    replaces: Collection[int] = (),
) -> bool:
    """False if one of its lines has an open request already, in any conversation, but for those that it replaces."""
    earlier = session.scalars(select(Approval).where(Approval.id.in_(replaces), Approval.stage == Stage.PENDING)).all()
    approval.conversation_id = conversation.id
    if order:
        rule_checks.record(session, approval, order)
    try:
        with session.begin_nested():
            for each in earlier:
                kept = [item["id"] for item in left_of(each.kind, each.items, approval)]
                session.execute(delete(LineClaim).filter_by(approval_id=each.id).where(LineClaim.line_id.not_in(kept)))
            session.add(approval)
            session.flush()
            session.add_all(
                LineClaim(order_id=approval.order_id, line_id=line, approval_id=approval.id)
                for line in sorted(_claimed_by(approval, order))
            )
    except IntegrityError:
        return False
    for each in earlier:
        if order and (left := left_of(each.kind, each.items, approval)):
            _cut_down(session, each, left, order)
        else:
            advance(session, conversation, each, Stage.WITHDRAWN, note="The shopper replaced it with another request")
    return True


def _claimed_by(approval: Approval, order: StoreOrder | None) -> list[str]:
    if approval.kind is Kind.ADDRESS:
        return [THE_ADDRESS]
    lines = [item["id"] for item in approval.items] or [line.id for line in (order.lines if order else ())]
    return [*lines, THE_ADDRESS] if approval.kind is Kind.CANCEL else lines


def _cut_down(session: Session, approval: Approval, items: list[dict[str, Any]], order: StoreOrder) -> None:
    approval.items, approval.full_amount, approval.version = items, None, approval.version + 1
    _add_up(approval, order)
    rule_checks.record(session, approval, order)


def announce(session: Session, conversation: Conversation, approval: Approval) -> None:
    is_in_the_post = approval.stage is Stage.BY_HAND and approval.kind is Kind.RETURN and not approval.note
    heading = None if is_in_the_post else NEEDS_A_PERSON.get(approval.stage)
    outbox.add(session, JobKind.CARD, conversation.id, MONEY, announce=heading, approval=approval.id)


def advance(
    session: Session,
    conversation: Conversation,
    approval: Approval,
    stage: Stage,
    *,
    by: Agent | None = None,
    note: str = "",
    said: str = "",
    choices: Sequence[str] = (),
) -> None:
    """`said` is told to the shopper in place of the usual words, with `choices` as its buttons."""
    before = approval.stage
    approval.stage, approval.note, approval.version = stage, note, approval.version + 1
    step = {"at": now().isoformat(), "stage": stage, "by": by and by.name, "amount": str(approval.amount or "")}
    approval.history = [*approval.history, step | {"note": note}]
    if stage in ENDED:
        approval.ended_at = now()
        session.execute(delete(LineClaim).where(LineClaim.approval_id == approval.id))
    if stage in ENDED and stage is not Stage.DONE:  # So the rest of a partial refund can be approved again.
        session.execute(update(Approval).filter_by(followed_by=approval.id).values(followed_by=None))
    if by and stage in DECISIONS:
        about = {"request": approval.key, "kind": approval.kind, "order": approval.order_name, "decision": stage}
        money = {"amount": str(approval.amount) if approval.amount else None, "currency": approval.currency or None}
        events.publish(session, Event.REQUEST_DECIDED, conversation.id, **about, **money, by=by.name)
    owes_instructions = False
    if approval.kind.sends_goods_back and stage in (Stage.DONE, Stage.BY_HAND) and before is not Stage.BY_HAND:
        how = return_terms.instructions(session, approval)
        owes_instructions = not how
        paragraphs = [*how, returns.NEXT[approval.kind]] if how else [returns.TEAM_WILL_EXPLAIN]
        said = "\n\n".join([request_news.approved(request_text.subject(approval)), *paragraphs])
        approval.note = NO_INSTRUCTIONS if owes_instructions else note
    if news := said or request_text.news(approval, request_text.subject(approval)):
        tell(session, conversation, approval, news, choices)
    if stage is Stage.APPROVED and before is not Stage.RUNNING:
        outbox.add(session, JobKind.EXECUTE, conversation.id, approval=approval.id)
    if owes_instructions or stage in (Stage.PENDING, Stage.UNKNOWN, Stage.FAILED):
        states.call_back(session, conversation)
    if owes_instructions or stage is Stage.FAILED:
        states.owe_a_reply(session, conversation)
    if stage in (Stage.DONE, Stage.BY_HAND, Stage.ACCEPTED, Stage.WITHDRAWN):
        states.release(session, conversation)
    if Stage.RUNNING not in (before, stage) or stage not in (Stage.RUNNING, Stage.APPROVED):
        announce(session, conversation, approval)


def tell(
    session: Session, conversation: Conversation, approval: Approval, news: str, choices: Sequence[str] = ()
) -> None:
    extras: dict[str, Any] = {"request": approval.stage}
    if choices:
        extras["choices"] = [{"text": text} for text in choices]
    transcript.append(session, conversation, Role.SYSTEM, news, mirror=False, extras=extras)


def note_message(session: Session, conversation: Conversation, text: str) -> None:
    """The shopper may be taking a request back, so none is approved or sent until a person has seen their words."""
    for approval in open_in(session, conversation.id):
        first, *later = *approval.later_words, text[:LONGEST_WORDS]
        approval.later_words = [first, *later[1 - MOST_LATER_WORDS :]]
        if approval.awaits_its_rule:
            approval.rule_id = None
        if approval.stage in (Stage.PENDING, Stage.UNKNOWN):
            approval.version += 1
        outbox.add(session, JobKind.CARD, conversation.id, MONEY)


def withdraw(session: Session, conversation: Conversation, approval_id: int, words: str) -> None:
    """Mark it. Only a person ends it, since a model may have misread the shopper."""
    approval = session.get_one(Approval, approval_id)
    # An approval since the message was stored has cleared its words, which are what stops the worker.
    approval.is_withdrawn, approval.later_words = True, [words[:LONGEST_WORDS]]
    text = f"The shopper has taken back a request: {request_text.title(approval)}. {request_text.status(approval)}."
    outbox.add(session, JobKind.CARD, conversation.id, MONEY)
    outbox.add(session, JobKind.ANNOUNCE, conversation.id, MONEY, text=text)


def reinstate(session: Session, conversation: Conversation, approval_id: int) -> None:
    """The shopper's words stay on it, so a person still reads them before it is approved or sent."""
    approval = session.get_one(Approval, approval_id)
    approval.is_withdrawn = False
    text = f"The shopper wants a request after all: {request_text.title(approval)}. {request_text.status(approval)}."
    outbox.add(session, JobKind.CARD, conversation.id, MONEY)
    outbox.add(session, JobKind.ANNOUNCE, conversation.id, MONEY, text=text)


def open_in(session: Session, conversation_id: str) -> list[Approval]:
    own = select(Approval).where(Approval.conversation_id == conversation_id, Approval.stage.not_in(ENDED))
    return list(session.scalars(own.order_by(Approval.id)))


def locked(session: Session, approval_id: int, stages: Collection[Stage]) -> tuple[Conversation, Approval] | None:
    """For a worker: the request with its conversation locked, if it is still at one of these stages."""
    conversation_id = session.scalars(select(Approval.conversation_id).where(Approval.id == approval_id)).one()
    conversation = transcript.find(session, conversation_id, lock=True)
    approval = session.get_one(Approval, approval_id, populate_existing=True)
    return (conversation, approval) if approval.stage in stages else None


def of_conversation(session: Session, conversation_id: str) -> list[Approval]:
    """The open ones first, and then the newest."""
    own = select(Approval).where(Approval.conversation_id == conversation_id)
    return list(session.scalars(own.order_by(Approval.stage.in_(ENDED), Approval.id.desc())))


def still_open(session: Session) -> list[Approval]:
    return list(session.scalars(select(Approval).where(Approval.stage.not_in(ENDED)).order_by(Approval.id)))
