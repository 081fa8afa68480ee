"""What an action is told of the conversation."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict
from rasa_sdk.events import ActionExecuted, BotUttered, UserUttered

from actions.identity import Identity
from actions.rasa.payloads import Payload

Json = dict[str, Any]

LISTEN, CHANNEL = "action_listen", "candor"


class ActionMemory(BaseModel):
    """What actions leave for later ones. It is stored as JSON, in the conversation's row."""

    model_config = ConfigDict(frozen=True)

    slots: Json = {}
    buttons: dict[str, str] = {}
    """The payloads of those last offered, by title. A shopper sends only the title, and so can forge none."""


@dataclass(frozen=True)
class Utterance:
    by_shopper: bool
    text: str


@dataclass(frozen=True)
class Scene:
    sender_id: str
    text: str
    """The latest message, or its button's payload."""
    intent: str
    history: tuple[Utterance, ...]
    identity: Identity | None
    order_name: str | None
    message: str
    """The one that asked for the action."""
    key: str

    def slots(self, own: Json) -> Json:
        """No action or form can claim a proof, or replace an email or an order that has one."""
        who = self.identity
        proved = {"email": who and who.email, "order_number": self.order_name}
        fixed = {"proof": who and who.proof, "customer": who and who.customer, "key": self.key}
        given = {name: value for name, value in own.items() if value is not None}
        known = {name: value for name, value in proved.items() if value}
        return own | dict.fromkeys(proved) | {"message": self.message} | given | known | fixed

    def latest_message(self, payload: Payload) -> Json:
        intent = {"name": payload.intent or self.intent, "confidence": 1.0}
        entities = [{"entity": name, "value": value} for name, value in payload.entities.items()]
        return {"text": self.text, "intent": intent, "intent_ranking": [intent], "entities": entities, "metadata": {}}

    def events(self, payload: Payload) -> Iterator[Json]:
        for said in self.history:
            if said.by_shopper:
                yield ActionExecuted(LISTEN)
                yield UserUttered(said.text, {"text": said.text, "intent": {}, "entities": []}, input_channel=CHANNEL)
            else:
                yield BotUttered(said.text, {}, {})
        yield ActionExecuted(LISTEN)
        yield UserUttered(self.text, self.latest_message(payload), input_channel=CHANNEL)
