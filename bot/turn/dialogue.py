"""A turn under way."""

from dataclasses import dataclass, field
from typing import Any

from actions.identity import Identity, Proof, own_orders
from actions.rasa.tracker import ActionMemory
from actions.stores import StoreOrder
from bot.knowledge.questions import Said
from bot.turn.effects import Effect, Proposal, Remembered
from bot.turn.inquiry import Filed, Inquiry
from bot.turn.memory import Memory
from bot.turn.shop import Shop
from bot.turn.tasks import Idle, Task
from bot.understanding.situation import Reading


@dataclass
class Dialogue:
    """What the flows read, and the only things that they change. None of it is stored until the reply commits."""

    inquiry: Inquiry
    shop: Shop
    reading: Reading
    memory: Memory = field(init=False)
    history: tuple[Said, ...] = field(init=False)
    """What was said before the command in hand, the message's earlier matters included."""
    identity: Identity | None = field(init=False)
    action_memory: ActionMemory = field(init=False)
    effects: list[Effect] = field(default_factory=list)
    proposal: Proposal | None = None
    _orders: dict[Identity, list[StoreOrder]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        inquiry = self.inquiry
        self.memory, self.history = inquiry.memory, inquiry.history
        self.identity, self.action_memory = inquiry.identity, inquiry.action_memory

    @property
    def task(self) -> Task:
        return self.memory.task

    @property
    def language(self) -> str:
        """A button or a bare number is in no language, so a conversation with a hosted model stays in the last one."""
        is_kept = self.reading.is_exact and self.shop.is_trusted()
        return self.memory.language if is_kept else self.reading.language

    @property
    def can_list_orders(self) -> bool:
        """An imported file has no customer ids, by which alone a signed identity finds its orders."""
        return self.identity is not None and (self.identity.proof is not Proof.SIGNED or self.shop.store.is_live)

    @property
    def own_orders(self) -> list[StoreOrder]:
        """Newest first. There are none for a shopper who is not proved."""
        if not (identity := self.identity):
            return []
        if identity not in self._orders:
            self._orders[identity] = own_orders(self.shop.store, identity)
        return self._orders[identity]

    @property
    def filed(self) -> list[Filed]:
        """With what this very turn files."""
        if not (proposal := self.proposal):
            return list(self.inquiry.filed)
        return [*(each for each in self.inquiry.filed if each.id not in proposal.replaces), Filed.of(proposal.approval)]

    def remember(self, **changes: Any) -> None:
        self.memory = self.memory.but(**changes)

    def remember_for_actions(self, memory: ActionMemory) -> None:
        self.action_memory = memory
        self.effects.append(Remembered(memory))

    def stop_asking(self) -> None:
        """End the task. What is known of the order and the product stays."""
        self.remember(task=Idle(), wants_code=False, code=None)
