"""A request from its first words to the shopper's consent: what each command does to it."""

from collections.abc import Callable
from dataclasses import replace

from actions.stores import StoreDown
from bot.conversations.reasons import Reason
from bot.locales import chat, orders, request_news
from bot.locales import requests as words
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.effects import Reinstated, StoreFailed
from bot.turn.flows import lookups, own_actions, withdrawals
from bot.turn.flows.amendments import amended
from bot.turn.flows.collecting import Collector
from bot.turn.flows.lookups import is_same_order
from bot.turn.outcomes import Ask, Handoff, Outcome
from bot.turn.tasks import Collecting, Confirming, Request
from bot.understanding.commands import (
    INTENT_OF,
    Command,
    Confirm,
    Details,
    Obstacle,
    SetDetails,
    StartRequest,
    TrackOrder,
)
from bot.understanding.situation import Slot
from models.approvals import Kind

MOST_STALLS = 2


def start(command: StartRequest, dialogue: Dialogue) -> list[Outcome]:
    if already := _already_filed(command, dialogue):
        return [already]
    memory, store = dialogue.memory, dialogue.shop.store
    if not (store.is_live or store.check()):
        return [Handoff(Reason.HIGH_RISK)]
    blank = Request(kind=command.kind, intent="", number=memory.order_number, email=memory.email)
    request = (_to_change(command, dialogue) or blank).but(kind=command.kind, intent=INTENT_OF[command.kind])
    dialogue.remember(withdrawn=None)
    return _after_a_handoff(Collector(amended(request, command), dialogue, command).next_step, dialogue)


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
    if isinstance(command, SetDetails):
        if asked in (Slot.ORDER, Slot.CODE) and _needs_a_code(command, request, dialogue):
            return _by_code(command, request, asked, dialogue)
        if command.gap in (Obstacle.LACKS, Obstacle.REFUSES) and not command.reason:
            if asked is not Slot.REASON:
                return _collector(request, dialogue).give_up()
            command = SetDetails(reason=command.words)
    elif is_just_begun and not (command.kind is request.kind and is_same_order(command.order_number, request.number)):
        return Handoff(Reason.HIGH_RISK)  # It is a second request in one message.

    opening, request = _revised(request, asked, command)
    if not (command.finds_an_order or command.describes_a_request) and isinstance(command, SetDetails):
        if request.kind is Kind.ADDRESS and asked is Slot.CONSENT:
            return _after(chat.NOT_CAUGHT, Collector(request, dialogue).what_to_change())
        opening = opening if command.code or asked is Slot.ADDRESS else chat.NOT_CAUGHT
    collector = _collector(amended(request, command, is_asked_for_items=asked is Slot.ITEMS), dialogue, command)
    outcome = _unless_stalled(collector.next_step(), task, command, dialogue)
    return _after(words.MEANWHILE if is_just_begun else opening, outcome)


def confirm(task: Confirming, dialogue: Dialogue) -> Outcome:
    """Consent is a button or a bare yes, and counts only for the very summary that the last reply put."""
    collector = _collector(task.request, dialogue)
    if not dialogue.reading.is_exact:
        return _after(words.PRESS_TO_SEND, collector.next_step())
    was_just_asked = any(isinstance(each, Confirm) for each in dialogue.inquiry.memory.buttons.values())
    return collector.next_step(consented=task if was_just_asked else None)


def reject(task: Confirming, dialogue: Dialogue) -> Outcome:
    if task.request.kind in (Kind.CANCEL, Kind.CUSTOM):  # There is nothing in them to change.
        return withdrawals.after_a_no(dialogue)
    return Collector(task.request, dialogue).what_to_change()


def track_meanwhile(command: TrackOrder, dialogue: Dialogue) -> Outcome:
    """In the middle of a request, nothing else may ask for an order."""
    task = dialogue.task
    if isinstance(task, Collecting) and task.asked is Slot.ORDER and (command.order_number or command.email):
        return amend(task, SetDetails(order_number=command.order_number, email=command.email), dialogue)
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
    if isinstance(first, Handoff):
        note = chat.why_handed_off(first.reason, None) if first.reason is Reason.ORDER_NOT_FOUND else first.note
        return [replace(handoff, note=note, opening=first.opening)]
    return [handoff, _after(words.MEANWHILE, first)]


def _already_filed(command: StartRequest, dialogue: Dialogue) -> Handoff | None:
    filed = [each for each in dialogue.inquiry.filed if each.is_open and each.subject.kind is command.kind]
    if not (same := [each for each in filed if is_same_order(command.order_number, each.subject.order_name)]):
        return None
    if command.items or command.address:  # It may be for other items, or correct the address.
        return None
    if not same[-1].is_withdrawn:
        return Handoff(Reason.REQUEST_OPEN, opening=request_news.still_open(same[-1].subject, same[-1].stage))
    if command.reason or command.wanted:  # It is not what they confirmed, so they must see it again.
        return None
    dialogue.effects.append(Reinstated(same[-1].id))
    dialogue.remember(withdrawn=None)
    return Handoff(Reason.REQUEST_OPEN, opening=request_news.reinstated(same[-1].subject))


def _to_change(command: StartRequest, dialogue: Dialogue) -> Request | None:
    """The earlier request that the shopper wants back, or wants another remedy for."""
    memory = dialogue.memory
    still_open = {(each.subject.kind, each.subject.order_name) for each in dialogue.inquiry.filed if each.is_open}
    filed = memory.last_filed if memory.last_filed and command.kind is not Kind.RETURN else None
    earlier = memory.withdrawn or (filed if filed and (filed.kind, filed.number) in still_open else None)
    if not earlier or command.items or not is_same_order(command.order_number, earlier.number):
        return None
    is_for_the_same = earlier.kind is command.kind or (earlier.kind.is_about_items and command.kind.is_about_items)
    return earlier if is_for_the_same else None


def _revised(request: Request, asked: Slot, command: StartRequest | SetDetails) -> tuple[str, Request]:
    """The request under the kind that is now wanted, after what must be said about the change."""
    if isinstance(command, SetDetails):
        is_from_a_form = request.kind is Kind.CUSTOM and bool(request.wanted) and asked is Slot.CONSENT
        return words.START_AGAIN if is_from_a_form else "", request
    if command.kind is request.kind:
        return "", request
    changed = request.but(kind=command.kind, intent=INTENT_OF[command.kind])
    is_unrelated = bool({Kind.ADDRESS, Kind.CUSTOM} & {command.kind, request.kind})
    if is_unrelated or not is_same_order(command.order_number, request.number):
        return words.EARLIER_UNSENT, Request(**changed.model_dump(include={"kind", "intent", "number", "email"}))
    return "", changed


def _unless_stalled(outcome: Outcome, before: Collecting | Confirming, given: Details, dialogue: Dialogue) -> Outcome:
    now = dialogue.task
    if not (isinstance(before, Collecting) and isinstance(now, Collecting) and now.asked is before.asked):
        return outcome
    if now.asked in (Slot.ORDER, Slot.CODE) or given.finds_an_order or isinstance(given, StartRequest):
        return outcome
    if given.describes_a_request and now.asked not in (Slot.ITEMS, Slot.ADDRESS):  # They corrected another detail.
        return outcome
    if before.stalls + 1 >= MOST_STALLS:
        return Collector(now.request, dialogue).give_up()
    dialogue.remember(task=now.but(stalls=before.stalls + 1))
    return _after(words.ADDRESS_UNREAD, outcome) if now.asked is Slot.ADDRESS else outcome


def _needs_a_code(command: SetDetails, request: Request, dialogue: Dialogue) -> bool:
    if dialogue.can_list_orders or command.order_number:
        return False
    if command.gap is Obstacle.LACKS:  # With a number given, it is the email that they lack.
        return bool(request.email) or not request.number
    return command.gap is Obstacle.WANTS_CODE or (dialogue.memory.wants_code and bool(command.email))


def _by_code(command: SetDetails, request: Request, asked: Slot, dialogue: Dialogue) -> Outcome:
    email = command.email or request.email
    number = None if command.gap is Obstacle.LACKS and asked is Slot.ORDER else request.number
    asked = Slot.CODE if email else Slot.ORDER
    dialogue.remember(task=Collecting(request=request.but(number=number, email=email), asked=asked))
    return lookups.by_code(email, command.gap, dialogue)


def _collector(request: Request, dialogue: Dialogue, given: Details | None = None) -> Collector:
    kind = own_actions.ActionCollector if request.kind is Kind.CUSTOM else Collector
    return kind(request, dialogue, given or Details())


def _after(opening: str, outcome: Outcome) -> Outcome:
    return replace(outcome, text=joined(opening, outcome.text)) if isinstance(outcome, Ask) else outcome
