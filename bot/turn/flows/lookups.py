"""Find a shopper's order, and tell its status."""

from actions.identity import Identity, Proof, own_order
from actions.order_status import MOST_LISTED
from actions.stores import StoreOrder
from bot.conversations import identities
from bot.conversations.reasons import Reason
from bot.locales import orders
from bot.turn.dialogue import Dialogue
from bot.turn.effects import Found, Guessed
from bot.turn.flows import codes, order_choice, order_records, parcels
from bot.turn.outcomes import Answer, Ask, Attempt, Handoff, Outcome
from bot.turn.tasks import FindingOrder, Idle
from bot.understanding.commands import Command, Obstacle, Question, Record, SetDetails, Topic, TrackOrder, WantPerson

MOST_LOOKUPS = 3


def takes(details: SetDetails, dialogue: Dialogue) -> bool:
    """Whether they are for finding an order, when no request is under way."""
    is_expected = isinstance(dialogue.task, FindingOrder) or dialogue.memory.order_number is not None
    is_whole = bool(details.order_number and details.email)
    return (
        is_whole
        or bool(details.code)
        or details.gap in (Obstacle.LACKS, Obstacle.WANTS_CODE)
        or (is_expected and details.finds_an_order)
        or (isinstance(dialogue.task, FindingOrder) and bool(dialogue.own_orders))
    )


def as_a_question(command: Command, dialogue: Dialogue) -> Question | None:
    """Details that nobody asked for, such as "Queen" or "42", may make sense beside the product in view."""
    if isinstance(command, TrackOrder) and command.about is Record.SENDING:
        return None if order_records.has_a_return(dialogue) else Question(topic=Topic.RETURNS, words=command.words)
    if not isinstance(command, SetDetails) or not isinstance(dialogue.task, Idle) or command.email or command.gap:
        return None
    is_for_someone = takes(command, dialogue) or (dialogue.inquiry.waiting and command.describes_a_request)
    return None if is_for_someone or dialogue.reading.is_exact else Question(words=command.words)


def track(command: TrackOrder | SetDetails, dialogue: Dialogue) -> Outcome:
    gap = command.gap if isinstance(command, SetDetails) else None
    is_awaited = isinstance(command, TrackOrder) and command.is_awaited
    _note(command, dialogue, is_awaited=is_awaited)
    memory = dialogue.memory
    if gap is Obstacle.LACKS and not memory.code:
        if memory.order_number and not memory.email:  # It is the email that they lack.
            return _given_up(dialogue)
        dialogue.remember(order_number=None)
    if not dialogue.can_list_orders and (memory.wants_code or gap in (Obstacle.LACKS, Obstacle.WANTS_CODE)):
        return by_code(memory.email, gap, dialogue)

    number, email = dialogue.memory.order_number, dialogue.memory.email
    if not (dialogue.identity or (number and email)):
        is_for_the_team = any(isinstance(each, WantPerson) for each in dialogue.reading.commands)
        opening = orders.FOR_THE_TEAM if is_for_the_team else orders.NOT_THERE_YET if is_awaited else ""
        return Ask(Reason.ORDER_DETAILS, orders.ask_to_look_up(number, email, opening))
    if refusal := refusal_to_try(number, email, dialogue):
        return refusal
    if not command.order_number and (asking := _choose(command, dialogue)):
        return asking
    number = dialogue.memory.order_number
    if answer := _from_the_record(number, email, dialogue):
        return answer
    if number and email:
        return not_found(number, email, dialogue)
    if gap is Obstacle.LACKS:
        return _given_up(dialogue)
    # It may have been placed as a guest, or with another address.
    return Ask(Reason.ORDER_DETAILS, orders.ask_to_look_up(number, email))


def by_code(email: str | None, gap: Obstacle | None, dialogue: Dialogue) -> Ask | Handoff:
    """For a shopper who has lost the number, or wants more than the status."""
    memory = dialogue.memory
    lacks_the_email_too = not email and memory.wants_code and gap is Obstacle.LACKS
    if not dialogue.shop.settings.smtp_url or lacks_the_email_too:
        return _given_up(dialogue)
    dialogue.remember(wants_code=True)
    if not email:
        return Ask(Reason.REQUEST_DETAILS, orders.EMAIL_FOR_CODE)
    if memory.code and memory.code.email == email and gap not in (Obstacle.LACKS, Obstacle.WANTS_CODE):
        return Ask(Reason.REQUEST_DETAILS, orders.WHAT_CODE)
    return codes.send(email, dialogue)


def refusal_to_try(number: str | None, email: str | None, dialogue: Dialogue) -> Ask | Handoff | None:
    """Tries are counted by what was typed, so the limit does not show which orders exist."""
    if not (number and email):
        return None
    with dialogue.shop.db.read() as session:
        is_spent = identities.is_spent(session, **_subjects(number, email, dialogue))
    if is_spent or dialogue.memory.failed_lookups >= MOST_LOOKUPS:
        dialogue.stop_asking()
        return Handoff(Reason.ORDER_NOT_FOUND)
    if (number, email) == dialogue.memory.refuted and not dialogue.identity:
        return Ask(Reason.ORDER_NOT_FOUND, orders.NOT_FOUND)
    return None


def not_found(number: str, email: str, dialogue: Dialogue) -> Ask | Handoff:
    if (number, email) == dialogue.memory.refuted:  # A reminder has looked again, which is no new try.
        return Ask(Reason.ORDER_NOT_FOUND, orders.NOT_FOUND)
    failures = dialogue.memory.failed_lookups + 1
    dialogue.remember(failed_lookups=failures, refuted=(number, email), asked_back=0)
    dialogue.effects.append(Guessed(_subjects(number, email, dialogue)))
    if failures < MOST_LOOKUPS:
        return Ask(Reason.ORDER_NOT_FOUND, orders.NOT_FOUND)
    dialogue.stop_asking()
    return Handoff(Reason.ORDER_NOT_FOUND)


def found(order: StoreOrder, identity: Identity, dialogue: Dialogue) -> None:
    refuted = dialogue.memory.refuted
    dialogue.effects.append(Found(order, identity, mistyped=refuted[1] if refuted else None))
    dialogue.remember(order_number=order.name, refuted=None)
    if not identity.is_strong:
        dialogue.remember(email=identity.email)


def _note(command: TrackOrder | SetDetails, dialogue: Dialogue, *, is_awaited: bool) -> None:
    before = (dialogue.memory.order_number, dialogue.memory.email)
    task = dialogue.task if isinstance(dialogue.task, FindingOrder) else FindingOrder()
    task = task.but(is_awaited=is_awaited or task.is_awaited, items=command.items or task.items)
    task = task.but(about=command.about) if isinstance(command, TrackOrder) and command.about else task
    dialogue.remember(task=task, email=command.email or dialogue.memory.email)
    if command.order_number:
        dialogue.remember(order_number=command.order_number, wants_code=False)
    if (dialogue.memory.order_number, dialogue.memory.email) != before:  # They are getting somewhere.
        dialogue.remember(asked_back=0)


def _choose(command: TrackOrder | SetDetails, dialogue: Dialogue) -> Ask | None:
    """Settle on one of a proved shopper's orders, or ask which. The status of a few is simply told."""
    task, in_view, own = dialogue.task, dialogue.memory.order_number, dialogue.own_orders
    assert isinstance(task, FindingOrder)
    meant = order_choice.meant(dialogue, task.items, command.words, command.reference)
    if not own or (in_view and meant == own):
        return None
    meant = order_choice.best(meant, lambda order: order.name == in_view)
    if task.about in (Record.REQUEST, Record.SENDING):
        meant = order_choice.best(meant, lambda order: bool(order_records.requests_on(order, dialogue)))
    dialogue.remember(order_number=meant[0].name if len(meant) == 1 else None)
    if len(meant) == 1 or (meant == own and len(own) <= MOST_LISTED and not (task.about or task.is_awaited)):
        return None
    return Ask(Reason.ORDER_DETAILS, *order_choice.question(meant, dialogue))


def _from_the_record(number: str | None, email: str | None, dialogue: Dialogue) -> Outcome | None:
    task = dialogue.task
    assert isinstance(task, FindingOrder)
    if not task.about:
        return _status(number, email, task, dialogue)
    claimed = Identity(email or "", Proof.MATCHED)
    if not (number and (own := own_order(dialogue.shop.store, number.lstrip("#"), dialogue.identity, claimed))):
        return None
    found(*own, dialogue)
    dialogue.remember(task=Idle())
    return order_records.answer(task, *own, dialogue)


def _status(number: str | None, email: str | None, task: FindingOrder, dialogue: Dialogue) -> Outcome | None:
    shop, profile = dialogue.shop, dialogue.shop.profile()
    known = {"order_number": number, "email": email, "identity": dialogue.identity, "zone": profile.hours.zone}
    result = shop.actions.run("action_order_status", **known)
    if not result.slots["found"]:
        return None
    order, identity = result.slots["found"]
    found(order, identity, dialogue)
    dialogue.remember(task=Idle())
    if result.slots["count"] > 1:
        dialogue.remember(order_number=None)
        return Answer(Reason.ORDER_FOUND, Attempt(result.text, 1.0))
    return parcels.after_the_status(result.text, order, identity, dialogue.shop, is_awaited=task.is_awaited)


def _given_up(dialogue: Dialogue) -> Handoff:
    reason = Reason.REQUEST_UNFINISHED if dialogue.memory.request else Reason.ORDER_DETAILS
    dialogue.stop_asking()
    return Handoff(reason)


def _subjects(number: str, email: str, dialogue: Dialogue) -> dict[str, str | None]:
    return {"order": order_choice.key_of(number), "email": email, "visitor": dialogue.inquiry.visitor}
