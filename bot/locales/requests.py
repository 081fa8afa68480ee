"""Collecting a request."""

from bot.locales.grammar import joined, listed, quoted
from models.approvals import Kind

NOUNS = {
    Kind.REFUND: "refund",
    Kind.RETURN: "return",
    Kind.EXCHANGE: "exchange",
    Kind.EDIT: "change of items",
    Kind.CANCEL: "cancellation",
    Kind.ADDRESS: "address change",
    Kind.CUSTOM: "request",
}
OF_THE_ORDER = {Kind.CANCEL: "all of ", Kind.EDIT: "in "}
MEANWHILE = "Meanwhile, let's get it ready for them."
WHICH_ITEMS = "Which items is it about?"
WHAT_INSTEAD = "What would you like instead?"
WHAT_ADDRESS = "What's the new address? Fill in the form, or type it with commas between its parts."
ADDRESS_UNREAD = "I couldn't be sure of that address."
WHY = "What's the reason?"
WHAT_CHANGE = "No problem. What should I change?"
PRESS_TO_SEND = "Just to be sure, please say yes or press the button."
YES_SEND, NO, DROP_IT, EVERYTHING = "Yes, send it", "No", "Drop the request", "Everything"
SEND_THIS_TOO = "Yes, send this too"
CONSENTS = (YES_SEND, SEND_THIS_TOO)
THE_SAME = "The same again"
LEAVING = "Goodbye. The team has your messages, but the request goes for approval only once you confirm it."
DROPPED = "OK, I haven't sent that request."
ONE_AT_A_TIME = "Let's take them one at a time."
ANOTHER_ORDER = "It's another order"
REFUND_FOLLOWS, REFUND_ONLY = "A return is refunded once it reaches us.", "Ask for a refund without a return"
ADD_ANOTHER, WHICH_TO_ADD = "Add another item", "Which other item?"
WHICH_TO_CHANGE, SOMETHING_ELSE = "Which item would you like to change?", "Something else"
START_AGAIN = "To change one of your answers, say no, and ask me again."
ALREADY_OPEN = "There is an open request for that already, so I haven't made another."
WHAT_YOU_ORDERED = "what you ordered"
MAY_STILL_SHIP = "Until it is confirmed here, the order may still ship."


def back_to(kind: Kind) -> str:
    return f"Back to your {NOUNS[kind]}:"


def next_is(kind: Kind) -> str:
    return f"Next is your {NOUNS[kind]}."


def comes_later(kind: Kind) -> str:
    return f"I haven't sent your {NOUNS[kind]} yet, and will come back to it."


def in_another_order(items: list[str]) -> str:
    return f"I'll come to {listed([quoted(item) for item in items])} next, since that is in another order."


def how_many(item: str) -> str:
    return f"How many of {item}?"


def unmatched(items: list[str]) -> str:
    return f"I can't tell which item of that order you mean by {listed([quoted(item) for item in items], 'or')}."


def line(name: str, quantity: int) -> str:
    return f"{quantity} \u00d7 {name}"


def some_of(item: str, count: int | None) -> str:
    """None stands for all of them."""
    return f"{count or 'all'} of {item}"


def items(named: list[str], *, and_the_rest: bool, left_out: list[str]) -> str:
    if not and_the_rest:
        return listed(named)
    everything = listed([*named, "everything else" if named else "everything"])
    return f"{everything} except {listed(left_out)}" if left_out else everything


def summary(
    kind: Kind, *, items: str, order: str | None, wanted: str, address: str, reason: str, in_place_of: list[str]
) -> str:
    what = quoted(reason) if kind is Kind.CUSTOM else NOUNS[kind] + (f" of {items}" if items else "")
    parts = [
        items if kind is Kind.EDIT else what,
        f"{OF_THE_ORDER.get(kind, '')}order {order}" if order else "",
        f"{'with' if kind is Kind.CUSTOM else 'for'} {wanted}" if wanted else "",
        f"to {address}" if address else "",
        quoted(reason) if reason and kind is not Kind.CUSTOM else "",
        f"in place of {listed(in_place_of)}" if in_place_of else "",
    ]
    return ", ".join(filter(None, parts))


def earlier(kind: Kind, *, is_whole: bool) -> str:
    return f"your {NOUNS[kind]}" if is_whole else f"that part of your {NOUNS[kind]}"


def confirm(summary: str, terms: str = "") -> str:
    question = f"Here is the request: {summary}. Shall I send it for approval?"
    return f"{terms}\n\n{question}" if terms else question


def filed(kind: Kind) -> str:
    return joined("Nothing changes until a person approves it.", may_ship(kind))


def may_ship(kind: Kind) -> str:
    return MAY_STILL_SHIP if kind in (Kind.CANCEL, Kind.ADDRESS, Kind.EDIT) else ""
