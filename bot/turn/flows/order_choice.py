"""Which of a proved shopper's orders they mean, by an item, a date or its place among them."""

from collections.abc import Callable, Sequence
from datetime import date, tzinfo
from functools import partial
from itertools import pairwise
from typing import Any

from actions.stores import StoreOrder, order_number
from bot.core.text import words
from bot.knowledge.catalogue.versions import title_of
from bot.locales import orders as wording
from bot.locales import requests
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.flows import obstacles
from bot.turn.flows.selection import fit, is_named_in, together
from bot.turn.outcomes import Choice
from bot.turn.tasks import Request
from bot.understanding.commands import Edit, Item, Reference, SetDetails, StartRequest
from models.base import now

MOST_CARDS = 6
DAYS_AGO = {"today": 0, "yesterday": 1}
ENDINGS = ("", "st", "nd", "rd", "th")


def meant(dialogue: Dialogue, items: Sequence[Item], said: str, reference: Reference | None) -> list[StoreOrder]:
    """Newest first. A clue that fits none of their orders rules none out."""
    orders, zone = dialogue.own_orders, dialogue.shop.profile().hours.zone
    named = [item.in_english or item.words for item in items if item.edit is not Edit.EVERYTHING and item.words]
    if reference is Reference.OTHER:
        orders = best(orders, lambda order: order.name != dialogue.memory.order_number)
    for name in named:
        orders = best(orders, partial(_fit, name))
    if reference is not Reference.EVERY and not any(_has(order, name) for order in orders for name in named):
        orders = best(orders, lambda order: any(is_named_in(said, line) for line in order.lines))
    orders = best(orders, partial(_is_dated_in, words(said), zone))
    return orders[:1] if reference is Reference.LATEST else orders[-1:] if reference is Reference.EARLIEST else orders


def is_same_order(one: str | None, other: str | None) -> bool:
    """It is, unless both are given and they differ."""
    return not (one and other) or key_of(one) == key_of(other)


def key_of(number: str) -> str:
    """Its digits open an order as well as its whole name does."""
    return "".join(filter(str.isdigit, number)).lstrip("0") or order_number(number)


def may_be_for(command: StartRequest, order_name: str | None, dialogue: Dialogue) -> bool:
    """Whether nothing in it points to another order."""
    if command.order_number or not (order_name and dialogue.own_orders):
        return is_same_order(command.order_number, order_name)
    orders = meant(dialogue, command.items, command.words, command.reference)
    is_a_guests = not any(is_same_order(order_name, each.name) for each in dialogue.own_orders)
    return is_a_guests or any(is_same_order(order_name, each.name) for each in orders)


def for_a_request(request: Request, said: str, dialogue: Dialogue) -> list[StoreOrder]:
    """Among those that fit the shopper's words, the order in view comes first, and then those that allow it."""
    orders = meant(dialogue, [item for items in request.picks for item in items], said, request.reference)
    in_view = dialogue.memory.order_number
    is_dealt_with = any(each.subject.order_name == in_view for each in dialogue.filed)
    if not (is_dealt_with or request.reference or dialogue.memory.queued or dialogue.inquiry.memory.queued):
        orders = best(orders, lambda order: order.name == in_view)
    return best(orders, partial(obstacles.allows, request.kind))


def pointed_out(answer: SetDetails, request: Request, dialogue: Dialogue) -> SetDetails:
    """Where the request has its items, "the one with the hat" picks an offered order, and adds no hat."""
    has_its_items = any(item.words for items in request.picks for item in items)
    if answer.order_number or not has_its_items or any(item.has_a_wish or item.count for item in answer.items):
        return answer
    names = [item.in_english or item.words for item in answer.items if item.words]
    fitting = [each for each in for_a_request(request, "", dialogue) if any(_has(each, name) for name in names)]
    return answer.model_copy(update={"order_number": fitting[0].name, "items": ()}) if len(fitting) == 1 else answer


def queue_the_rest(request: Request, orders: Sequence[StoreOrder], dialogue: Dialogue) -> None:
    """For a request that is for every one of these."""
    later = (request.but(number=order.name, reference=None) for order in orders[1:MOST_CARDS])
    dialogue.remember(queued=(*later, *dialogue.memory.queued))


def set_aside(items: Sequence[Item], request: Request, order: StoreOrder, dialogue: Dialogue) -> str:
    """Queue the items that are in another of their orders. Returns what to say of them all."""
    others = [each for each in dialogue.own_orders if each.name != order.name and obstacles.allows(request.kind, each)]
    elsewhere = [item for item in items if is_elsewhere(item, order, others)]
    if elsewhere:
        picks = tuple(item.model_copy(update={"edit": Edit.NAME}) for item in elsewhere)
        dialogue.remember(queued=(*dialogue.memory.queued, request.but(number=None, picks=(picks,))))
    nowhere = list(dict.fromkeys(item.words for item in items if item not in elsewhere))
    return joined(
        requests.in_another_order([item.words for item in elsewhere]) if elsewhere else "",
        requests.unmatched(nowhere) if nowhere else "",
    )


def best(orders: list[StoreOrder], score: Callable[[StoreOrder], Any]) -> list[StoreOrder]:
    scores = [score(order) for order in orders]
    highest = max(scores, default=None)
    return [order for order, own in zip(orders, scores, strict=True) if own == highest]


def is_elsewhere(item: Item, order: StoreOrder, others: Sequence[StoreOrder]) -> bool:
    name = item.in_english or item.words
    return not _has(order, name) and any(_has(each, name) for each in others)


def question(orders: Sequence[StoreOrder], dialogue: Dialogue) -> tuple[str, tuple[Choice, ...]]:
    cards = (_card(order, dialogue.shop.profile().hours.zone) for order in orders[:MOST_CARDS])
    return wording.which_order(len(orders) - MOST_CARDS), tuple(cards)


def _card(order: StoreOrder, zone: tzinfo) -> Choice:
    items = list(dict.fromkeys(map(title_of, together(order.lines))))
    lines = wording.card(order.name, order.placed_at and order.placed_at.astimezone(zone), order.progress, items)
    return Choice(". ".join(filter(None, lines)), SetDetails(order_number=order.name), card=lines)


def _has(order: StoreOrder, name: str) -> bool:
    return _fit(name, order) > (0, 0)


def _fit(name: str, order: StoreOrder) -> tuple[int, int]:
    """An option such as "black" tells orders apart only beside a product's title."""
    return max((each for line in order.lines if (each := fit(name, line))[0]), default=(0, 0))


def _is_dated_in(said: list[str], zone: tzinfo, order: StoreOrder) -> int:
    """Two for its day, and one for its month."""
    if not order.placed_at:
        return 0
    day = order.placed_at.astimezone(zone).date()
    age = (now().astimezone(zone).date() - day).days
    is_its_weekday = 0 < age <= 7 and f"{day:%A}".lower() in said
    if is_its_weekday or any(DAYS_AGO.get(word) == age for word in said) or _is_written(day, said):
        return 2
    return int(f"{day:%B}".lower() in said and f"{day:%B}" != "May")


def _is_written(day: date, said: list[str]) -> bool:
    months, numbers = {f"{day:%B}".lower(), f"{day:%b}".lower()}, {f"{day.day}{ending}" for ending in ENDINGS}
    pairs = map(set, pairwise(word for word in said if word not in ("of", "the")))
    return any(pair & months and pair & numbers for pair in pairs)
