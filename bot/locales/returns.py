"""A return's terms, and how to send it back."""

from datetime import datetime

from bot.locales.orders import day
from bot.locales.requests import NOUNS
from models.approvals import Kind

NO_WINDOW = "The team will confirm whether it is still in time."
EXCEPTION = "so the team would have to make an exception."
FINAL_SALE = f"It includes a final-sale item, {EXCEPTION}"
REFUNDED_ALREADY = "Our records show that this order has been refunded already."
TEAM_WILL_EXPLAIN = "The team will write here with how to send it back."
HAS_COME_BACK = "Your return has reached us, thank you. Its refund now goes for approval."
NEXT = {
    Kind.RETURN: "We'll see to your refund once it reaches us.",
    Kind.EXCHANGE: "The team will arrange your new item.",
}


def within_the_window(days: int, last: datetime) -> str:
    return f"You're within our {days}-day return window, which runs until {day(last)}."


def outside_the_window(days: int, last: datetime) -> str:
    return f"By our records the {days}-day return window ended on {day(last)}, {EXCEPTION}"


def window_unknown(days: int) -> str:
    return f"Our return window is {days} days, and the team will check the dates."


def fee(kind: Kind, amount: str | None) -> str:
    """None if the shop has not said, and empty if it is free."""
    if amount is None:
        return "The team will confirm whether a fee applies."
    if not amount:
        return f"There is no {NOUNS[kind]} fee."
    return f"A return fee of {amount} comes off your refund." if kind is Kind.RETURN else f"The fee is {amount}."


def fee_deducted(amount: str) -> str:
    return f"The return fee of {amount} was taken off."


def send_to(address: str) -> str:
    return f"Send it to:\n{address}"


def label(link: str) -> str:
    return f"Your return label: {link}"


def portal(link: str) -> str:
    return f"Our returns page: {link}"
