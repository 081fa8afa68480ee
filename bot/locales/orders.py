"""Finding an order, and telling its status."""

from datetime import datetime

from bot.locales.grammar import capitalised, joined, listed, short

ORDER_AND_EMAIL = "What's the order number, and the email you ordered with?"
ORDER_NUMBER = "What's the order number?"
ORDER_EMAIL = "Which email did you order with?"
NOT_AMONG_YOURS = "That number isn't among your orders. Is it one of these, or did you order with another email?"
WHICH_ORDER = "Which order is it?"
NOT_FOUND = "I couldn't find an order with that number and email. Could you check both?"
"""The same words for both faults, or anyone could find out which order numbers exist."""
STORE_DOWN = "Sorry, I can't reach our order system just now, so I couldn't look up your order."
EMAIL_FOR_CODE = "No problem. Which email did you order with? I'll send a code to it."
CODE_FOR_TRACKING = "Email me a code to see tracking"
WHAT_CODE = "What's the six-digit code from the email?"
WRONG_CODE = "That code isn't right, or has expired. Try again, or write “send a new code”."
PROGRESS = {
    "awaiting_payment": "is waiting for its payment to clear, and hasn't shipped yet",
    "unpaid": "is still open, but its payment didn't go through, so it hasn't shipped",
    "preparing": "is being prepared and hasn't shipped yet",
    "packing": "is being packed, and hasn't shipped yet",
    "partly_shipped": "has partly shipped; the rest is still to follow",
    "shipped": "has shipped",
    "cancelled": "was canceled",
    "refunded": "was refunded",
    "unclear": "is being handled",
}
STATES = {
    **dict.fromkeys(("awaiting_payment", "unpaid"), "not paid"),
    "preparing": "not shipped yet",
    "partly_shipped": "partly shipped",
    "shipped": "shipped",
    "cancelled": "canceled",
    "refunded": "refunded",
    "unclear": "being handled",
}
MOST_ON_A_CARD = 5
TRANSIT = {
    "in_transit": "It is in transit.",
    "delayed": "The carrier says that it is delayed.",
    "out_for_delivery": "It is out for delivery.",
    "attempted": "The carrier has tried to deliver it.",
    "failed": "The carrier could not deliver it.",
    "ready_for_pickup": "It is ready for you to pick up.",
}
TRACKING_BY_CODE = "To show you its tracking, I need to check that it's you. I can send a code to the order's email."
TRACKING_BY_A_PERSON = "To show you its tracking, someone from the team would need to check that it's you."
NO_TRACKING = "I have no tracking number for it."
NOT_THERE_YET = "Sorry that it isn't there yet. Let me check where it is."
FOR_THE_TEAM = "Meanwhile, I can look it up for them."
NOT_LATE = "It isn't overdue yet. If you'd like someone to look into it anyway, just ask."
LATE = "If you're still waiting for it, the team can look into it."


def what_is_missing(number: str | None, email: str | None) -> str:
    return ORDER_EMAIL if number else ORDER_NUMBER if email else ORDER_AND_EMAIL


def ask_to_look_up(number: str | None, email: str | None, opening: str = "") -> str:
    opening = opening or ("Thanks." if number or email else "I can check that.")
    return f"{opening} {what_is_missing(number, email)}"


def card(name: str, placed_at: datetime | None, progress: str, items: list[str]) -> tuple[str, str, str]:
    """A heading and two lines."""
    state = ", ".join(filter(None, [f"Placed {day(placed_at)}" if placed_at else "", STATES[progress]]))
    more = [f"{len(items) - MOST_ON_A_CARD} more"] if len(items) > MOST_ON_A_CARD else []
    return f"Order {name}", capitalised(state), listed([*map(short, items[:MOST_ON_A_CARD]), *more])


def which_order(more: int) -> str:
    return joined(WHICH_ORDER, "If it isn't here, tell me an item from it, its date or its number." * (more > 0))


def status(name: str, progress: str, as_of: datetime | None) -> str:
    since = f", as of {day(as_of)}" if as_of else ""
    return f"Order {name} {PROGRESS[progress]}{since}."


def the_order(name: str) -> str:
    return f"Order {name}"


def the_parcel(number: int, count: int) -> str:
    return f"Parcel {number}" if count > 1 else "One parcel"


def on_its_way(subject: str, transit: str, carrier: str, moment: datetime) -> str:
    if transit == "labelled":
        return f"{subject} has its label, and is waiting for {carrier or 'the carrier'} to collect it."
    by = f" with {carrier}" if carrier else ""
    return joined(f"{subject} shipped on {day(moment)}{by}.", TRANSIT.get(transit, ""))


def delivered(subject: str, carrier: str, moment: datetime | None) -> str:
    on, by = f" on {day(moment)}" if moment else "", f" by {carrier}" if carrier else ""
    return f"{subject} was delivered{on}{by}."


def expected(moment: datetime, *, is_past: bool) -> str:
    return f"It {'was' if is_past else 'is'} expected by {day(moment)}."


def tracking(parcel: str) -> str:
    return f"Tracking: {parcel}" if parcel else ""


def code_sent(email: str) -> str:
    return f"If {email} has ordered from us, a six-digit code is on its way there. Please type it here."


def day(moment: datetime) -> str:
    return f"{moment:%B} {moment.day}"
