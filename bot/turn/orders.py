"""The dialogue that finds an order: gather its number and email, then run the action."""

import re

from bot.handoff.reasons import Reason
from bot.language import EMAIL, words
from bot.risk.classifier import Tag
from bot.risk.intents import ORDER_STATUS
from bot.turn import wording
from bot.turn.bridge import Actions
from bot.turn.replies import Attempt, Inquiry, Memory, Reply
from models.conversations import Decision

MOST_LOOKUPS = 3
AROUND_DETAILS = frozenset(
    "order number no num id email e mail address used sorry it it's its is was mine my the and i with ok yes".split()
)
_CODE = r"((?:[a-z]{1,4}-?)?\d{3,12}(?:-?[a-z])?)\b"
MARKED_NUMBER = re.compile(rf"(?:#\s?|\border\b\W*(?:(?:number|num|no|nr|id|is)\b\W*)*){_CODE}", re.I)
BARE_NUMBER = re.compile(rf"(?<![\w$€£.,/-]){_CODE}(?![.,/-]\d)", re.I)
BEFORE_BUYING = re.compile(
    r"^(?!.*\b(my|ordered|bought|placed)\b).*\b(if i|will i (?!get it|receive it)|would i)|\bif i (order|buy)\b", re.I
)
LACKS_DETAILS = re.compile(r"\b(don.?t|do not|can.?t|cannot) (have|know|find|remember)\b|\b(forgot|no idea)\b", re.I)


def details(message: str) -> tuple[str | None, str | None]:
    """The order number and the email in a message."""
    email = EMAIL.search(message)
    rest = EMAIL.sub(" ", message)
    number = MARKED_NUMBER.search(rest) or BARE_NUMBER.search(rest)
    return number[1] if number else None, email[0].strip("'.") if email else None


def is_lookup(inquiry: Inquiry, tag: Tag) -> bool:
    number, email = details(inquiry.message)
    if tag.intent == ORDER_STATUS and not (number or email) and BEFORE_BUYING.search(inquiry.message):
        return False
    is_marked = MARKED_NUMBER.search(inquiry.message) or is_only_details(inquiry.message)
    if tag.intent == ORDER_STATUS or (number and email and is_marked):
        return True
    goes_on = email or (number and is_only_details(inquiry.message)) or LACKS_DETAILS.search(inquiry.message)
    return inquiry.memory.finding_order and bool(goes_on)


def is_only_details(message: str) -> bool:
    """Whether the message gives an order number or an email, and says next to nothing else."""
    return any(details(message)) and set(words(BARE_NUMBER.sub(" ", EMAIL.sub(" ", message)))) <= AROUND_DETAILS


def noted(inquiry: Inquiry) -> Memory:
    """The conversation's memory, with whatever details this message adds."""
    number, email = details(inquiry.message)
    given = {name: value for name, value in {"order_number": number, "email": email}.items() if value}
    # A shopper who gives a detail is getting somewhere, however many questions it has taken.
    return inquiry.memory.model_copy(update={"finding_order": True} | given | ({"asked_back": 0} if given else {}))


def look_up(inquiry: Inquiry, actions: Actions) -> Reply:
    memory = noted(inquiry)
    number, email = memory.order_number, memory.email
    if memory.failed_lookups >= MOST_LOOKUPS:
        return Reply(Decision.ESCALATE, Reason.ORDER_NOT_FOUND, "")
    if not (number and email) and inquiry.memory.finding_order and LACKS_DETAILS.search(inquiry.message):
        return Reply(Decision.ESCALATE, Reason.ORDER_DETAILS, "")
    if not (number and email):
        ask = wording.ORDER_EMAIL if number else wording.ORDER_NUMBER if email else wording.ORDER_AND_EMAIL
        return Reply(Decision.CLARIFY, Reason.ORDER_DETAILS, ask, memory=memory)

    outcome = actions.run("action_order_status", order_number=number, email=email)
    if outcome.slots["order_found"]:
        done = Memory(email=email, failed_lookups=memory.failed_lookups)
        return Reply(Decision.ANSWER, Reason.ORDER_FOUND, outcome.text, attempt=Attempt(outcome.text, 1.0), memory=done)
    memory = memory.model_copy(update={"failed_lookups": memory.failed_lookups + 1})
    decision = Decision.ESCALATE if memory.failed_lookups >= MOST_LOOKUPS else Decision.CLARIFY
    return Reply(decision, Reason.ORDER_NOT_FOUND, outcome.text, memory=memory)
