from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.interfaces import Action, Tracker

from actions.identity import Identity, Proof, own_order, own_orders
from actions.stores import Parcel, Progress, Store, StoreOrder, Transit
from bot.locales import orders
from bot.locales.grammar import joined

UNSETTLED = (Progress.AWAITING_PAYMENT, Progress.UNPAID, Progress.PREPARING, Progress.PARTLY_SHIPPED)
ON_ITS_WAY = (Progress.PREPARING, Progress.PARTLY_SHIPPED, Progress.SHIPPED, Progress.UNCLEAR)
IN_TROUBLE = (Transit.DELAYED, Transit.ATTEMPTED, Transit.FAILED)
MOST_LISTED = 3


class OrderStatus(Action):
    """A number and its email get an order's status. A proved `identity` gets tracking too, and needs no number."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def name(self) -> str:
        return "action_order_status"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        number, email, proved = (tracker.get_slot(name) for name in ("order_number", "email", "identity"))
        listed = own_orders(self._store, proved)[:MOST_LISTED] if proved and not number else []
        numbers = [str(number)] if number else [each.name for each in listed]
        claimed = Identity(email or "", Proof.MATCHED)
        each_one = (own_order(self._store, each.lstrip("#"), proved, claimed) for each in numbers)
        found = list(filter(None, each_one))
        zone = tracker.get_slot("zone") or UTC
        paragraphs = [self._status(order, zone, is_proved=who.sees_details) for order, who in found]
        dispatcher.utter_message(text="\n\n".join(paragraphs) or orders.NOT_FOUND)
        return [
            SlotSet("order_found", bool(found)),
            SlotSet("found", next(iter(found), None)),
            SlotSet("count", len(found)),
        ]

    def _status(self, order: StoreOrder, zone: tzinfo, *, is_proved: bool) -> str:
        parcels = order.parcels if order.progress in ON_ITS_WAY else ()
        tracking = [orders.tracking(each.tracking if is_proved else "") for each in parcels]
        if order.progress is Progress.SHIPPED and len(parcels) == 1:
            return "\n".join(filter(None, [_journey(orders.the_order(order.name), parcels[0], zone), *tracking]))
        is_dated = order.progress in UNSETTLED and not self._store.is_live
        progress = "packing" if order.is_with_warehouse and order.progress is Progress.PREPARING else order.progress
        lines = [orders.status(order.name, progress, order.known_at.astimezone(zone) if is_dated else None)]
        for place, parcel in enumerate(parcels):
            lines.append(joined(_journey(orders.the_parcel(place + 1, len(parcels)), parcel, zone), tracking[place]))
        return "\n".join(lines)


def is_delivered(order: StoreOrder) -> bool:
    return order.progress is Progress.SHIPPED and {each.transit for each in order.parcels} == {Transit.DELIVERED}


def is_late(order: StoreOrder, usual: timedelta) -> bool:
    """By the store's estimate. Where it has none, an order may take `usual` to ship and as long again to arrive."""
    if order.progress not in ON_ITS_WAY:
        return False
    today = datetime.now(UTC)
    is_held_up = order.progress is not Progress.SHIPPED and order.placed_at and today > order.placed_at + usual
    return bool(is_held_up) or any(_is_overdue(parcel, usual, today) for parcel in order.parcels)


def _is_overdue(parcel: Parcel, usual: timedelta, today: datetime) -> bool:
    if parcel.transit in (Transit.DELIVERED, Transit.READY_FOR_PICKUP, Transit.OUT_FOR_DELIVERY):
        return False
    return parcel.transit in IN_TROUBLE or today.date() > (parcel.expected_at or parcel.shipped_at + usual).date()


def _journey(subject: str, parcel: Parcel, zone: tzinfo) -> str:
    if parcel.transit is Transit.DELIVERED:
        return orders.delivered(subject, parcel.carrier, parcel.delivered_at and parcel.delivered_at.astimezone(zone))
    sentences = [orders.on_its_way(subject, parcel.transit, parcel.carrier, parcel.shipped_at.astimezone(zone))]
    if parcel.expected_at and parcel.transit is not Transit.READY_FOR_PICKUP:
        expected = parcel.expected_at.astimezone(zone)
        sentences.append(orders.expected(expected, is_past=expected.date() < datetime.now(zone).date()))
    return joined(*sentences)
