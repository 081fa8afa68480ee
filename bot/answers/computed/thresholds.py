"""The two rules that shoppers hold their own numbers against: free shipping, and the time to return things."""

from decimal import Decimal

from bot.answers.prepared import Prepared
from bot.core.text import numbers
from bot.knowledge import places
from bot.knowledge.conflicts import CURRENCIES, quantities
from bot.knowledge.questions import Query
from bot.locales import catalogue
from bot.runtime.asking import Mark


def remark(subject: str, answer: Prepared, question: Query) -> str:
    """Where their figure stands against the rule's. It is empty unless each has just one."""
    if subject == "free_shipping":
        return _on_their_basket(answer.sources[0].quote, question)
    return _on_their_days(answer.text, question) if subject in ("return_window", "return_policy") else ""


def _on_their_basket(rule: str, question: Query) -> str:
    sums, said = quantities(rule), " ".join(question.asking.marked(Mark.BASKET))
    sign = next((unit for unit in sums if unit in CURRENCIES), "")
    is_in_another_currency = any(other in said for other in CURRENCIES if other != sign)
    basket, limit = _only(numbers(said)), _only(sums.get(sign, set()))
    if not (basket and limit) or basket == limit or is_in_another_currency or not _applies(rule, question):
        return ""
    return catalogue.held_against(f"{sign}{basket}", f"{sign}{limit}", is_over=basket > limit)


def _on_their_days(rule: str, question: Query) -> str:
    days = _only(quantities(" ".join(question.asking.marked(Mark.DAYS))).get("day", set()))
    limit = _only(quantities(rule).get("day", set()))
    if not (days and limit) or days == limit:
        return ""
    return catalogue.held_against(f"{days} days", f"{limit} days", is_over=days > limit)


def _applies(rule: str, question: Query) -> bool:
    """Whether the rule is known to hold for the place, if they name one."""
    if not question.asking.marked(Mark.PLACE):
        return True
    return bool(question.places) and (
        not places.areas_in(rule) or places.closeness(rule, question.places[0]) is not None
    )


def _only(amounts: set[Decimal]) -> Decimal | None:
    return next(iter(amounts)) if len(amounts) == 1 else None
