"""A request, with what a message adds to it or corrects."""

from bot.locales import requests as words
from bot.turn.tasks import Collecting, Request, Task
from bot.understanding.commands import Details, Edit, Item, StartRequest, Wish
from bot.understanding.situation import Slot
from models.approvals import Kind


def amended(request: Request, details: Details, task: Task | None = None) -> Request:
    """`task` has the question that the details answer."""
    asked = task if isinstance(task, Collecting) else None
    items = _with_their_wishes(details, asked.item if asked else None) if request.kind.swaps_items else details.items
    if request.picks and not (asked and asked.asked in (Slot.ITEMS, Slot.ORDER)):
        items = _as_edits(items, details)
    is_a_postcode = bool(request.address and details.address) and details.address == details.order_number
    return _with_its_address(request, details).but(
        number=request.number if is_a_postcode else details.order_number or request.number,
        email=details.email or request.email,
        reference=details.reference or request.reference,
        picks=(*request.picks, items) if items else request.picks,
        wanted=details.wanted or _the_same(details) or request.wanted,
        reason=details.reason or request.reason,
    )


def in_addition(command: StartRequest, request: Request) -> StartRequest:
    """For the second of two like requests in one message, which corrects nothing."""
    items = tuple(
        each.model_copy(update={"edit": Edit.ADD}) if each.edit is Edit.NAME else each for each in command.items
    )
    reasons = dict.fromkeys(filter(None, [request.reason, command.reason]))
    return command.model_copy(update={"items": items, "reason": "; ".join(reasons)})


def _the_same(details: Details) -> str:
    """For a shopper who may not see the order, the request says in words what they want."""
    return words.THE_SAME.lower() if details.items and all(item.wish is Wish.SAME for item in details.items) else ""


def _with_their_wishes(details: Details, about: Item | None) -> tuple[Item, ...]:
    """A wish that names no item is for the one that was asked about."""
    items = details.items
    if details.wanted and not any(item.wanted for item in items):
        bare = next((item for item in items if not item.words and item.has_a_wish), Item())
        items = (*(item for item in items if item is not bare), bare.model_copy(update={"wanted": details.wanted}))
    pinned = about.model_dump(include={"words", "line", "edit"}) if about else {}
    return tuple(item if item.words or not item.has_a_wish else item.model_copy(update=pinned) for item in items)


def _as_edits(items: tuple[Item, ...], details: Details) -> tuple[Item, ...]:
    """A bare name replaces the items before it, unless it carries a count or a wish, or is part of a reason."""
    is_a_story = bool(details.reason or details.wanted)
    is_relative = any(item.edit in (Edit.ADD, Edit.EVERYTHING) for item in details.items)
    edits = []
    for item in items:
        if item.edit is not Edit.NAME or not item.words or item.count or item.has_a_wish or is_relative:
            edits.append(item)
        elif not is_a_story:
            edits.append(item.model_copy(update={"edit": Edit.ONLY}))
    return tuple(edits)


def _with_its_address(request: Request, details: Details) -> Request:
    if request.kind is not Kind.ADDRESS:
        return request
    if details.filled_in or details.address_from:
        request = request.but(address=details.filled_in, address_from=details.address_from, typed_addresses=())
    return request.but(typed_addresses=(*request.typed_addresses, details.address)) if details.address else request
