"""What the bot says while it collects one of the shop's cases, or sets a stock alert."""

from collections.abc import Sequence

A_FEW_DETAILS = "The team will help with that, and I'll take a few details for them first."
NOT_WHAT_I_MEANT = "That's not what I meant"
ATTACH_OR_SAY = "Attach it here, or tell me if you can't."
PHOTO_ATTACHED = "Attached"
THEIR_ANSWERS = "Their answers:"
PASSED_ON_UNFINISHED = "We've passed what you told us to the team. You can add the rest here."

EMAIL_ME = "Email me when it's back"
DONT_EMAIL_ME = "Cancel that alert"
ALERT_CANCELLED = "OK, we won't email you about it."
ALERT_STANDS = "OK. We'll still email you when it's back, unless you cancel that."
WHICH_PRODUCT = "Which product would you like to hear about?"
WHICH_ADDRESS = "Which email address should we write to?"
ANY_VERSION = "Any of them"


def all_at_once(questions: Sequence[str]) -> str:
    return "\n".join(["Please answer these in your reply:", *(f"- {each}" for each in questions)])


def named(title: str, versions: Sequence[str]) -> str:
    return f"{title} ({' or '.join(versions)})" if versions else title


def which_version(title: str) -> str:
    return f"Which {title} are you waiting for?"


def in_stock_now(what: str) -> str:
    return f"Good news: {what} is in stock now."


def code_sent(email: str) -> str:
    return f"To confirm the address, a six-digit code is on its way to {email}. Please type it here."


def alert_set(what: str, email: str) -> str:
    return f"We'll send one email to {email} when {what} is back in stock."


def back_in_stock(shop: str, what: str, link: str) -> tuple[str, str]:
    """The subject and the text."""
    paragraphs = [
        f"{what} is back in stock at {shop}.",
        link,
        "You asked us to tell you. We won't write about it again.",
    ]
    return f"Back in stock: {what}", "\n\n".join(filter(None, paragraphs))
