"""An order's new address: typed whole, corrected in part, or copied from another of the shopper's orders."""

from contextlib import suppress
from dataclasses import replace

from actions.addresses import BadAddress, checked
from actions.stores import Address, StoreOrder
from bot.turn.dialogue import Dialogue
from bot.turn.flows.order_choice import is_same_order
from bot.turn.outcomes import Choice
from bot.turn.tasks import Request
from bot.understanding import typed_addresses
from bot.understanding.commands import ANOTHER, SetDetails

MOST_OFFERED = 3


def resolved(request: Request, order: StoreOrder, dialogue: Dialogue) -> Request:
    """For a shopper who may see the order's own address."""
    address, country = request.address or _copied(request.address_from, order, dialogue), country_of(order)
    for typed in request.typed_addresses:
        if readings := typed_addresses.readings(typed):
            at_home = [each for each in readings if each.country == country]
            address = next(iter(at_home), readings[0] if len(readings) == 1 else None)
        elif before := address or _asked_for(order, dialogue) or order.address:
            address = _corrected(before, typed) or address
    address = address and replace(address, country=address.country or country)
    return request.but(address=address, typed_addresses=(), address_from="")


def offered(order: StoreOrder, dialogue: Dialogue) -> list[Choice]:
    others = list(_others(order, dialogue).items())[:MOST_OFFERED]
    return [Choice(str(address), SetDetails(address_from=name)) for address, name in others]


def country_of(order: StoreOrder) -> str:
    return order.address.country if order.address else ""


def _asked_for(order: StoreOrder, dialogue: Dialogue) -> Address | None:
    standing = (each for each in reversed(dialogue.filed) if each.is_open and not each.is_withdrawn)
    return next((each.address for each in standing if each.address and each.subject.order_name == order.name), None)


def _others(order: StoreOrder, dialogue: Dialogue) -> dict[Address, str]:
    """The shopper's other addresses, each with an order that has it."""
    elsewhere = (each for each in dialogue.own_orders if each.address and not each.address.is_like(order.address))
    return {each.address: each.name for each in elsewhere if each.address}


def _copied(source: str, order: StoreOrder, dialogue: Dialogue) -> Address | None:
    if source == ANOTHER:
        others = list(_others(order, dialogue))
        return others[0] if len(others) == 1 else None
    named = (each for each in dialogue.own_orders if source and is_same_order(source, each.name))
    return next((each.address for each in named), None)


def _corrected(before: Address, typed: str) -> Address | None:
    """Of two figures, the one that the address has gives way to the other. One alone is a unit or a postcode."""
    figures, parts = typed_addresses.figures_in(typed), {name: value.split() for name, value in vars(before).items()}
    old = [(name, each) for each in figures for name in parts if each in parts[name] or f"#{each}" in parts[name]]
    new = [each for each in figures if each not in dict(old).values()]
    if len(old) == len(new) == 1:
        ((name, figure),) = old
        change = {name: " ".join(new[0] if word.lstrip("#") == figure else word for word in parts[name])}
    elif unit := typed_addresses.unit_in(typed):
        change = {"unit": unit}
    else:
        change = {"postcode": typed_addresses.postcode_in(typed)} if len(figures) <= 2 else {}
    with suppress(BadAddress):
        return checked(replace(before, **change)) if any(change.values()) else None
    return None
