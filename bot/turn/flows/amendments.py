"""A request, with what a message adds to it or corrects."""

from contextlib import suppress
from dataclasses import replace

from actions.addresses import BadAddress, checked
from actions.stores import Address
from bot.turn.tasks import Request
from bot.understanding import typed_addresses
from bot.understanding.commands import Details, Edit, Item
from models.approvals import Kind


def amended(request: Request, details: Details, *, is_asked_for_items: bool = False) -> Request:
    address = _address(request, details, "")
    is_a_postcode = address is not None and details.address == details.order_number
    is_whole = bool(details.filled_in or typed_addresses.readings(details.address))
    items = details.items if is_asked_for_items or not request.picks else _as_edits(details)
    return request.but(
        number=request.number if is_a_postcode else details.order_number or request.number,
        email=details.email or request.email,
        picks=(*request.picks, items) if items else request.picks,
        wanted=details.wanted or request.wanted,
        reason=details.reason or request.reason,
        address=address if is_whole else address or request.address,
    )


def with_address(request: Request, details: Details, country: str) -> Request:
    """An address that names no country, or could be in several, is taken to be in the order's."""
    address = request.address or _address(request, details, country)
    return request.but(address=address and replace(address, country=address.country or country))


def _as_edits(details: Details) -> tuple[Item, ...]:
    """A bare name replaces the items before it, unless it only carries a count, or is part of a reason."""
    is_a_story = bool(details.reason or details.wanted)
    is_relative = any(item.edit in (Edit.ADD, Edit.EVERYTHING) for item in details.items)
    edits = []
    for item in details.items:
        if item.edit is not Edit.NAME or not item.words or item.count or is_relative:
            edits.append(item)
        elif not is_a_story:
            edits.append(item.model_copy(update={"edit": Edit.ONLY}))
    return tuple(edits)


def _address(request: Request, details: Details, country: str) -> Address | None:
    if request.kind is not Kind.ADDRESS:
        return None
    if readings := (details.filled_in,) if details.filled_in else typed_addresses.readings(details.address):
        at_home = [each for each in readings if each.country == country]
        return next(iter(at_home), readings[0] if len(readings) == 1 else None)
    if (before := request.address) and details.address:
        unit = typed_addresses.unit_in(details.address)
        with suppress(BadAddress):
            return checked(replace(before, unit=unit) if unit else replace(before, postcode=details.address))
    return None
