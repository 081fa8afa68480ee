"""The return terms that are both a setting and an everyday answer. The two must give the same figure."""

from decimal import Decimal

from bot.core.profile import Profile
from bot.core.text import sentences, words
from bot.knowledge.conflicts import CURRENCIES, quantities

SETTING_OF = {"return_window": "return_days", "return_cost": "return_fee", "exchange_cost": "exchange_fee"}
STATED_IN = SETTING_OF | {"return_policy": "return_days"}
OF_ANOTHER_SUM = {"free", "restock", "restocking", "under", "over", "above", "below"}
"""Beside these words, a sum is more often a limit, or a fee on some items, than the fee on every return."""


def figures_in(text: str, subject: str) -> set[Decimal]:
    """The days or the sums, by what the subject's setting counts."""
    if STATED_IN[subject] == "return_days":
        return quantities(text).get("day", set())
    sums = {figure for unit, found in quantities(text).items() if unit in CURRENCIES for figure in found}
    return sums | {Decimal(0)} if "free" in words(text) else sums


def contradicts(text: str, subject: str | None, profile: Profile) -> bool:
    if subject not in STATED_IN or (figure := getattr(profile, STATED_IN[subject])) is None:
        return False
    stated = figures_in(text, subject)
    return bool(stated) and figure not in stated


def suggested(text: str, subject: str) -> Decimal | None:
    """The one figure that the text gives."""
    is_a_fee = SETTING_OF[subject] != "return_days"
    said = [each for each in sentences(text) if not is_a_fee or OF_ANOTHER_SUM.isdisjoint(words(each))]
    figures = figures_in(" ".join(said), subject)
    return min(figures) if len(figures) == 1 else None
