"""What the heads for orders add to a matter's commands: which order, what of its record, and what wish."""

from bot.runtime import Encoders, order_heads
from bot.runtime.message_model import Prediction
from bot.understanding import typed_addresses
from bot.understanding.commands import (
    ANOTHER,
    LONGEST_DETAIL,
    Chat,
    Command,
    Details,
    Edit,
    Item,
    Question,
    Record,
    Reference,
    Reject,
    SetDetails,
    StartRequest,
    Topic,
    TrackOrder,
    Wish,
    Withdraw,
)
from bot.understanding.local.details import count_in, details_in, order_numbers
from bot.understanding.situation import Situation, Slot
from models.approvals import Kind

Heads = dict[str, str]
Detailed = StartRequest | SetDetails
OF_VERSIONS = (Topic.STOCK, Topic.PRICE, Topic.RECOMMENDATION)


def refined(
    commands: list[Command], text: str, prediction: Prediction, situation: Situation, encoders: Encoders
) -> list[Command]:
    command, *others = commands
    may_be_about_one = situation.has_orders or situation.awaited or isinstance(command, TrackOrder | StartRequest)
    if others or not may_be_about_one or situation.awaited in (Slot.FORM, Slot.CODE, Slot.QUANTITY):
        return commands
    heads, details = order_heads.read(text, encoders), details_in(text, prediction.words, situation)
    label = prediction.likeliest(list(prediction.labels))
    if about := _asked_of_the_record(command, label, heads, situation):
        command = TrackOrder(about=about, order_number=details.order_number, email=details.email, words=text)
    elif _picks_an_option(command, text, heads, situation):
        command = SetDetails(words=text, items=details.items)
    if isinstance(command, TrackOrder):
        command = command.model_copy(update={"items": details.items, "reference": _reference(heads)})
    if "stance" in heads and situation.request and isinstance(command, TrackOrder | Question):
        return [Withdraw(words=text), command]
    if not isinstance(command, StartRequest | SetDetails):
        return [command]
    numbers = sorted(order_numbers(text, prediction.words), key=text.find)
    return list(_for_a_request(command, heads, numbers, situation, encoders))


def _asked_of_the_record(command: Command, label: str, heads: Heads, situation: Situation) -> Record | None:
    if not (situation.has_orders or isinstance(command, TrackOrder)):
        return None
    about = Record(heads["record"]) if "record" in heads else None
    if label == "follow_up" and not isinstance(command, StartRequest | SetDetails):
        return about or Record.REQUEST
    if label == "price" and "stance" in heads:
        return Record.PAID
    is_a_question = isinstance(command, Question | TrackOrder) or "stance" in heads
    is_a_question = is_a_question or (command.words.endswith("?") and label in ("inform", "refund"))
    return about if is_a_question or (label == "billing_dispute" and about is Record.PAID) else None


def _picks_an_option(command: Command, text: str, heads: Heads, situation: Situation) -> bool:
    """A statement that follows a choice of orders or versions picks among them, even if it sounds like a search."""
    if not situation.identity:
        return False
    if "?" in text:  # The versions' buttons say what is in stock, and at what price.
        return situation.awaited is Slot.WANTED and isinstance(command, Question) and command.topic in OF_VERSIONS
    is_offered = situation.awaited in (Slot.ORDER, Slot.WANTED, Slot.ITEMS) and bool(situation.buttons)
    is_a_wish = "wish" in heads and situation.request is not None and situation.request.swaps_items
    is_stray = isinstance(command, Question) or (isinstance(command, Chat) and command.kind == "noise")
    says_what_instead = situation.awaited is Slot.WANTED or heads.get("reference") == Reference.OTHER
    is_more_than_a_no = isinstance(command, Reject) and bool(situation.request) and says_what_instead
    return (is_stray and (is_offered or is_a_wish)) or (is_more_than_a_no and len(text.split()) > 2)


def _for_a_request(
    command: Detailed, heads: Heads, numbers: list[str], situation: Situation, encoders: Encoders
) -> list[Detailed]:
    in_hand = situation.request or next(reversed(situation.filed), None)
    kind = command.kind if isinstance(command, StartRequest) else in_hand
    command = command.model_copy(update={"reference": _reference(heads)})
    if command.reference is Reference.EVERY and situation.awaited is Slot.ORDER:
        return [SetDetails(words=command.words, reference=command.reference)]
    if kind is Kind.ADDRESS:
        return [_with_a_copied_address(command, numbers, situation) if heads.get("reference") == "copy" else command]
    if kind and kind.swaps_items and situation.awaited not in (Slot.REASON, Slot.ORDER):
        command = _with_wishes(command, situation, encoders)
    if isinstance(command, StartRequest) and len(numbers) > 1 and not command.items:
        return [command.model_copy(update={"order_number": number}) for number in numbers]
    return [command]


def _reference(heads: Heads) -> Reference | None:
    return Reference(label) if (label := heads.get("reference")) in list(Reference) else None


def _with_a_copied_address(details: Detailed, numbers: list[str], situation: Situation) -> Detailed:
    """The order to change is named first, unless it is known already."""
    if typed_addresses.readings(details.address):
        return details
    is_known = situation.awaited in (Slot.ADDRESS, Slot.CONSENT)
    changed, source, *_ = ["", *numbers, ANOTHER] if is_known or not numbers else [*numbers, ANOTHER]
    return details.model_copy(update={"order_number": changed, "address_from": source, "address": "", "items": ()})


def _with_wishes(details: Detailed, situation: Situation, encoders: Encoders) -> Detailed:
    """Each item takes the words from its name to the next item's. Code finds its product's options in them."""
    text = details.words
    if len(details.reason.split()) == 1:  # The model has taken an option for one.
        details = details.model_copy(update={"reason": ""})
    if situation.awaited is Slot.WANTED and _is_only_a_wish(details):
        wanted, wish = details.wanted or text[:LONGEST_DETAIL], _wish(Item(), text, encoders)
        return SetDetails(words=text, wanted=wanted, reason=details.reason, items=(wish,))
    named = [item for item in details.items if item.words and item.edit is not Edit.EVERYTHING]
    if not named:
        wish = _wish(Item(), text, encoders)
        counts = () if wish.wish and wish.wish.is_a_quantity else details.items
        may_be_one = wish.wish or details.wanted or (situation.awaited is Slot.CONSENT and not details.reason)
        return details.model_copy(update={"items": (*counts, wish)}) if may_be_one else details
    starts = [0, *(text.find(item.words) for item in named[1:]), len(text)]
    spans = {item: text[start:end] for item, start, end in zip(named, starts, starts[1:], strict=False)}
    items = (_wish(item, spans[item], encoders) if item in spans else item for item in details.items)
    return details.model_copy(update={"items": tuple(items)})


def _is_only_a_wish(details: Details) -> bool:
    return isinstance(details, SetDetails) and not details.gap and all(each.edit is Edit.NAME for each in details.items)


def _wish(item: Item, text: str, encoders: Encoders) -> Item:
    label = order_heads.read(text, encoders).get("wish")
    wish = Wish(label) if label else None
    if item.edit is Edit.KEEP:
        return item.model_copy(update={"edit": Edit.NAME, "wish": wish}) if wish is Wish.REMOVE else item
    count = count_in(text) if wish in (Wish.MORE, Wish.TOTAL) else item.count
    wanted = text.partition(item.words)[2] if item.words else text
    return item.model_copy(update={"wish": wish, "count": count, "wanted": wanted.strip(" ,.")[:LONGEST_DETAIL]})
