"""The manager's standing rules. One is written, tried on past requests, and only then switched on."""

from decimal import Decimal

from fastapi import APIRouter, HTTPException, Response
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from actions.money import Money
from bot.approvals import amounts, request_text, standing_rules
from bot.core.errors import CandorError
from bot.core.profile import load_profile
from bot.locales.requests import NOUNS
from bot.web.admin.access import AsManager, Visit, see
from bot.web.admin.forms import RowId, Typed
from models.approvals import Kind, StandingRule

router = APIRouter(prefix="/rules")
KINDS = {kind: noun for kind, noun in NOUNS.items() if kind is not Kind.CUSTOM}
USUAL = {"kind": Kind.CANCEL, "most": "", "daily_sum": "", "daily_count": "10", "wait_minutes": "15"}
LARGEST_SUM, LARGEST_COUNT, LONGEST_WAIT = Decimal(1_000_000_000), 1000, 24 * 60
MOST_SHOWN = 100


@router.get("")
def listing(visit: AsManager) -> Response:
    return _show(visit, USUAL)


@router.post("")
def add(
    visit: AsManager,
    kind: Typed = "",
    most: Typed = "",
    daily_sum: Typed = "",
    daily_count: Typed = "",
    wait_minutes: Typed = "",
) -> Response:
    typed = dict(zip(USUAL, (kind, most, daily_sum, daily_count, wait_minutes), strict=True))
    try:
        with visit.site.db.write() as session:
            session.add(rule := _rule(typed, load_profile(session).quoted_currency, visit.agent.id))
    except CandorError as refusal:
        return _show(visit, typed, str(refusal))
    return see(f"/rules/{rule.id}")


@router.get("/{rule_id}")
def preview(visit: AsManager, rule_id: RowId) -> Response:
    with visit.site.db.read() as session:
        rule = _find(session, rule_id)
        past = standing_rules.would_have_approved(session, rule)[::-1]
    shown = {"past": past, "most_shown": MOST_SHOWN, "days": standing_rules.PREVIEWED.days}
    return visit.page("rule", 200, rule=rule, nouns=KINDS, Money=Money, request_text=request_text, **shown)


@router.post("/{rule_id}/on")
def switch_on(visit: AsManager, rule_id: RowId) -> Response:
    with visit.site.db.write() as session:
        rule = _find(session, rule_id)
        rule.is_on, rule.manager_id = True, visit.agent.id
    return see("/rules")


@router.post("/{rule_id}/off")
def switch_off(visit: AsManager, rule_id: RowId) -> Response:
    with visit.site.db.write() as session:
        _find(session, rule_id).is_on = False
    return see("/rules")


@router.post("/{rule_id}/delete")
def remove(visit: AsManager, rule_id: RowId) -> Response:
    with visit.site.db.write() as session:
        session.execute(delete(StandingRule).filter_by(id=rule_id))
    return see("/rules")


def _rule(typed: dict[str, str], currency: str, manager_id: int) -> StandingRule:
    if not currency:
        raise CandorError("Set the shop's currency under Settings first.")
    if typed["kind"] not in KINDS:
        raise CandorError("Choose the kind of request.")
    most, daily_sum = (amounts.read(typed[name], Money(LARGEST_SUM, currency)) for name in ("most", "daily_sum"))
    if daily_sum < most:
        raise CandorError("The daily sum must be at least the limit for one request.")
    count = _whole_number(typed["daily_count"], LARGEST_COUNT, "requests a day")
    wait = _whole_number(typed["wait_minutes"], LONGEST_WAIT, "minutes to wait")
    limits = {"most": most, "daily_sum": daily_sum, "daily_count": count, "wait_minutes": wait}
    return StandingRule(manager_id=manager_id, kind=Kind(typed["kind"]), currency=currency, **limits)


def _whole_number(typed: str, largest: int, what: str) -> int:
    if not (typed.strip().isdecimal() and len(typed) < 10 and 1 <= int(typed) <= largest):
        raise CandorError(f"For the {what}, give a whole number from 1 to {largest:,}.")
    return int(typed)


def _find(session: Session, rule_id: int) -> StandingRule:
    if not (rule := session.get(StandingRule, rule_id)):
        raise HTTPException(404, "There is no such rule.")
    return rule


def _show(visit: Visit, typed: dict[str, str], refusal: str = "") -> Response:
    with visit.site.db.read() as session:
        rules = session.scalars(select(StandingRule).order_by(StandingRule.id)).all()
        currency = load_profile(session).quoted_currency
    shown = {"rules": rules, "typed": typed, "refusal": refusal, "currency": currency}
    return visit.page("rules", 422 if refusal else 200, nouns=KINDS, Money=Money, **shown)
