"""Standing rules: a manager's approval in advance. Code checks them, and no model or score takes part."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from decimal import Decimal

from sqlalchemy import ColumnElement, exists, select, update
from sqlalchemy.orm import Session

from bot.approvals import approver_actions, lifecycle
from bot.conversations import identities
from bot.core.database import take_lock
from bot.core.profile import load_profile
from models.approvals import Approval, Kind, Stage, StandingRule
from models.base import now
from models.conversations import State

RULES_LOCK = 0x57A4
DAY, PREVIEWED = timedelta(days=1), timedelta(days=90)
AWAITING = (Approval.stage == Stage.PENDING, Approval.rule_id.is_not(None), Approval.approved_by_rule_at.is_(None))


def worth(approval: Approval) -> Decimal | None:
    """The money that is paid back, or the price of the goods that move."""
    if approval.amount is not None or approval.kind is Kind.ADDRESS:
        return approval.amount or approval.refundable
    if approval.price is None or (approval.kind.swaps_items and approval.balance is None):
        return None
    return approval.price + max(approval.balance or Decimal(0), Decimal(0))


def covers(rule: StandingRule, approval: Approval) -> bool:
    """The daily limits aside."""
    is_proved = bool(approval.identity) and identities.from_json(approval.identity or {}).is_strong
    is_the_shoppers = not (approval.raised_by or approval.is_follow_up)
    is_checked = approval.passes_every_check and all(each.get("is_known", True) for each in approval.checks)
    value = worth(approval)
    is_within = approval.currency == rule.currency and value is not None and 0 < value <= rule.most
    return approval.kind is rule.kind and is_proved and is_the_shoppers and is_checked and is_within


def has_room(rule: StandingRule, approval: Approval, that_day: Sequence[Approval]) -> bool:
    total = sum((worth(each) or Decimal(0) for each in (*that_day, approval)), Decimal(0))
    return len(that_day) < rule.daily_count and total <= rule.daily_sum


def attach(session: Session, approval: Approval) -> None:
    """For a request that its shopper has just confirmed."""
    if _follows_a_refusal(session, approval):
        return
    for rule in session.scalars(select(StandingRule).filter_by(is_on=True).order_by(StandingRule.id)):
        if _is_in_force(rule) and covers(rule, approval) and has_room(rule, approval, _approved_today(session, rule)):
            approval.rule_id = rule.id
            return


def note_shown(session: Session, ids: Collection[int] | None = None) -> None:
    """A rule's wait starts now, for these requests or for all."""
    among: list[ColumnElement[bool]] = [] if ids is None else [Approval.id.in_(ids)]
    session.execute(update(Approval).where(*AWAITING, *among, Approval.shown_at.is_(None)).values(shown_at=now()))


def due(session: Session) -> list[int]:
    """With those whose rule is gone, which must go back to a person."""
    return [each.id for each in session.scalars(select(Approval).where(*AWAITING)) if _is_due(each)]


def apply(session: Session, approval_id: int) -> None:
    take_lock(session, RULES_LOCK)  # Or two sweeps could both take the last of a day's limit.
    held = lifecycle.locked(session, approval_id, [Stage.PENDING])
    if not held or not held[1].awaits_its_rule or not _is_due(held[1]):
        return
    conversation, approval = held
    rule = approval.rule
    if not (rule and _is_in_force(rule)):
        why = "Its standing rule is no longer on"
    elif conversation.state is not State.WAITING or load_profile(session).is_paused:
        why = "No standing rule approves while the bot is paused, or the chat is out of the queue"
    elif not (covers(rule, approval) and approver_actions.is_plain(approval)) or _follows_a_refusal(session, approval):
        why = "It no longer fits its standing rule"
    elif not has_room(rule, approval, _approved_today(session, rule)):
        why = "Its standing rule has reached a daily limit"
    else:
        approval.approver, approval.approved_by_rule_at = rule.manager, now()
        lifecycle.advance(session, conversation, approval, Stage.APPROVED, by=rule.manager)
        return
    approver_actions.leave_to_a_person(session, conversation, approval, why)


def would_have_approved(session: Session, rule: StandingRule) -> list[Approval]:
    """Of the requests that were filed lately, by their checks as last recorded. The oldest come first."""
    past = select(Approval).where(Approval.kind == rule.kind, Approval.created_at > now() - PREVIEWED)
    approved: list[Approval] = []
    for approval in session.scalars(past.order_by(Approval.created_at)):
        that_day = [each for each in approved[-rule.daily_count :] if each.created_at > approval.created_at - DAY]
        if covers(rule, approval) and has_room(rule, approval, that_day) and not _follows_a_refusal(session, approval):
            approved.append(approval)
    return approved


def _follows_a_refusal(session: Session, approval: Approval) -> bool:
    """Once a person has denied or stopped a request, asking again must not get round them."""
    earlier = (Approval.order_id == approval.order_id, Approval.id < approval.id)
    refused = (Approval.stage == Stage.DENIED) | Approval.rule_stopped_at.is_not(None)
    return bool(session.scalar(select(exists().where(*earlier, refused))))


def _is_due(approval: Approval) -> bool:
    rule = approval.rule
    if not (rule and _is_in_force(rule)):
        return True
    return approval.shown_at is not None and approval.shown_at + timedelta(minutes=rule.wait_minutes) <= now()


def _is_in_force(rule: StandingRule) -> bool:
    return rule.is_on and rule.manager.is_manager and not rule.manager.is_removed


def _approved_today(session: Session, rule: StandingRule) -> Sequence[Approval]:
    """In the last 24 hours."""
    return session.scalars(
        select(Approval).where(Approval.rule_id == rule.id, Approval.approved_by_rule_at > now() - DAY)
    ).all()
