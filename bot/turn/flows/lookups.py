"""Find a shopper's order, and tell its status."""

from dataclasses import replace

from actions.identity import Identity, own_orders
from actions.stores import StoreOrder, order_number
from bot.core.intents import DAMAGED_OR_MISSING, ORDER_STATUS
from bot.handoff import identities
from bot.handoff.reasons import Reason
from bot.locales import orders
from bot.turn.dialogue import Dialogue
from bot.turn.effects import Found, Guessed
from bot.turn.flows import codes, parcels
from bot.turn.outcomes import Answer, Ask, Attempt, Choice, Handoff, Outcome
from bot.turn.state import State
from bot.understanding.meaning import Act, Arrival, Details, Part

MOST_LOOKUPS = 3


def is_about_an_order(part: Part) -> bool:
    return part.tag.intent == ORDER_STATUS or arrival_in(part) is Arrival.AWAITED


def arrival_in(part: Part) -> Arrival | None:
    """A hosted model may have seen more in the message than a parcel that has not come."""
    return part.arrival if part.tag.intent in (ORDER_STATUS, DAMAGED_OR_MISSING) and not part.kind else None


def noted(state: State, details: Details) -> State:
    state = state.but(finding_order=True, email=details.email or state.email)
    if details.order_number:
        state = state.but(order_number=details.order_number, wants_code=False)
    # A shopper who gives a detail is getting somewhere, however many questions it has taken.
    return state.but(asked_back=0) if details.order_number or details.email else state


def look_up(part: Part, dialogue: Dialogue) -> Outcome:
    arrival = arrival_in(part)
    if arrival or not dialogue.state.finding_order:
        dialogue.remember(is_awaited=arrival is Arrival.AWAITED)
    if arrival:  # "I don't have it" is then about the parcel, and not about its number.
        part = replace(part, act=Act.STATUS)
    state = dialogue.state = noted(dialogue.state, part.details)
    if part.act is Act.LACKS and not state.code:
        if state.order_number and not state.email:  # It is the email that they lack.
            return _given_up(dialogue)
        dialogue.remember(order_number=None)
    if not dialogue.can_list_orders and (state.wants_code or part.act in (Act.LACKS, Act.RESEND)):
        return by_code(state.email, part, dialogue)

    number, email = dialogue.state.order_number, dialogue.state.email
    if not (dialogue.identity or (number and email)):
        question = orders.ask_to_look_up(number, email, arrival)
        return Ask(Reason.ORDER_DETAILS, question)
    if refusal := refusal_to_try(number, email, dialogue):
        return refusal
    if answer := _status(number, email, dialogue):
        return answer
    if number and email:
        return not_found(number, email, dialogue)
    if part.act is Act.LACKS:
        return _given_up(dialogue)
    # It may have been placed as a guest, or with another address.
    return Ask(Reason.ORDER_DETAILS, orders.ask_to_look_up(number, email))


def by_code(email: str | None, part: Part, dialogue: Dialogue) -> Ask | Handoff:
    """For a shopper who has lost the number, or wants more than the status."""
    state = dialogue.state
    lacks_the_email_too = not email and state.wants_code and part.act is Act.LACKS
    if not dialogue.shop.settings.smtp_url or lacks_the_email_too:
        return _given_up(dialogue)
    dialogue.remember(wants_code=True)
    if not email:
        return Ask(Reason.REQUEST_DETAILS, orders.EMAIL_FOR_CODE)
    if state.code and state.code.email == email and part.act not in (Act.LACKS, Act.RESEND):
        return Ask(Reason.REQUEST_DETAILS, orders.WHAT_CODE)
    return codes.send(email, dialogue)


def refusal_to_try(number: str | None, email: str | None, dialogue: Dialogue) -> Ask | Handoff | None:
    """Tries are counted by what was typed, so the limit does not show which orders exist."""
    if not (number and email):
        return None
    with dialogue.shop.db.read() as session:
        is_spent = identities.is_spent(session, **_subjects(number, email, dialogue))
    if is_spent or dialogue.state.failed_lookups >= MOST_LOOKUPS:
        dialogue.stop_asking()
        return Handoff(Reason.ORDER_NOT_FOUND)
    if (number, email) == dialogue.state.refuted and not dialogue.identity:
        return Ask(Reason.ORDER_NOT_FOUND, orders.NOT_FOUND)
    return None


def not_found(number: str, email: str, dialogue: Dialogue) -> Ask | Handoff:
    if (number, email) == dialogue.state.refuted:  # A reminder has looked again, which is no new try.
        return Ask(Reason.ORDER_NOT_FOUND, orders.NOT_FOUND)
    failures = dialogue.state.failed_lookups + 1
    dialogue.remember(failed_lookups=failures, refuted=(number, email), asked_back=0)
    dialogue.effects.append(Guessed(_subjects(number, email, dialogue)))
    if failures < MOST_LOOKUPS:
        return Ask(Reason.ORDER_NOT_FOUND, orders.NOT_FOUND)
    dialogue.stop_asking()
    return Handoff(Reason.ORDER_NOT_FOUND)


def found(order: StoreOrder, identity: Identity, dialogue: Dialogue) -> None:
    refuted = dialogue.state.refuted
    dialogue.effects.append(Found(order, identity, mistyped=refuted[1] if refuted else None))
    dialogue.remember(order_number=order.name, finding_order=False, refuted=None)
    if not identity.is_strong:
        dialogue.remember(email=identity.email)


def key_of(number: str) -> str:
    """Its digits open an order as well as its whole name does."""
    return "".join(filter(str.isdigit, number)).lstrip("0") or order_number(number)


def _status(number: str | None, email: str | None, dialogue: Dialogue) -> Outcome | None:
    shop, profile = dialogue.shop, dialogue.shop.profile()
    known = {"order_number": number, "email": email, "identity": dialogue.identity, "zone": profile.hours.zone}
    result = shop.actions.run("action_order_status", **known)
    if not result.slots["found"]:
        return None
    order, identity = result.slots["found"]
    if result.slots["count"] > 1 and dialogue.state.is_awaited:
        buttons = (Choice(orders.order_button(each.name)) for each in own_orders(shop.store, identity))
        return Ask(Reason.ORDER_DETAILS, orders.WHICH_ORDER, tuple(buttons))
    found(order, identity, dialogue)
    if result.slots["count"] > 1:
        dialogue.remember(order_number=None)
        return Answer(Reason.ORDER_FOUND, Attempt(result.text, 1.0))
    return parcels.after_the_status(result.text, order, identity, dialogue)


def _given_up(dialogue: Dialogue) -> Handoff:
    reason = Reason.REQUEST_UNFINISHED if dialogue.state.request else Reason.ORDER_DETAILS
    dialogue.stop_asking()
    return Handoff(reason)


def _subjects(number: str, email: str, dialogue: Dialogue) -> dict[str, str | None]:
    return {"order": key_of(number), "email": email, "visitor": dialogue.inquiry.visitor}
