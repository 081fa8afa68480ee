from typing import Any

from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.interfaces import Action, Tracker

from actions.stores import Progress, Store, StoreOrder

WORDS = {
    Progress.AWAITING_PAYMENT: "is waiting for its payment to clear, and hasn't shipped yet",
    Progress.PREPARING: "is being prepared and hasn't shipped yet",
    Progress.PARTLY_SHIPPED: "has partly shipped; the rest is still to follow",
    Progress.SHIPPED: "has shipped",
    Progress.CANCELLED: "was canceled",
    Progress.REFUNDED: "was refunded",
}
UNSETTLED = (Progress.AWAITING_PAYMENT, Progress.PREPARING, Progress.PARTLY_SHIPPED)


class OrderStatus(Action):
    """Tells an order's status, and nothing else about it, to whoever knows its number and its email."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def name(self) -> str:
        return "action_order_status"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        order = self._store.find_order(str(tracker.get_slot("order_number")))
        if order is None or order.email.casefold() != str(tracker.get_slot("email")).casefold():
            # The same words for both, or anyone could find out which order numbers exist.
            dispatcher.utter_message(text="I couldn't find an order with that number and email. Could you check both?")
            return [SlotSet("order_found", False)]
        dispatcher.utter_message(text=_status(order))
        return [SlotSet("order_found", True)]


def _status(order: StoreOrder) -> str:
    if order.progress is Progress.SHIPPED and order.shipped_at:
        return f"Order {order.name} shipped on {order.shipped_at:%B} {order.shipped_at.day}."
    since = f", as of {order.known_at:%B} {order.known_at.day}" if order.progress in UNSETTLED else ""
    return f"Order {order.name} {WORDS[order.progress]}{since}."
