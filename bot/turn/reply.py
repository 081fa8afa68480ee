"""What comes out of a turn. Only rendering makes one, and no flow ever sees it."""

from dataclasses import dataclass, field
from typing import Any

from actions.stores import Address
from bot.conversations.reasons import Reason
from bot.knowledge.sources import Source
from bot.turn.effects import Effect, Proposal
from bot.turn.memory import Memory
from bot.turn.outcomes import UNTAGGED, Attempt, Card, Choice, Tag
from models.conversations import Decision


@dataclass(frozen=True)
class Reply:
    decision: Decision
    reason: Reason
    text: str
    tag: Tag = UNTAGGED
    attempt: Attempt = field(default_factory=Attempt)
    """The draft that the decision is about, sent or not."""
    shown_sources: tuple[Source, ...] = ()
    choices: tuple[Choice, ...] = ()
    cards: tuple[Card, ...] = ()
    form: Address | None = None
    product: str | None = None
    """The handle of the product that the shopper asked about."""
    is_thanked: bool = False
    drafts: tuple[Attempt, ...] = ()
    """Every draft that was scored on the way: one for each question in the message."""
    memory: Memory = field(default_factory=Memory)
    effects: tuple[Effect, ...] = ()
    proposal: Proposal | None = None
    owes_a_reply: bool = True
    """For a handoff: the shopper waits for more than a decision on a request."""
    is_repeated: bool = False
    """It came from the answer cache, so it says nothing of whether the model is up."""

    @property
    def only_acknowledges(self) -> bool:
        return self.reason is Reason.SMALL_TALK and self.is_thanked

    def cited(self) -> list[dict[str, Any]]:
        """A held-back draft's sources come first, because agents are shown the first one beside it."""
        held_back = self.attempt.sources if self.decision is Decision.ESCALATE else ()
        return citations(tuple(dict.fromkeys(held_back + self.shown_sources + self.attempt.sources)))

    def extras(self) -> dict[str, Any]:
        """What the shopper may see beside the text: never a score, nor the source of a draft that was held back."""
        shown = {
            "decision": self.decision,
            "sources": citations(self.shown_sources),
            "choices": list(map(_button, self.choices)),
            "products": [vars(card) for card in self.cards],
        }
        return shown | ({"address_form": vars(self.form)} if self.form else {})


def _button(choice: Choice) -> dict[str, Any]:
    return {"text": choice.text, "product": choice.product} | ({"card": choice.card} if choice.card else {})


def citations(sources: tuple[Source, ...]) -> list[dict[str, Any]]:
    return [_citation(source) for source in sources]


def _citation(source: Source) -> dict[str, Any]:
    links = {"links": [vars(link) for link in source.links]} if source.links else {}
    return {"title": source.title, "url": source.url, "quote": source.quote, **links}
