"""What a shopper asks of their own order, other than where it is."""

from bot.locales.grammar import joined, listed
from bot.locales.orders import PROGRESS

NEEDS_A_CODE = "To show you that, I need to check that it's you. I can send a code to the order's email."
MAIL_A_CODE = "Email me a code"
ONCE_APPROVED = "Once it is approved, we'll tell you here how to send it."


def paid(order: str, total: str, items: list[str]) -> str:
    return joined(f"You paid {total} for order {order}.", *items)


def paid_for_it(amount: str) -> str:
    return f"You paid {amount} for what it covers."


def not_paid(order: str) -> str:
    return f"We have no payment on record for order {order}."


def cost(item: str, price: str, quantity: int) -> str:
    return f"The {item} came to {price}{' each' * (quantity > 1)}."


def contents(order: str, items: list[str], progress: str) -> str:
    return f"Order {order} is for {listed(items)}. It {PROGRESS[progress]}."


def address(order: str, to: str) -> str:
    return f"The delivery address of order {order} is {to}."


def refunded(order: str, amount: str) -> str:
    return f"In all, {amount} of order {order} has been refunded."


def nothing_on_record(order: str) -> str:
    return f"I can't see a refund or a request on order {order}."
