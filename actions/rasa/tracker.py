"""What an action is told of the conversation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict
from rasa_sdk.events import ActionExecuted, BotUttered, UserUttered

from actions.identity import Identity
from actions.rasa.payloads import Payload

Json = dict[str, Any]

LISTEN, CHANNEL = "action_listen", "candor"
RESERVED = ("proof", "customer", "key")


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
    payload: Payload = field(default_factory=Payload)

    def slots(self, own: Json, *, only_proved: bool = False) -> Json:
        """No action or form can claim a proof, or replace an email or an order that has one."""
        who = self.identity
        proved = {"email": who and who.email, "order_number": self.order_name}
        known = proved if only_proved else {name: value or own.get(name) for name, value in proved.items()}
        fixed = dict(zip(RESERVED, (who and who.proof, who and who.customer, self.key), strict=True))
        return {"message": self.message} | own | known | fixed

    def slots_for_an_action(self, own: Json, *, only_proved: bool) -> Json:
        """An action may look up anything by `email`, so one that was only typed has a slot of its own."""
        proved = self.identity and self.identity.email
        return self.slots(own, only_proved=only_proved) | {"email": proved, "typed_email": own.get("email")}

    def latest_message(self) -> Json:
        intent = {"name": self.payload.intent or self.intent, "confidence": 1.0}
        entities = [{"entity": name, "value": value} for name, value in self.payload.entities.items()]
        return {"text": self.text, "intent": intent, "intent_ranking": [intent], "entities": entities, "metadata": {}}

    def events(self) -> Iterator[Json]:
        for said in self.history:
            if said.by_shopper:
                yield ActionExecuted(LISTEN)
                yield UserUttered(said.text, {"text": said.text, "intent": {}, "entities": []}, input_channel=CHANNEL)
            else:
                yield BotUttered(said.text, {}, {})
        yield ActionExecuted(LISTEN)
        yield UserUttered(self.text, self.latest_message(), input_channel=CHANNEL)
