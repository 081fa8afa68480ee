"""What a shopper hears of a return: its terms before it is filed, and how to send it once it is approved."""

from decimal import Decimal
from urllib.parse import quote

from sqlalchemy.orm import Session

from actions import rules
from actions.money import Money
from actions.stores import Progress, StoreOrder
from bot.approvals import rule_checks
from bot.core.profile import Profile, load_profile, profile_for_order
from bot.locales import returns as words
from bot.locales.grammar import joined
from models.approvals import Approval, Kind


def fee(session: Session, kind: Kind, order: StoreOrder) -> Decimal | None:
    """None too for an order in another currency than the shop's, from which a person must work it out."""
    profile = profile_for_order(session, order.placed_at)
    return _fee(kind, profile) if kind.sends_goods_back and order.currency == profile.quoted_currency else None


def in_words(session: Session, approval: Approval, order: StoreOrder, *, may_be_ruled_out: bool = False) -> str:
    if order.progress is Progress.REFUNDED:
        return words.REFUNDED_ALREADY
    if not approval.kind.sends_goods_back:
        return ""
    profile = profile_for_order(session, order.placed_at)
    failed = {each.name for each in rule_checks.run(session, approval, order) if not each.passed}
    if may_be_ruled_out and rules.WINDOW not in failed:
        timing = ""
    elif profile.return_days is None:
        timing = words.NO_WINDOW
    elif last := rules.last_day(order, profile.return_days):
        window = words.outside_the_window if rules.WINDOW in failed else words.within_the_window
        timing = window(profile.return_days, last.astimezone(profile.hours.zone))
    else:
        timing = words.window_unknown(profile.return_days)
    amount = _fee(approval.kind, profile)
    cost = None if amount is None else str(Money(amount, profile.quoted_currency)) if amount else ""
    final_sale = words.FINAL_SALE if rules.FINAL_SALE in failed else ""
    return joined(timing, final_sale, words.fee(approval.kind, cost), profile.fee_note)


def instructions(session: Session, approval: Approval) -> list[str]:
    """In paragraphs. There are none if the shop has set nothing, and then a person must write."""
    profile, paragraphs = load_profile(session), []
    if profile.return_instructions:
        paragraphs.append(profile.return_instructions)
    if profile.return_address:
        paragraphs.append(words.send_to(profile.return_address))
    if approval.label:
        paragraphs.append(words.label(approval.label))
    elif profile.return_link:
        number = quote((approval.order_name or "").lstrip("#"), safe="")
        paragraphs.append(words.portal(profile.return_link.replace("{order}", number)))
    return paragraphs


def _fee(kind: Kind, profile: Profile) -> Decimal | None:
    return profile.return_fee if kind is Kind.RETURN else profile.exchange_fee
