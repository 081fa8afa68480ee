"""Everyday answers that the shop's settings give."""

from itertools import groupby

from bot.locales.grammar import listed

SETTINGS = "Our settings"


def hours(days: dict[str, str], zone: str) -> str:
    """`days` has each day's shifts, which are empty when the team is away."""
    spans = []
    for shifts, same in groupby(days, days.__getitem__):
        first, *others = same
        if shifts:
            spans.append(f"{first} to {others[-1]} {shifts}" if others else f"{first} {shifts}")
    return f"Our team is here {listed(spans)} ({zone.replace('_', ' ')} time)."


def email(address: str) -> str:
    return f"You can write to us at {address}."


def currency(name: str, code: str) -> str:
    return f"Our prices are in {name} ({code})."


def return_window(days: int) -> str:
    return f"You have {days} days to return an item."


def fee(noun: str, amount: str) -> str:
    return f"{noun} costs {amount}." if amount else f"{noun} is free."
