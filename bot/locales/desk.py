"""What a shopper is told about the team, in the chat and by mail."""

from datetime import datetime

from babel.dates import format_datetime

CLOSED = "This chat is closed. Write again whenever you need us."
BACK_WITH_THE_BOT = "You're chatting with the AI assistant again."
SHUT_OUT = "The shop has closed this chat."
LET_BACK_IN = "The shop has opened this chat again."
ASKING_ANOTHER = "Sorry for the wait. We're asking someone else from the team to join."
VERY_BUSY = "The team is very busy just now, so it may take a while."
COME_BACK = "Our reply will be here when you come back."
ANSWERED_IN_THE_OTHER_CHAT = "We'll answer this in your other chat with us."
MISSED_THE_QUESTION = "Sorry, our assistant's reply did not answer what you asked. Write back, and one of us will help."
SOMETHING_WAS_WRONG = "Sorry, part of our assistant's answer was wrong. Please don't rely on it."
NO_MORE_MAIL = "OK, we won't email you about this chat."


def joined(agent: str) -> str:
    return f"{agent} joined the chat."


def opening(opens: datetime, days_away: int) -> str:
    day = {0: "'today'", 1: "'tomorrow'"}.get(days_away, "EEEE" if days_away < 7 else "EEEE, MMMM d")
    return format_datetime(opens, f"{day} 'at' h:mm a (vvvv)", locale="en_US")


def away_until(opening: str) -> str:
    return f"The team is away until {opening}."


def how_to_reach(email: str | None) -> str:
    return (
        f"We can write to you at {email}." if email else "Leave your email here, and you needn't keep this page open."
    )


def answered_by_mail(email: str) -> str:
    return f"We'll answer this by email, at {email}."


def cannot_mail(address: str) -> str:
    return f"We can't email you at {address} from this chat, so please come back here for our reply."


def will_write_to(email: str) -> str:
    return f"Thanks. If you've left by the time we reply, we'll write to {email}."


def code_mail(shop: str, code: str, minutes: int) -> tuple[str, str]:
    """The subject and the text."""
    return f"Your code for {shop}", (
        f"Your code is {code}. Give it in your conversation with {shop} within {minutes} minutes.\n\n"
        "It proves that this address is yours, so give it to nobody. "
        "If you did not ask for it, you can ignore this mail."
    )


def replies_mail(shop: str, replies: str, link: str) -> tuple[str, str]:
    """The subject and the text."""
    return f"{shop} has replied to your message", (
        f"{replies}\n\nTo carry on in the chat:\n{link}\n\nYou gave this address in a chat with {shop}."
    )


def correction(told: str, instead: str) -> str:
    """A first wording, which the manager can change."""
    right = f"It should have said: {instead}" if instead else "Please don't rely on it."
    return f"Sorry, we need to correct something. Our assistant's answer rested on this: “{told}” {right}"
