"""A new request that is about an earlier one: it repeats it, brings it back, or changes it."""

from typing import cast

from bot.conversations.reasons import Reason
from bot.locales import request_news
from bot.locales import requests as words
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.effects import Reinstated
from bot.turn.flows.buttons import REFUND_ONLY
from bot.turn.flows.contradictions import IN_ONE_PARCEL
from bot.turn.flows.order_choice import is_same_order, may_be_for
from bot.turn.outcomes import ASK_THE_TEAM, Ask, Handoff
from bot.turn.tasks import Request
from bot.understanding.commands import (
    Edit,
    RequestKind,
    SetDetails,
    StartRequest,
)
from models.approvals import Kind


def as_an_amendment(details: SetDetails, dialogue: Dialogue) -> StartRequest | None:
    """Details that change the items of what was just filed take that request up again."""
    last = dialogue.memory.last_filed
    changes_items = any(item.edit is not Edit.NAME or item.has_a_wish for item in details.items)
    if not (last and last.kind in IN_ONE_PARCEL and changes_items and dialogue.can_list_orders):
        return None
    return StartRequest(kind=cast(RequestKind, last.kind), order_number=last.number or "", items=details.items)


def already_filed(command: StartRequest, dialogue: Dialogue) -> Handoff | None:
    filed = [each for each in dialogue.inquiry.filed if each.is_open and each.subject.kind is command.kind]
    if not (same := [each for each in filed if may_be_for(command, each.subject.order_name, dialogue)]):
        return None
    if command.items or command.address or command.address_from:  # It may be for other items, or correct the address.
        return None
    if not same[-1].is_withdrawn:
        if not command.order_number and len(dialogue.own_orders) > 1:  # It may be for another order.
            return None
        return Handoff(Reason.REQUEST_OPEN, opening=request_news.still_open(same[-1].subject, same[-1].stage))
    if command.reason or command.wanted:  # It is not what they confirmed, so they must see it again.
        return None
    dialogue.effects.append(Reinstated(same[-1].id))
    dialogue.remember(withdrawn=None)
    return Handoff(Reason.REQUEST_OPEN, opening=request_news.reinstated(same[-1].subject))


def may_mean_the_returns_refund(command: StartRequest, dialogue: Dialogue) -> bool:
    """Beside a return, "refund" seldom means that they would keep the goods. Only a button says that."""
    return command.kind is Kind.REFUND and not (command.items or command.reference or dialogue.reading.is_exact)


def refund_of_a_filed_return(command: StartRequest, dialogue: Dialogue) -> Ask | None:
    standing = [each for each in dialogue.inquiry.filed[-1:] if each.is_open and not each.is_withdrawn]
    for filed in standing:
        is_for_it = filed.subject.kind is Kind.RETURN and is_same_order(command.order_number, filed.subject.order_name)
        if is_for_it and may_mean_the_returns_refund(command, dialogue):
            text = joined(request_news.still_open(filed.subject, filed.stage), words.REFUND_FOLLOWS)
            return Ask(Reason.REQUEST_DETAILS, text, (REFUND_ONLY, ASK_THE_TEAM))
    return None


def to_change(command: StartRequest, dialogue: Dialogue) -> Request | None:
    """The earlier request that the shopper wants back, or wants another remedy for."""
    memory = dialogue.memory
    still_open = {(each.subject.kind, each.subject.order_name) for each in dialogue.inquiry.filed if each.is_open}
    filed = memory.last_filed if memory.last_filed and command.kind is not Kind.RETURN else None
    earlier = memory.withdrawn or (filed if filed and (filed.kind, filed.number) in still_open else None)
    if filed and earlier is filed and filed.kind is command.kind and len(dialogue.own_orders) > 1:
        return None  # It may be for another order.
    names_items = any(item.words or item.line or not item.has_a_wish for item in command.items)
    if not earlier or names_items or command.reference or not may_be_for(command, earlier.number, dialogue):
        return None
    is_for_the_same = earlier.kind is command.kind or (earlier.kind.is_about_items and command.kind.is_about_items)
    return earlier if is_for_the_same else None
