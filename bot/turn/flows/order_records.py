"""Answers from the record of a shopper's own order, as far as their proof allows."""

from dataclasses import replace
from decimal import Decimal

from sqlalchemy import select

from actions.identity import Identity
from actions.money import Money
from actions.stores import StoreOrder
from bot.approvals import request_text, return_terms
from bot.conversations.reasons import Reason
from bot.locales import order_records as words
from bot.locales import request_news, requests
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.flows.selection import fit, together
from bot.turn.inquiry import Filed
from bot.turn.outcomes import ASK_THE_TEAM, Answer, Ask, Attempt, Choice, Handoff, Outcome
from bot.turn.tasks import FindingOrder
from bot.understanding.commands import Obstacle, Record, SetDetails
from models.approvals import Approval, Kind, Stage

MAIL_A_CODE = Choice(words.MAIL_A_CODE, SetDetails(gap=Obstacle.WANTS_CODE))
APPROVED = (Stage.BY_HAND, Stage.DONE)


def answer(task: FindingOrder, order: StoreOrder, identity: Identity, dialogue: Dialogue) -> Outcome:
    if task.about is Record.REQUEST:
        text = _news(order, identity, dialogue)
    elif task.about is Record.SENDING:
        text = _how_to_send_it(order, dialogue)
    else:
        text = _fact(task, order, dialogue) if identity.sees_details else ""
    if text:
        may_want_more = task.about in (Record.REQUEST, Record.PAID)
        return Answer(Reason.ORDER_FOUND, Attempt(text, 1.0), choices=(ASK_THE_TEAM,) if may_want_more else ())
    if identity.sees_details:
        opening = words.nothing_on_record(order.name) if task.about is Record.REQUEST else ""
        return Handoff(Reason.HIGH_RISK if opening else Reason.NO_ANSWER, opening=opening)
    if task.about is Record.REQUEST or not dialogue.shop.settings.smtp_url:
        return Handoff(Reason.HIGH_RISK if task.about is Record.REQUEST else Reason.UNVERIFIED)
    dialogue.remember(task=task)
    return Ask(Reason.ORDER_DETAILS, words.NEEDS_A_CODE, (MAIL_A_CODE, ASK_THE_TEAM))


def requests_on(order: StoreOrder, dialogue: Dialogue) -> list[Approval]:
    """Those of other conversations only for a shopper who is proved."""
    is_proved = bool(dialogue.identity and dialogue.identity.sees_details and dialogue.identity.owns(order))
    on_it = select(Approval).filter_by(order_id=order.id).where(Approval.kind != Kind.CUSTOM).order_by(Approval.id)
    with dialogue.shop.db.read() as session:
        found = session.scalars(on_it if is_proved else on_it.filter_by(conversation_id=dialogue.inquiry.conversation))
        return [each for each in found if each.stage is not Stage.WITHDRAWN]


def has_a_return(dialogue: Dialogue) -> bool:
    if any(each.subject.kind.sends_goods_back for each in dialogue.filed):
        return True
    return any(each.kind.sends_goods_back for order in dialogue.own_orders for each in requests_on(order, dialogue))


def _fact(task: FindingOrder, order: StoreOrder, dialogue: Dialogue) -> str:
    lines = together(order.lines)
    if task.about is Record.ADDRESS:
        return words.address(order.name, str(order.address)) if order.address else ""
    if task.about is Record.ITEMS:
        contents = [requests.line(line.name, line.quantity or line.refunded) for line in lines]
        return words.contents(order.name, contents, order.progress)
    if not order.paid:
        return words.not_paid(order.name)
    said = " ".join([dialogue.inquiry.message, *(item.in_english or item.words for item in task.items)])
    named = [line for line in lines if fit(said, line)[0]] or lines * (len(lines) > 1)
    costs = [words.cost(n.name, str(Money(n.price, order.currency)), n.quantity) for n in named if n.price]
    return joined(words.paid(order.name, str(Money(order.paid, order.currency)), costs), _refunded(order, dialogue))


def _news(order: StoreOrder, identity: Identity, dialogue: Dialogue) -> str:
    stored = requests_on(order, dialogue)
    news = {each.id: _stage_of(each, order, identity) for each in stored}
    unstored = (each for each in dialogue.filed if each.subject.order_name == order.name and each.id not in news)
    told = [*news.values(), *(request_news.still_open(each.subject, each.stage) for each in unstored)]
    if identity.sees_details:
        told += [_paid_for(each, order) for each in dialogue.filed if each.subject.order_name == order.name]
    is_told = _paid_back(order, dialogue) == sum(each.amount or 0 for each in stored if each.stage is Stage.DONE)
    return joined(*told, _refunded(order, dialogue) if identity.sees_details and not is_told else "")


def _paid_for(filed: Filed, order: StoreOrder) -> str:
    """What a request that is still open may bring back. The sum itself is the approver's to decide."""
    paid = order.refundable if filed.subject.kind is Kind.CANCEL else Decimal(0)
    if filed.subject.kind in (Kind.REFUND, Kind.RETURN):
        paid = sum((line.price * filed.lines.get(line.id, 0) for line in order.lines), paid)
    return words.paid_for_it(str(Money(paid, order.currency))) if paid and filed.is_open else ""


def _stage_of(approval: Approval, order: StoreOrder, identity: Identity) -> str:
    amount = str(Money(approval.amount, order.currency)) if approval.amount and identity.sees_details else ""
    subject = replace(request_text.subject(approval), amount=amount)
    if approval.kind.sends_goods_back and approval.stage in APPROVED:
        return request_news.approved(subject)
    return request_text.news(approval, subject) or request_news.still_open(subject, approval.stage)


def _refunded(order: StoreOrder, dialogue: Dialogue) -> str:
    amount = _paid_back(order, dialogue)
    return words.refunded(order.name, str(Money(amount, order.currency))) if amount > 0 else ""


def _paid_back(order: StoreOrder, dialogue: Dialogue) -> Decimal:
    """An imported order counts what staff have still to pay, so that it can't be asked for twice."""
    if dialogue.shop.store.is_live:
        return order.refunded
    return order.refunded - sum(
        each.amount or 0 for each in requests_on(order, dialogue) if each.stage is Stage.BY_HAND
    )


def _how_to_send_it(order: StoreOrder, dialogue: Dialogue) -> str:
    returns = [each for each in requests_on(order, dialogue) if each.kind.sends_goods_back and each.stage in APPROVED]
    if returns:
        with dialogue.shop.db.read() as session:
            return "\n\n".join(return_terms.instructions(session, returns[-1]))
    for each in dialogue.filed:
        if each.subject.kind.sends_goods_back and each.subject.order_name == order.name and each.is_open:
            return joined(request_news.still_open(each.subject, each.stage), words.ONCE_APPROVED)
    return ""
