"""What can't be done with an order, and what can."""

from bot.locales.grammar import quoted
from bot.locales.orders import status
from models.approvals import Kind

CANNOT = {
    Kind.REFUND: "there is nothing to refund",
    Kind.RETURN: "there is nothing to send back",
    Kind.EXCHANGE: "there is nothing to exchange",
    Kind.EDIT: "its items can't be changed",
    Kind.CANCEL: "it can't be canceled",
    Kind.ADDRESS: "I can't change its address",
}
INSTEAD = {Kind.RETURN: "Return items", Kind.CANCEL: "Cancel the order", Kind.EDIT: "Change its items"}
CAN = {Kind.RETURN: "You can ask to return it instead.", Kind.CANCEL: "You can ask to cancel it instead."}
WHOLE_ORDER, ONLY_THAT = "Cancel the whole order", "Take out only that"
MORE_OF_IT = "more of those"
BECOMES = {
    Kind.EDIT: "That order hasn't shipped yet, so its items can still be swapped.",
    Kind.EXCHANGE: "That order has shipped, so this would be an exchange.",
}


def cannot(kind: Kind, order: str, progress: str) -> str:
    return f"{status(order, progress, None).removesuffix('.')}, so {CANNOT[kind]}."


def whole_or_part(order: str, others: str) -> str:
    return f"Order {order} also has {others}. Should all of it be canceled?"


def ruled_out(words: str) -> str:
    return f"Our policy says: {quoted(words)} If that rules this out, the team would have to make an exception."
