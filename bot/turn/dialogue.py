"""A turn under way."""

from dataclasses import dataclass, field
from typing import Any

from actions.identity import Identity, Proof
from actions.rasa.tracker import ActionMemory
from bot.turn.effects import Effect, Proposal, Remembered
from bot.turn.inquiry import Inquiry
from bot.turn.outcomes import Ask, Step
from bot.turn.shop import Shop
from bot.turn.state import State


@dataclass
class Dialogue:
    """What the flows read, and the only things that they change. None of it is stored until the reply commits."""

    inquiry: Inquiry
    shop: Shop
    state: State = field(init=False)
    identity: Identity | None = field(init=False)
    action_memory: ActionMemory = field(init=False)
    effects: list[Effect] = field(default_factory=list)
    proposal: Proposal | None = None

    def __post_init__(self) -> None:
        self.state, self.identity = self.inquiry.memory, self.inquiry.identity
        self.action_memory = self.inquiry.action_memory

    @property
    def can_list_orders(self) -> bool:
        """An imported file has no customer ids, by which alone a signed identity finds its orders."""
        return self.identity is not None and (self.identity.proof is not Proof.SIGNED or self.shop.store.is_live)

    def remember(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def remember_for_actions(self, memory: ActionMemory) -> None:
        self.action_memory = memory
        self.effects.append(Remembered(memory))

    def stop_asking(self) -> None:
        """End the request or the lookup. What is known of the order and the product stays."""
        self.remember(request=None, form=None, finding_order=False, wants_code=False, code=None)


def advance(state: State, steps: list[Step]) -> State:
    """The flows' state, with what the reply itself adds to it."""
    outcomes = [step.outcome for step in steps]
    buttons = [choice.product for each in outcomes for choice in getattr(each, "choices", ()) if choice.product]
    cards = [card.handle for each in outcomes for card in getattr(each, "cards", ())]
    offered = tuple(dict.fromkeys(buttons or cards))
    named = [step.part.question for step in steps if step.part and step.part.is_a_question]
    products = [each.products[0].handle for each in named if len(each.products) == 1 and not each.guessed]
    if cards:
        products.append(cards[0] if len(offered) == 1 else "")
    asks_back = any(isinstance(each, Ask) and each.is_a_try for each in outcomes)
    return state.but(
        product=(products[-1] or None) if products else state.product,
        offered=offered,
        asked_back=state.asked_back + 1 if asks_back else 0,
        answers_an_agent=False,
    )
