"""Choosing what takes an item's place, and what that costs."""

from bot.locales.grammar import joined, listed
from bot.locales.requests import NOUNS, line
from models.approvals import Kind

NOT_LISTED = "Sorry, we don't have exactly that."
NOT_IN_STOCK = "Sorry, that one is sold out."
NO_OTHERS = "Sorry, we have no other version of it in stock."
TAKE_IT_OUT, LEAVE_IT = "Take it out of the order", "Leave this one as it is"
CODE_FOR_VERSIONS = "Email me a code to see what's in stock"
PRICE_UNKNOWN = "The team will confirm any difference in price."
SAME_PRICE = "There is no difference in price."


def which_version(item: str, kind: Kind, *, are_nearest: bool, more: int) -> str:
    hint = "These are the nearest." if are_nearest else "You can also give me a new quantity." * (kind is Kind.EDIT)
    others = "If you don't see it, describe it." if more > 0 else ""
    return joined(f"What would you like in place of {item}?", hint, others)


def sold_out(label: str) -> str:
    return f"Sorry, {label} is sold out."


def version(label: str, difference: str) -> str:
    return f"{label} ({difference})" if difference else label


def difference(amount: str, *, is_more: bool) -> str:
    """Empty for none."""
    return f"{amount} {'more' if is_more else 'less'}" if amount else "same price"


def another_version(item: str) -> str:
    return f"Choose again for {item}"


def swapped(old: str, quantity: int, new: str) -> str:
    return f"{line(old, quantity)} for {new}"


def edit(swaps: list[str], removals: list[str], additions: list[str]) -> str:
    steps = {"swap": swaps, "take out": removals, "add": additions}
    return listed([f"{verb} {listed(items)}" for verb, items in steps.items() if items])


def the_rest_stands(kind: Kind) -> str:
    return f"The rest of your {NOUNS[kind]} still stands."


def balance(amount: str, *, is_owed: bool, is_paid: bool) -> str:
    """`is_owed` is by the shopper, and `is_paid` is of the order."""
    if not is_paid:
        return f"The order's total goes {'up' if is_owed else 'down'} by {amount}."
    if is_owed:
        return f"That comes to {amount} more, which the team will ask you to pay."
    return f"That comes to {amount} less, which the team will pay back."
