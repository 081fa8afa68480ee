"""The two rules that shoppers hold their own numbers against: free shipping, and the time to return things."""

from dataclasses import replace
from decimal import Decimal

from bot.answers.computed import shipping
from bot.answers.computed.findings import Finding
from bot.answers.framing import frame, rows_in_words
from bot.calibration.linear import sigmoid
from bot.core.text import numbers
from bot.knowledge import conflicts, places
from bot.knowledge.planted import is_planted
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.search.reading import read
from bot.knowledge.sources import Source, SourceKind
from bot.locales import catalogue
from bot.locales.grammar import joined
from bot.runtime.asking import Mark

FREE_FROM = "how much do i have to spend to get free shipping"
RETURN_WITHIN = "how many days do i have to return an item"
CURRENCIES = ("$", "€", "£")
LONGEST_RULE = 300


def free_shipping(question: Query, knowledge: Knowledge) -> Finding | None:
    if not (found := _rule(FREE_FROM, CURRENCIES, knowledge)):
        return None
    rule, fit = found
    lines, where = _with_its_sequel(rule, knowledge), " ".join(question.asking.marked(Mark.PLACE))
    sign, limit = _limit(rule)
    basket = _basket(question, sign) if _applies(rule, where) else None
    remark, rows = "", []
    if basket and limit and basket != limit:
        remark = catalogue.held_against(f"{sign}{basket}", f"{sign}{limit}", is_over=basket > limit)
    is_free = basket and limit and basket > limit
    if where and not is_free:
        rows = shipping.rows_for(where, shipping.delivery_rows(knowledge), knowledge)[0][:2]
    text = joined(frame(rule, FREE_FROM), *(line.quote for line in lines[1:]), remark, rows_in_words(rows))
    return Finding("threshold", text, (*lines, *rows), fit)


def return_window(question: Query, knowledge: Knowledge) -> Finding | None:
    if not (found := _rule(RETURN_WITHIN, ("day",), knowledge)):
        return None
    rule, fit = found
    lines = _with_its_sequel(rule, knowledge)
    days = _only(conflicts.quantities(" ".join(question.asking.marked(Mark.DAYS))).get("day", set()))
    limit = _only({each for line in lines for each in conflicts.quantities(line.quote).get("day", ())})
    remark = ""
    if days and limit and days != limit:
        remark = catalogue.held_against(f"{days} days", f"{limit} days", is_over=days > limit)
    text = joined(frame(rule, RETURN_WITHIN), *(line.quote for line in lines[1:]), remark)
    return Finding("threshold", text, tuple(lines), fit)


def _limit(rule: Source) -> tuple[str, Decimal | None]:
    sums = conflicts.quantities(rule.quote)
    sign = next(unit for unit in sums if unit in CURRENCIES)
    return sign, _only(sums[sign])


def _basket(question: Query, sign: str) -> Decimal | None:
    said = " ".join(question.asking.marked(Mark.BASKET))
    is_in_another_currency = any(other in said for other in CURRENCIES if other != sign)
    return None if is_in_another_currency else _only(numbers(said))


def _applies(rule: Source, where: str) -> bool:
    """Whether the rule is known to hold for the place, if they name one."""
    if not where:
        return True
    if not (found := places.locate(where)):
        return False
    return not places.areas_in(rule.text) or places.closeness(rule.text, found[0]) is not None


def _rule(plainly: str, units: tuple[str, ...], knowledge: Knowledge) -> tuple[Source, float] | None:
    """The line that answers the plain form of the question with a figure, and the chance that it does."""
    question = Query(plainly, plainly)
    found = [line for line in knowledge.passages(question) if line.kind is SourceKind.PAGE]
    lines = [line for line in found if any(unit in units for unit in conflicts.quantities(line.quote))][:3]
    odds = [reading.answers for reading in read(question, lines, knowledge.encoders)]
    return max(zip(lines, map(sigmoid, odds), strict=True), key=lambda pair: pair[1], default=None)


def _with_its_sequel(rule: Source, knowledge: Knowledge) -> list[Source]:
    """The rule, and the sentences straight after it under its heading, where its exceptions usually are."""
    overruled, page = knowledge.lessons().overruled, knowledge.index().passages(None)
    start = next((number for number, line in enumerate(page) if line == replace(rule, relevance=0)), len(page))
    lines = [rule]
    for line in page[start + 1 : start + 3]:
        is_quotable = line not in overruled and not is_planted(line.quote) and not line.cells
        fits = sum(len(each.quote) for each in [*lines, line]) <= LONGEST_RULE
        if not (is_quotable and fits and line.heading == rule.heading and line.quote.endswith(".")):
            break
        lines.append(line)
    return lines


def _only(amounts: set[Decimal]) -> Decimal | None:
    return next(iter(amounts)) if len(amounts) == 1 else None
