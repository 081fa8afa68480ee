"""Run the rules on a request, against its order as the store now has it."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from decimal import Decimal
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import Session

from actions import rules
from actions.rules import RuleCheck
from actions.stores import Address, Change, Line, NewItem, StoreOrder
from bot.conversations import identities
from bot.core.profile import profile_for_order
from bot.knowledge.catalogue.versions import Versions, has_enough, versions_of
from models.approvals import Approval, Kind, Stage
from models.base import now
from models.knowledge import Stock

NEW_ITEM = TypeAdapter(NewItem)


def new_items(items: list[dict[str, Any]]) -> dict[str, NewItem]:
    return {item["id"]: NEW_ITEM.validate_python(item["new"]) for item in items if "new" in item}


def as_change(approval: Approval, order: StoreOrder) -> Change:
    items = {item["id"]: item["quantity"] for item in approval.items}
    address = Address(**approval.address) if approval.address else None
    return Change(
        approval.key,
        approval.kind,
        order,
        items,
        approval.amount,
        address,
        approval.reason,
        is_partial=approval.kind is Kind.REFUND and not approval.covers_its_items,
        fee=approval.fee,
        new_items=new_items(approval.items),
        balance=approval.balance,
        lines_before=approval.lines or {},
    )


def record(session: Session, approval: Approval, order: StoreOrder) -> None:
    """Bring what the approver sees up to date."""
    order = _with_our_refunds(session, approval, order)
    if approval.full_amount is not None:
        approval.full_amount = min(approval.full_amount, order.refundable)
    if approval.amount is not None:
        is_whole = approval.kind is Kind.CANCEL
        approval.amount = order.refundable if is_whole else min(approval.amount, order.refundable)
    approval.checks = [asdict(each) for each in run(session, approval, order)]
    approval.refunded, approval.refundable, approval.checked_at = order.refunded, order.refundable, now()


def objection(session: Session, approval: Approval, order: StoreOrder) -> str | None:
    """What has changed for the worse since the approver looked."""
    waived = {each["name"] for each in approval.checks if not each["passed"] and not each["binding"]}
    checks = run(session, approval, _with_our_refunds(session, approval, order))
    if failed := [each for each in checks if not each.passed and each.name not in waived]:
        return "; ".join(f"{each.name}: {each.detail}" for each in failed)
    others = select(Approval.amount).where(
        Approval.order_id == approval.order_id,
        Approval.id != approval.id,
        Approval.stage.in_([Stage.RUNNING, Stage.ACCEPTED, Stage.BY_HAND, Stage.DONE]),
        Approval.started_at > approval.checked_at,
    )
    expected = sum(filter(None, session.scalars(others)), Decimal(0)) + approval.refunded
    # It may be this very refund, made by hand in the meantime.
    return "Somebody has refunded part of the order since" if approval.amount and order.refunded > expected else None


def run(session: Session, approval: Approval, order: StoreOrder) -> list[RuleCheck]:
    profile, identity = profile_for_order(session, order.placed_at), identities.from_json(approval.identity or {})
    chosen = {item["id"] for item in approval.items}
    listed = {n.id: versions_of(session, n, profile.quoted_currency) for n in order.lines if n.id in chosen}
    tagged = replace(order, lines=tuple(_with_tags(line, listed.get(line.id)) for line in order.lines))
    earlier = _leading_to(session, approval)
    paid_already = sum((each.amount for each in earlier if each.amount), Decimal(0))
    change = replace(as_change(approval, tagged), paid_already=paid_already)
    # The window is judged on the day that the shopper asked, however long the team then took.
    asked_at = (earlier or [approval])[-1].created_at or now()
    checks = rules.check(change, identity, rules.Terms(profile.return_days, profile.final_sale_tag), asked_at)
    if approval.kind.is_about_items and not earlier and _was_sent_back(session, approval):
        detail = "one was approved for these items before, and they may not be back"
        checks.append(RuleCheck("Return", False, detail, binding=False))
    if not all(listed.values()):  # Then its tags may be unknown.
        checks = [replace(each, is_known=False) if each.name == rules.FINAL_SALE else each for each in checks]
    if approval.kind.swaps_items:
        checks += _of_the_new_items(change, listed)
    if approval.caveat:
        checks.append(RuleCheck("Your pages", False, approval.caveat, binding=False))
    return checks


def _of_the_new_items(change: Change, listed: dict[str, Versions | None]) -> Iterator[RuleCheck]:
    if change.kind is Kind.EXCHANGE and change.new_items.keys() != change.items.keys():
        yield RuleCheck("New item", True, "for you to choose", binding=False, is_known=False)
        return
    gone, repriced, is_counted = [], [], True
    for line, new in change.new_items.items():
        versions = listed.get(line)
        variant = next((each for each in versions.for_sale if each.options == new.options), None) if versions else None
        if not (versions and variant and has_enough(variant, new.quantity)):
            gone.append(new.name)
            continue
        is_counted = is_counted and variant.stock is not Stock.UNKNOWN
        if versions.price(variant, change.order.currency) != new.price or new.price is None:
            repriced.append(new.name)
    if change.new_items:
        stock = f"sold out: {', '.join(gone)}" if gone else "in stock" if is_counted else "the catalogue does not say"
        yield RuleCheck("Stock", not gone, stock, binding=False, is_known=is_counted)
        price = f"unknown or changed: {', '.join(repriced)}" if repriced else "as the shopper was told"
        yield RuleCheck("Price", not repriced, price, binding=False)


def _was_sent_back(session: Session, approval: Approval) -> bool:
    """A return or an exchange that the store has opened is done for Candor, and no longer holds its lines."""
    done = select(Approval).filter_by(order_id=approval.order_id, stage=Stage.DONE, followed_by=None)
    sent = {item["id"] for each in session.scalars(done) if each.kind.sends_goods_back for item in each.items}
    return any(item["id"] in sent for item in approval.items)


def _leading_to(session: Session, approval: Approval) -> list[Approval]:
    """The requests that this one follows from, the latest first."""
    before = session.scalar(select(Approval).filter_by(followed_by=approval.id)) if approval.id else None
    return [before, *_leading_to(session, before)] if before else []


def _with_our_refunds(session: Session, approval: Approval, order: StoreOrder) -> StoreOrder:
    """Staff who pay a refund by hand may not have recorded it in the store."""
    ours = select(Approval.amount).where(
        Approval.order_id == order.id, Approval.key != approval.key, Approval.stage.in_([Stage.BY_HAND, Stage.DONE])
    )
    return replace(order, refunded=max(order.refunded, sum(filter(None, session.scalars(ours)), Decimal(0))))


def _with_tags(line: Line, versions: Versions | None) -> Line:
    """Only Shopify's orders carry their products' tags. The catalogue has the others'."""
    return replace(line, tags=(*line.tags, *versions.product.tags)) if versions else line
