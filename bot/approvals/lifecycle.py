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
from actions.stores import StoreOrder
from bot.approvals import request_text, return_terms, rule_checks
from bot.conversations import transcript
from bot.conversations.reasons import MONEY, Reason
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
MOST_LATER_WORDS, LONGEST_WORDS = 5, 160


def drafted(
    session: Session, kind: Kind, order: StoreOrder | None, identity: Identity | None, items: dict[str, int]
) -> Approval:
    """A request that is not yet filed. `items` are quantities by line id."""
    lines = [line for line in order.lines if line.id in items] if order else []
    return Approval(
        key=secrets.token_hex(16),
        kind=kind,
        action=action_name(kind),
        order_id=order and order.id,
        order_name=order and order.name,
        identity=identity and vars(identity),
        items=[{"id": n.id, "name": n.name, "quantity": items[n.id], "price": str(n.price)} for n in lines],
        reason="",
        amount=rules.cost(kind, order, items) if order else None,
        fee=return_terms.fee(session, kind, order) if order else None,
        currency=order.currency if order else "",
        checks=[],
        refunded=Decimal(0),
        refundable=Decimal(0),
    )


def file(
    session: Session,
    conversation: Conversation,
    approval: Approval,
    order: StoreOrder | None,
    replaces: int | None = None,
) -> bool:
    """False if one of its lines has an open request already, in any conversation, but for the one it replaces."""
    earlier = session.scalar(select(Approval).filter_by(id=replaces, stage=Stage.PENDING))
    approval.conversation_id = conversation.id
    if order:
        rule_checks.record(session, approval, order)
    lines = [item["id"] for item in approval.items] or [line.id for line in (order.lines if order else ())]
    try:
        with session.begin_nested():
            if earlier:
                session.execute(delete(LineClaim).filter_by(approval_id=earlier.id))
            session.add(approval)
            session.flush()
            session.add_all(
                LineClaim(order_id=approval.order_id, line_id=n, approval_id=approval.id) for n in sorted(lines)
            )
    except IntegrityError:
        return False
    if earlier:
        advance(session, conversation, earlier, Stage.WITHDRAWN, note="The shopper replaced it with another request")
    return True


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
    if news := said or request_text.news(approval):
        tell(session, conversation, approval, news, choices)
    if stage is Stage.APPROVED and before is not Stage.RUNNING:
        outbox.add(session, JobKind.EXECUTE, conversation.id, approval=approval.id)
    if owes_instructions or stage in (Stage.PENDING, Stage.UNKNOWN, Stage.FAILED):
        states.call_back(session, conversation)
    elif stage in (Stage.DONE, Stage.BY_HAND, Stage.ACCEPTED):
        states.release(session, conversation)
    elif stage is Stage.WITHDRAWN:
        states.release(session, conversation, settled=Reason.REQUEST_WITHDRAWN)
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
