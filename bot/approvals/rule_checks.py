"""Run the rules on a request, against its order as the store now has it."""

from dataclasses import asdict, replace
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import Session

from actions import rules
from actions.rules import RuleCheck
from actions.stores import Address, Change, Line, StoreOrder
from bot.conversations import identities
from bot.core.profile import profile_for_order
from models.approvals import Approval, Kind, Stage
from models.base import now
from models.knowledge import Generation, Product, Variant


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
    tagged = replace(order, lines=tuple(_with_tags(session, line) for line in order.lines))
    earlier = _leading_to(session, approval)
    paid_already = sum((each.amount for each in earlier if each.amount), Decimal(0))
    change = replace(as_change(approval, tagged), paid_already=paid_already)
    # The window is judged on the day that the shopper asked, however long the team then took.
    asked_at = (earlier or [approval])[-1].created_at or now()
    checks = rules.check(change, identity, rules.Terms(profile.return_days, profile.final_sale_tag), asked_at)
    if approval.kind is Kind.REFUND and not earlier and _is_being_returned(session, change):
        checks.append(
            RuleCheck("Return", False, "one was approved for these items, and may not be back", binding=False)
        )
    return checks


def _is_being_returned(session: Session, change: Change) -> bool:
    """A return that the store has opened is done for Candor, and no longer holds its lines."""
    returns = select(Approval).filter_by(order_id=change.order.id, kind=Kind.RETURN, stage=Stage.DONE, followed_by=None)
    return any(item["id"] in change.items for each in session.scalars(returns) for item in each.items)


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


def _with_tags(session: Session, line: Line) -> Line:
    """Only Shopify's orders carry their products' tags. The catalogue has the others'."""
    titles = Product.title.in_([line.name, line.name.rpartition(" - ")[0]])
    same = Product.id.in_(select(Variant.product_id).where(Variant.sku == line.sku)) if line.sku else titles
    found = session.scalars(select(Product.tags).join(Generation).where(Generation.live, same))
    return replace(line, tags=(*line.tags, *(tag for tags in found for tag in tags)))
