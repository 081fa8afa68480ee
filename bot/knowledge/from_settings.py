"""The everyday answers that the shop's settings give."""

from decimal import Decimal

from babel.numbers import get_currency_name

from actions.money import Money
from bot.core.hours import DAYS
from bot.core.profile import Profile
from bot.locales import everyday as words

LEADING = ("hours", "email", "currency")
"""Of the other subjects the pages say more than a setting does."""


def sentence(subject: str | None, profile: Profile) -> str:
    """Empty while the setting is unknown."""
    currency = profile.quoted_currency
    match subject:
        case "hours" if any(profile.week):
            return words.hours(dict(zip(DAYS, profile.week, strict=True)), profile.time_zone)
        case "email" | "contact" if profile.contact_email:
            return words.email(profile.contact_email)
        case "currency" if currency:
            return words.currency(get_currency_name(currency, count=2, locale="en"), currency)
        case "return_window" | "return_policy" if profile.return_days:
            return words.return_window(profile.return_days)
        case "return_cost" if profile.return_fee is not None:
            return _fee("A return", profile.return_fee, profile)
        case "exchange_cost" if profile.exchange_fee is not None:
            return _fee("An exchange", profile.exchange_fee, profile)
    return ""


def _fee(noun: str, amount: Decimal, profile: Profile) -> str:
    cost = str(Money(amount, profile.quoted_currency)) if amount else ""
    return f"{words.fee(noun, cost)} {profile.fee_note}".strip()
