"""A request from its first words to the shopper's consent: what each kind of message does to it."""

from dataclasses import replace

from actions.stores import StoreDown
from bot.core.intents import HUMAN
from bot.handoff.reasons import Reason
from bot.locales import chat, orders
from bot.locales import requests as words
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.effects import StoreFailed
from bot.turn.flows import lookups, own_actions
from bot.turn.flows.amendments import amended, upgraded
from bot.turn.flows.collecting import Collector
from bot.turn.outcomes import Ask, Handoff, Outcome
from bot.turn.state import Request
from bot.understanding.classifier import SURE, Tag
from bot.understanding.meaning import INTENT_OF, Act, Details, Part, Slot
from models.approvals import Kind
from models.conversations import Risk

MOST_STALLS = 2
TAKES_OVER = (HUMAN, "safety_health", "legal")
"""Intents that a person must hear of, even in the answer to a request's question."""


def prepare(part: Part, dialogue: Dialogue) -> Outcome | None:
    """What follows a handoff: the first question that would save the team some work."""
    try:
        first = begin(part, dialogue)
    except StoreDown as failure:
        dialogue.effects.append(StoreFailed(str(failure)))
        dialogue.stop_asking()
        return Handoff(Reason.STORE_DOWN, note=orders.STORE_DOWN)
    if isinstance(first, Handoff) and first.reason is Reason.ORDER_NOT_FOUND:
        return replace(first, note=chat.why_handed_off(first.reason, None))
    return _after(words.MEANWHILE, first) if first else None


def begin(part: Part, dialogue: Dialogue) -> Outcome | None:
    """None unless the part asks for something that the bot can prepare."""
    shop, state = dialogue.shop, dialogue.state
    is_own = part.tag.intent in shop.custom and part.tag.confidence >= SURE
    kind = Kind.CUSTOM if is_own else part.kind
    if not kind or part.tag.intent in TAKES_OVER or shop.profile().is_paused:
        return None
    if not (is_own or shop.store.is_live or shop.store.check()):
        return None
    intent = INTENT_OF[kind] if part.tag.intent in INTENT_OF.values() and not is_own else part.tag.intent
    request = amended(Request(kind=kind, intent=intent, number=state.order_number, email=state.email), part.details)
    if is_own:
        request = request.but(reason=part.text, picks=())
    dialogue.remember(finding_order=False)
    if is_own:
        return own_actions.begin(request, dialogue)
    return Collector(request, dialogue, part.details).next_step()


def tag_of(request: Request, part: Part) -> Tag:
    """A detail is as risky as the request that it belongs to."""
    return Tag(request.intent, Risk.HIGH, part.tag.confidence)


def concerns(part: Part, request: Request, dialogue: Dialogue) -> bool:
    """Whether the part is about the request, and not a digression."""
    if dialogue.inquiry.wants_person:
        return False
    if part.tag.intent in TAKES_OVER and part.tag.risk is Risk.HIGH and part.tag.confidence >= SURE:
        return False
    if request is not dialogue.inquiry.memory.request and part.act is Act.REQUEST:
        return _says_it_again(part, request)  # If not, it is a second request in one message.
    match part.act:
        case Act.INFORM | Act.DROP | Act.LACKS | Act.REFUSE | Act.RESEND:
            return True
        case Act.REQUEST:
            return part.kind is not None or bool(part.details)
        case Act.CONSENT | Act.YES | Act.NO:
            return request.asked is Slot.CONSENT or bool(part.details)
        case Act.STATUS:
            return request.asked is Slot.ORDER and bool(part.details)
        case Act.OTHER:
            return request.asked is Slot.REASON and bool(part.details.reason)
    return False


def _says_it_again(part: Part, request: Request) -> bool:
    """As a mail's text does after its subject, often with more detail."""
    return part.kind is request.kind and bool(part.details) and not _is_for_another_order(part, request)


def _is_for_another_order(part: Part, request: Request) -> bool:
    number = part.details.order_number
    return bool(number and request.number and lookups.key_of(number) != lookups.key_of(request.number))


def is_a_grave_reason(part: Part, request: Request, dialogue: Dialogue) -> bool:
    """A person must hear of it at once, and it still answers the question, which would else be put for ever."""
    is_a_reason = request.asked is Slot.REASON and bool(part.details.reason)
    is_grave = part.tag.intent in TAKES_OVER and part.tag.intent != HUMAN
    return is_a_reason and is_grave and not dialogue.inquiry.wants_person


def carry_on(part: Part, request: Request, dialogue: Dialogue) -> Outcome:
    request = upgraded(request, dialogue.shop.local_interpreter)
    collector = _collector(request, dialogue)
    match request.asked, part.act:
        case _, Act.DROP:
            return _dropped(dialogue)
        case Slot.CONSENT, Act.CONSENT:
            return collector.next_step(has_consent=_was_just_shown(request, dialogue))
        case Slot.CONSENT, Act.YES:
            return _after(words.PRESS_TO_SEND, collector.next_step())
        case Slot.CONSENT, Act.NO:
            return _dropped(dialogue) if request.kind in (Kind.CANCEL, Kind.CUSTOM) else collector.what_to_change()
        case Slot.ORDER | Slot.CODE, Act.LACKS | Act.RESEND | Act.INFORM if _needs_a_code(part, request, dialogue):
            return _by_code(part, request, dialogue)
        case _, Act.LACKS | Act.REFUSE if not part.details.reason:
            return collector.give_up()
        case _, Act.REQUEST if not dialogue.inquiry.memory.request:
            return _after(words.MEANWHILE, _with_details(part, request, dialogue))
    return _with_details(part, request, dialogue)


def remind(request: Request, dialogue: Dialogue) -> Outcome:
    request = upgraded(request, dialogue.shop.local_interpreter)
    return _after(words.back_to(request.kind), _collector(request, dialogue).next_step())


def _collector(request: Request, dialogue: Dialogue, given: Details | None = None) -> Collector:
    kind = own_actions.ActionCollector if request.kind is Kind.CUSTOM else Collector
    return kind(request, dialogue, given or Details())


def _with_details(part: Part, request: Request, dialogue: Dialogue) -> Outcome:
    opening = ""
    if request.kind is Kind.CUSTOM and request.wanted and part.act is not Act.REQUEST and request.asked is Slot.CONSENT:
        opening = words.START_AGAIN
    elif part.act is Act.REQUEST and part.kind and part.kind is not request.kind:
        if _is_for_another_order(part, request) or Kind.ADDRESS in (part.kind, request.kind):
            request = Request(kind=part.kind, intent="", number=request.number, email=request.email)
            opening = words.EARLIER_UNSENT
        request = request.but(kind=part.kind, intent=INTENT_OF[part.kind])
    elif not part.details and request.asked is not Slot.ADDRESS:
        opening = "" if part.act is Act.REQUEST else chat.NOT_CAUGHT
        if request.kind is Kind.ADDRESS and request.asked is Slot.CONSENT and part.act is Act.INFORM:
            return _after(opening, Collector(request, dialogue).what_to_change())
        return _after(opening, _collector(request, dialogue).next_step())

    collector = _collector(amended(request, part.details), dialogue, part.details)
    outcome, after = collector.next_step(), dialogue.state.request
    if after is None:
        return outcome
    is_asked_again = after.asked is request.asked and after.number == request.number
    is_stalled = is_asked_again and after.asked in (Slot.ITEMS, Slot.ADDRESS)
    stalls = request.stalls + 1 if is_stalled and not part.details.email else 0
    if stalls >= MOST_STALLS:
        return collector.give_up()
    dialogue.remember(request=after.but(stalls=stalls))
    return _after(words.ADDRESS_UNREAD if stalls and after.asked is Slot.ADDRESS else opening, outcome)


def _was_just_shown(request: Request, dialogue: Dialogue) -> bool:
    """A yes counts only for the very words that it was said to."""
    from_the_shop = [said.text for said in dialogue.inquiry.history if not said.by_shopper]
    return bool(request.shown) and (not from_the_shop or request.shown in from_the_shop[-1])


def _needs_a_code(part: Part, request: Request, dialogue: Dialogue) -> bool:
    if dialogue.can_list_orders or part.details.order_number:
        return False
    if part.act is Act.LACKS:  # With a number given, it is the email that they lack.
        return bool(request.email) or not request.number
    return part.act is Act.RESEND or (dialogue.state.wants_code and bool(part.details.email))


def _by_code(part: Part, request: Request, dialogue: Dialogue) -> Outcome:
    email = part.details.email or request.email
    is_number_lost = part.act is Act.LACKS and request.asked is Slot.ORDER
    number = None if is_number_lost else request.number
    dialogue.remember(request=request.but(number=number, email=email, asked=Slot.CODE if email else Slot.ORDER))
    return lookups.by_code(email, part, dialogue)


def _dropped(dialogue: Dialogue) -> Ask:
    if request := dialogue.state.request:
        own_actions.forget(request, dialogue)
    dialogue.stop_asking()
    return Ask(Reason.SMALL_TALK, words.DROPPED)


def _after(opening: str, outcome: Outcome) -> Outcome:
    return replace(outcome, text=joined(opening, outcome.text)) if isinstance(outcome, Ask) else outcome
