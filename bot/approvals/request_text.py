"""A request in words: for the team, and for the shopper."""

from dataclasses import replace
from decimal import Decimal

from actions.money import Money
from actions.stores import Address, NewItem
from bot.approvals import rule_checks
from bot.conversations import identities
from bot.core.text import counted
from bot.locales import request_news
from bot.locales.grammar import quoted
from bot.locales.request_news import Subject
from bot.locales.requests import NOUNS, line
from models.approvals import ENDED, Approval, Kind, Stage

STAGES = {
    Stage.PENDING: "Waiting for approval",
    Stage.APPROVED: "Being carried out",
    Stage.RUNNING: "Being carried out",
    Stage.ACCEPTED: "The store is working on it",
    Stage.UNKNOWN: "The outcome is unknown, so look at the order in the store",
    Stage.BY_HAND: "To do by hand",
    Stage.DONE: "Done",
    Stage.DENIED: "Denied",
    Stage.FAILED: "The store refused",
    Stage.WITHDRAWN: "Withdrawn",
}
NOT_REFUNDED = "It is canceled, but not refunded"
TO_DO = {
    Kind.CANCEL: NOT_REFUNDED,
    Kind.REFUND: "The store cannot send this money. Pay it back yourself, and record the refund in the store",
    Kind.ADDRESS: "The warehouse has the order with its old address. Give it the new one",
}
"""Why a live store has left a request to staff."""
TO_SETTLE = "The order is edited. Collect or pay back the difference in the store"
TO_PROCESS = "Once the parcel is back, process the return in Shopify, which releases the new item"
AWAITED = {Kind.RETURN: "Waiting for the parcel", Kind.EXCHANGE: "Waiting for the parcel, then the new item"}


def title(approval: Approval) -> str:
    name = NOUNS[approval.kind] if approval.kind is not Kind.CUSTOM else approval.action.removeprefix("action_")
    name = "partial refund" if approval.is_partial else name
    money = f", {Money(approval.amount, approval.currency)}" if approval.amount else ""
    return name.replace("_", " ").capitalize() + (f" for {approval.order_name}" if approval.order_name else "") + money


def facts(approval: Approval) -> dict[str, str]:
    beyond = approval.amount - approval.price if approval.amount and approval.price else Decimal(0)
    off = [line(item["name"], item["quantity"]) for item in approval.items if item["quantity"]]
    new_items = rule_checks.new_items(approval.items)
    given = {
        "Take out" if approval.kind is Kind.EDIT else "Items": ", ".join(off),
        "Put in" if approval.kind is Kind.EDIT else "In exchange": ", ".join(map(_with_its_sku, new_items.values())),
        "Difference": _difference(approval),
        "New address": str(Address(**approval.address)) if approval.address else "",
        f"Raised by {approval.raised_by}" if approval.raised_by else "In their words": approval.reason,
        **{f"Slot {name}": str(value) for name, value in approval.slots.items() if value is not None},
        "Fee": str(Money(approval.fee, approval.currency)) if approval.fee else "",
        "Cut from": str(Money(approval.full_amount, approval.currency))
        if approval.rest and approval.full_amount
        else "",
        "Beyond the items": f"{Money(beyond, approval.currency)}, such as shipping" if round(beyond, 2) > 0 else "",
        "For the shopper": approval.explanation,
        "Shopper": str(identities.from_json(approval.identity)) if approval.identity else "Not identified",
    }
    return {name: value for name, value in given.items() if value}


def _with_its_sku(new: NewItem) -> str:
    return line(new.name, new.quantity) + (f" (SKU {new.sku})" if new.sku else "")


def _difference(approval: Approval) -> str:
    if not approval.balance:
        return "" if approval.balance is None else "None"
    money = Money(abs(approval.balance), approval.currency)
    return f"The shopper owes {money}" if approval.balance > 0 else f"The shop owes the shopper {money}"


def status(approval: Approval) -> str:
    steps = [step for step in approval.history if step["by"]]
    verbs = {Stage.PENDING: "amended", Stage.APPROVED: "approved", Stage.DONE: "marked done"}
    people = ", ".join(f"{verbs.get(step['stage'], 'decided')} by {step['by']}" for step in steps[-2:])
    stage = (
        AWAITED.get(approval.kind, STAGES[Stage.BY_HAND]) if approval.stage is Stage.BY_HAND else STAGES[approval.stage]
    )
    if approval.awaits_its_rule and (rule := approval.rule):
        wait = counted(rule.wait_minutes, "minute")
        stage += f". Unless it is stopped, {rule.manager.name}'s standing rule approves it {wait} after it was posted"
    people += ", by a standing rule" if approval.approved_by_rule_at and len(steps) == 1 else ""
    return stage + (f" ({people})" if people else "") + (f": {approval.note}" if approval.note else "")


def warning(approval: Approval) -> str:
    """For whoever is about to decide it, or to carry it out."""
    is_moot = approval.stage in ENDED and not (approval.is_withdrawn and approval.stage is Stage.DONE)
    if is_moot or not approval.later_words:
        return ""
    opening = "Withdrawn by the shopper, who wrote" if approval.is_withdrawn else "The shopper has since written"
    return f"{opening} {' '.join(map(quoted, approval.later_words))}"


def subject(approval: Approval) -> Subject:
    """A weak identity is told no sum."""
    sees_details = approval.identity and identities.from_json(approval.identity).sees_details
    amount = str(Money(approval.amount, approval.currency)) if approval.amount and sees_details else ""
    is_partial = approval.is_partial or bool(approval.leaves_items_out)
    return Subject(approval.kind, approval.order_name, amount, is_partial, approval.explanation or "")


def news(approval: Approval, about: Subject) -> str:
    """What the shopper hears at this stage, if anything."""
    match approval.stage:
        case Stage.BY_HAND if approval.note == NOT_REFUNDED:
            return request_news.canceled_but_not_refunded(approval.order_name)
        case Stage.BY_HAND if approval.note == TO_SETTLE:
            return request_news.edited_but_not_settled(approval.order_name)
        case Stage.DONE if approval.kind is Kind.CANCEL and approval.amount:
            return request_news.done(replace(about, explanation=request_news.paid_back(about.amount)))
        case Stage.DONE:
            return request_news.done(about)
        case Stage.DENIED:
            is_cancelled = any(step["note"] == NOT_REFUNDED for step in approval.history)
            about = replace(about, kind=Kind.REFUND) if is_cancelled else about
            return request_news.denied(about, had_started=approval.started_at is not None)
        case Stage.FAILED:
            return request_news.failed(about)
        case Stage.WITHDRAWN:
            return request_news.withdrawn(about)
    return request_news.under_way(about, approval.stage)
