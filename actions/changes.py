"""The actions that change an order. Only a worker holding an approval is given them."""

from typing import Any

from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.interfaces import Action, Tracker

from actions.stores import Store
from models.approvals import Kind


def action_name(kind: Kind) -> str:
    return f"action_{kind}"


class ChangeOrder(Action):
    """Takes the slot `change`, and sets `result`. It says nothing, since only the store's confirmation may."""

    def __init__(self, kind: Kind, store: Store) -> None:
        self._kind, self._store = kind, store

    def name(self) -> str:
        return action_name(self._kind)

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        return [SlotSet("result", self._store.apply(tracker.slots["change"]))]


def changing(store: Store) -> list[Action]:
    return [ChangeOrder(kind, store) for kind in Kind if kind is not Kind.CUSTOM]
