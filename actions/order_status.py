from typing import Any

from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.interfaces import Action, Tracker

from actions.identity import Identity, Proof, own_order, own_orders
from actions.stores import Progress, Store, StoreOrder

WORDS = {
    Progress.AWAITING_PAYMENT: "is waiting for its payment to clear, and hasn't shipped yet",
    Progress.PREPARING: "is being prepared and hasn't shipped yet",
    Progress.PARTLY_SHIPPED: "has partly shipped; the rest is still to follow",
    Progress.SHIPPED: "has shipped",
    Progress.CANCELLED: "was canceled",
    Progress.REFUNDED: "was refunded",
    Progress.UNCLEAR: "is being handled",
}
UNSETTLED = (Progress.AWAITING_PAYMENT, Progress.PREPARING, Progress.PARTLY_SHIPPED)
NOT_FOUND = "I couldn't find an order with that number and email. Could you check both?"
"""The same words for both faults, or anyone could find out which order numbers exist."""
MOST_LISTED = 3


class OrderStatus(Action):
    """A number and its email get an order's status. A proved `identity` gets tracking too, and needs no number."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def name(self) -> str:
        return "action_order_status"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        number, email, proved = (tracker.get_slot(name) for name in ("order_number", "email", "identity"))
        if number:
            one = own_order(self._store, number, proved, Identity(email or "", Proof.MATCHED))
            found = [one] if one else []
        else:
            found = [(order, proved) for order in own_orders(self._store, proved)][:MOST_LISTED] if proved else []
        lines = [self._status(order) + (_tracking(order) if who.is_strong else "") for order, who in found]
        dispatcher.utter_message(text="\n".join(lines) or NOT_FOUND)
        return [SlotSet("order_found", bool(found)), SlotSet("found", next(iter(found), None))]

    def _status(self, order: StoreOrder) -> str:
        if order.progress is Progress.SHIPPED and (day := order.delivered_at or order.shipped_at):
            return f"Order {order.name} {'was delivered' if order.delivered_at else 'shipped'} on {day:%B} {day.day}."
        is_dated = order.progress in UNSETTLED and not self._store.is_live
        since = f", as of {order.known_at:%B} {order.known_at.day}" if is_dated else ""
        return f"Order {order.name} {WORDS[order.progress]}{since}."


def _tracking(order: StoreOrder) -> str:
    return f" Tracking: {'; '.join(order.tracking)}" if order.tracking else ""
