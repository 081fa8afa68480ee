"""A whole conversation with the real pipeline, which is never stored, mails nothing and pages nobody."""

import secrets
from dataclasses import replace

from actions.identity import Identity
from actions.rasa.tracker import ActionMemory
from bot.knowledge.questions import Said
from bot.turn.effects import Proved, Remembered
from bot.turn.inquiry import Inquiry
from bot.turn.pipeline import respond
from bot.turn.reply import Reply
from bot.turn.shop import Shop
from bot.turn.state import State
from models.conversations import Decision

REMEMBERED = 12
"""How many earlier messages a turn is given."""


class OfflineChat:
    def __init__(self, shop: Shop, identity: Identity | None = None) -> None:
        self.shop, self.identity = shop, identity
        self.state, self.is_waiting = State(), False
        self.id, self.action_memory = secrets.token_hex(12), ActionMemory()
        self.history: tuple[Said, ...] = ()

    def say(self, text: str, on: str | None = None, *, has_file: bool = False) -> Reply:
        """`on` is the handle of the product page that the shopper is on."""
        history = self.history[-REMEMBERED:]
        inquiry = Inquiry(text, on, history, self.state, self.is_waiting, has_file=has_file, identity=self.identity)
        reply = respond(replace(inquiry, conversation=self.id, action_memory=self.action_memory), self.shop)
        self.history += (Said(True, text, on), Said(False, reply.text, on))
        self.state = State.model_validate_json(reply.memory.model_dump_json())  # As the next live turn would load it.
        self.is_waiting = self.is_waiting or reply.decision is Decision.ESCALATE
        for effect in reply.effects:
            if isinstance(effect, Proved):
                self.identity = effect.identity
            elif isinstance(effect, Remembered):
                self.action_memory = effect.memory
        return reply
