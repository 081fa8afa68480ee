"""A request from its first words to the shopper's consent: what each command does to it."""

from collections.abc import Callable
from dataclasses import replace

from actions.stores import StoreDown
from bot.conversations.reasons import Reason
from bot.core.text import terms
from bot.locales import chat, orders
from bot.locales import requests as words
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.effects import StoreFailed
from bot.turn.flows import follow_ups, lookups, own_actions, withdrawals
from bot.turn.flows.amendments import amended, in_addition
from bot.turn.flows.buttons import ONE_MORE, REFUND_ONLY
from bot.turn.flows.collecting import Collector
from bot.turn.flows.order_choice import is_elsewhere, is_same_order, may_be_for, pointed_out
from bot.turn.outcomes import Ask, Handoff, Outcome
from bot.turn.tasks import Collecting, Confirming, Request
from bot.understanding.commands import (
    INTENT_OF,
    Command,
    Confirm,
    Details,
    Edit,
    Obstacle,
    Reference,
    SetDetails,
    StartRequest,
    TrackOrder,
)
from bot.understanding.situation import Slot
from models.approvals import Kind

MOST_STALLS, MOST_QUEUED = 2, 10


def start(command: StartRequest, dialogue: Dialogue) -> list[Outcome]:
    if already := follow_ups.already_filed(command, dialogue) or follow_ups.refund_of_a_filed_return(command, dialogue):
        return [already]
    store = dialogue.shop.store
    if not (store.is_live or store.check()):
        return [Handoff(Reason.HIGH_RISK)]
    if dialogue.proposal and len(dialogue.memory.queued) < MOST_QUEUED:
        dialogue.remember(queued=(*dialogue.memory.queued, amended(_blank(command, dialogue), command)))
        return []
    earlier = follow_ups.to_change(command, dialogue)
    request = earlier.but(kind=command.kind, intent=INTENT_OF[command.kind]) if earlier else _blank(command, dialogue)
    dialogue.remember(withdrawn=None)
    return _after_a_handoff(Collector(amended(request, command), dialogue, command).next_step, dialogue)


def start_the_next(dialogue: Dialogue) -> Outcome:
    request, *later = dialogue.memory.queued
    dialogue.remember(queued=tuple(later))
    outcome = Collector(request.but(email=request.email or dialogue.memory.email), dialogue).next_step()
    return _after(words.next_is(request.kind), outcome)


def start_an_action(command: Command, intent: str, dialogue: Dialogue, *, needs_approval: bool) -> list[Outcome]:
    memory, given = dialogue.memory, dict(command)
    number, email = given.get("order_number") or memory.order_number, given.get("email") or memory.email
    request = Request(kind=Kind.CUSTOM, intent=intent, number=number, email=email, reason=command.words)
    if needs_approval:
        return _after_a_handoff(lambda: own_actions.begin(request, dialogue), dialogue)
    return [Handoff(Reason.PAUSED) if dialogue.shop.profile().is_paused else own_actions.begin(request, dialogue)]


def amend(task: Collecting | Confirming, command: StartRequest | SetDetails, dialogue: Dialogue) -> Outcome:
    """Any detail can be given or corrected at any step, and so can the kind."""
    request, asked = task.request, task.asked if isinstance(task, Collecting) else Slot.CONSENT
    is_just_begun = dialogue.inquiry.memory.request is None
    if isinstance(command, StartRequest):
        if _is_another(command, request, asked, dialogue):
            return _one_at_a_time(request, command, dialogue)
        if request.kind is Kind.RETURN and follow_ups.may_mean_the_returns_refund(command, dialogue):
            return _refund_follows(request, command, dialogue)
        request = _of_its_kind(request, command)
        command = in_addition(command, request) if is_just_begun else command
    elif _needs_a_code(command, request, asked, dialogue):
        return _by_code(command, request, asked, dialogue)
    elif command.items == ONE_MORE:
        return Collector(request, dialogue).what_to_add()
    elif command.gap in (Obstacle.LACKS, Obstacle.REFUSES) and not command.reason:
        if asked is not Slot.REASON:
            return _collector(request, dialogue).give_up()
        command = SetDetails(reason=command.words)

    is_from_a_form = request.kind is Kind.CUSTOM and bool(request.wanted) and asked is Slot.CONSENT
    opening = words.START_AGAIN if is_from_a_form else ""
    may_name_an_order = asked is Slot.ORDER and bool(dialogue.own_orders)
    if isinstance(command, SetDetails) and may_name_an_order:
        command = pointed_out(command, request, dialogue)
    if isinstance(command, SetDetails) and not (command.finds_an_order or command.describes_a_request):
        if request.kind is Kind.ADDRESS and asked is Slot.CONSENT:
            return _after(chat.NOT_CAUGHT, Collector(request, dialogue).what_to_change())
        opening = opening if command.code or asked is Slot.ADDRESS or may_name_an_order else chat.NOT_CAUGHT
    request = amended(request, command, task)
    if _names_another_order(command, request, dialogue):
        request = request.but(number=None, picks=request.picks[-1:] if command.items else ())
    outcome = _unless_stalled(_collector(request, dialogue, command).next_step(), task, command, dialogue)
    return _after(words.MEANWHILE if is_just_begun else opening, outcome)


def confirm(task: Confirming, dialogue: Dialogue) -> Outcome:
    """Consent is a button or a bare yes, and counts only for the very summary that the last reply put."""
    collector = _collector(task.request, dialogue)
    if not dialogue.reading.is_exact:
        return _after(words.PRESS_TO_SEND, collector.next_step())
    offered = {text for text, each in dialogue.inquiry.memory.buttons.items() if isinstance(each, Confirm)}
    pressed = set(words.CONSENTS).intersection(dialogue.inquiry.message.splitlines())
    return collector.next_step(consented=task if offered and pressed <= offered else None)


def reject(task: Confirming, dialogue: Dialogue) -> Outcome:
    if task.request.kind in (Kind.CANCEL, Kind.CUSTOM):  # There is nothing in them to change.
        return withdrawals.after_a_no(dialogue)
    return Collector(task.request, dialogue).what_to_change()


def track_meanwhile(command: TrackOrder, dialogue: Dialogue) -> Outcome:
    """In the middle of a request, nothing else may ask for an order."""
    task = dialogue.task
    names_one = command.order_number or command.email or (dialogue.own_orders and not command.about)
    if isinstance(task, Collecting) and task.asked is Slot.ORDER and names_one:
        return amend(task, SetDetails(**command.model_dump(include=set(SetDetails.model_fields) - {"do"})), dialogue)
    try:
        status = lookups.track(command, dialogue)
    finally:
        dialogue.remember(task=task)
    return Handoff(Reason.ORDER_DETAILS) if isinstance(status, Ask) else status


def remind(request: Request, dialogue: Dialogue) -> Outcome:
    is_just_begun = dialogue.inquiry.memory.request is None
    return _after("" if is_just_begun else words.back_to(request.kind), _collector(request, dialogue).next_step())


def _after_a_handoff(first_step: Callable[[], Outcome], dialogue: Dialogue) -> list[Outcome]:
    """The handoff comes first, so a shopper who stops half-way through a request is still waiting for a person."""
    handoff = Handoff(Reason.HIGH_RISK)
    if dialogue.proposal or dialogue.shop.profile().is_paused:
        return [handoff]
    try:
        first = first_step()
    except StoreDown as failure:
        dialogue.effects.append(StoreFailed(str(failure)))
        dialogue.stop_asking()
        return [replace(handoff, note=orders.STORE_DOWN)]
    if first.reason is Reason.NOT_POSSIBLE:
        return [first]
    if isinstance(first, Handoff):
        note = chat.why_handed_off(first.reason, None) if first.reason is Reason.ORDER_NOT_FOUND else first.note
        return [replace(handoff, note=note, opening=first.opening)]
    opening = "" if any(each.is_open for each in dialogue.filed) else words.MEANWHILE
    return [replace(handoff, opens_a_request=True), _after(opening, first)]


def _refund_follows(request: Request, command: StartRequest, dialogue: Dialogue) -> Outcome:
    reason = command.reason or request.reason
    outcome = _after(words.REFUND_FOLLOWS, Collector(request.but(reason=reason), dialogue).next_step())
    return replace(outcome, choices=(*outcome.choices, REFUND_ONLY)) if isinstance(outcome, Ask) else outcome


def _blank(command: StartRequest, dialogue: Dialogue) -> Request:
    """A shopper whose orders can be listed may mean another one than the last."""
    number = None if dialogue.own_orders else dialogue.memory.order_number
    return Request(kind=command.kind, intent=INTENT_OF[command.kind], number=number, email=dialogue.memory.email)


def _is_another(command: StartRequest, request: Request, asked: Slot, dialogue: Dialogue) -> bool:
    """Whether it is a further request, and no correction of the one in hand."""
    kinds = {command.kind, request.kind}
    is_one_kind = len(kinds) == 1 or kinds == {Kind.EXCHANGE, Kind.EDIT}
    is_elsewhere = not is_same_order(command.order_number, request.number)
    if dialogue.inquiry.memory.request is None:  # One message has both.
        return is_elsewhere or bool(command.reference) or not is_one_kind
    if is_one_kind:
        return is_elsewhere and asked is not Slot.ORDER
    if is_elsewhere or kinds & {Kind.ADDRESS, Kind.CUSTOM}:
        return True
    return _is_for_other_items(command, request) or not may_be_for(command, request.number, dialogue)


def _is_for_other_items(command: StartRequest, request: Request) -> bool:
    picks = (request.picks, (command.items,))
    before, now = ({stem for items in each for item in items for stem in terms(item.words)} for each in picks)
    return bool(before and now) and before.isdisjoint(now)


def _one_at_a_time(request: Request, command: StartRequest, dialogue: Dialogue) -> Outcome:
    """One message's requests are taken in its order. A later message's comes first, since it may be a correction."""
    further, queued = amended(_blank(command, dialogue), command), dialogue.memory.queued
    if len(queued) >= MOST_QUEUED:
        return Handoff(Reason.HIGH_RISK)
    if dialogue.inquiry.memory.request is None:
        shared_reason = request.reason if further.kind is request.kind else ""
        dialogue.remember(queued=(*queued, further.but(reason=further.reason or shared_reason)))
        return _after(words.ONE_AT_A_TIME, _collector(request, dialogue).next_step())
    dialogue.stop_asking()
    if request.kind is not Kind.CUSTOM:
        dialogue.remember(queued=(request, *queued))
    return _after(words.comes_later(request.kind), Collector(further, dialogue, command).next_step())


def _of_its_kind(request: Request, command: StartRequest) -> Request:
    """An exchange and an edit are one wish, whose kind the order has decided already."""
    if request.kind.swaps_items and command.kind.swaps_items:
        return request
    return request.but(kind=command.kind, intent=INTENT_OF[command.kind])


def _names_another_order(given: Details, request: Request, dialogue: Dialogue) -> bool:
    """In so many words, or by items that are all elsewhere and replace those named before."""
    own = next((each for each in dialogue.own_orders if each.name == request.number), None)
    if given.order_number or not dialogue.own_orders:
        return False
    if not own or given.reference is Reference.OTHER:
        return bool(given.reference or (given.items and not own))
    latest = request.picks[-1] if request.picks and given.items else ()
    replace_the_rest = len(request.picks) == 1 or all(item.edit is Edit.ONLY for item in latest)
    named = [item for item in latest if item.words and item.edit in (Edit.NAME, Edit.ONLY) and replace_the_rest]
    return bool(named) and all(is_elsewhere(item, own, dialogue.own_orders) for item in named)


def _unless_stalled(outcome: Outcome, before: Collecting | Confirming, given: Details, dialogue: Dialogue) -> Outcome:
    now = dialogue.task
    if not (isinstance(before, Collecting) and isinstance(now, Collecting) and now.asked is before.asked):
        return outcome
    if now.item != before.item:
        return outcome
    if now.asked in (Slot.ORDER, Slot.CODE) or given.finds_an_order or isinstance(given, StartRequest):
        return outcome
    if given.describes_a_request and now.asked not in (Slot.ITEMS, Slot.ADDRESS):  # They corrected another detail.
        return outcome
    if before.stalls + 1 >= MOST_STALLS:
        return Collector(now.request, dialogue).give_up()
    dialogue.remember(task=now.but(stalls=before.stalls + 1))
    return _after(words.ADDRESS_UNREAD, outcome) if now.asked is Slot.ADDRESS else outcome


def _needs_a_code(command: SetDetails, request: Request, asked: Slot, dialogue: Dialogue) -> bool:
    if dialogue.can_list_orders or command.order_number:
        return False
    if asked not in (Slot.ORDER, Slot.CODE):
        return asked is Slot.WANTED and command.gap is Obstacle.WANTS_CODE
    if command.gap is Obstacle.LACKS:  # With a number given, it is the email that they lack.
        return bool(request.email) or not request.number
    return command.gap is Obstacle.WANTS_CODE or (dialogue.memory.wants_code and bool(command.email))


def _by_code(command: SetDetails, request: Request, asked: Slot, dialogue: Dialogue) -> Outcome:
    email = command.email or request.email or dialogue.memory.email
    number = None if command.gap is Obstacle.LACKS and asked is Slot.ORDER else request.number
    asked = Slot.CODE if email else Slot.ORDER
    dialogue.remember(task=Collecting(request=request.but(number=number, email=email), asked=asked))
    return lookups.by_code(email, command.gap, dialogue)


def _collector(request: Request, dialogue: Dialogue, given: Details | None = None) -> Collector:
    kind = own_actions.ActionCollector if request.kind is Kind.CUSTOM else Collector
    return kind(request, dialogue, given or Details())


def _after(opening: str, outcome: Outcome) -> Outcome:
    return replace(outcome, text=joined(opening, outcome.text)) if isinstance(outcome, Ask) else outcome
