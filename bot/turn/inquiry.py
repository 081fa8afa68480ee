"""What goes into a turn."""

import secrets
from dataclasses import dataclass, field

from actions.identity import Identity
from actions.rasa.tracker import ActionMemory
from actions.stores import Address
from bot.knowledge.questions import Said
from bot.locales.request_news import Subject
from bot.turn.state import State
from bot.understanding.meaning import Situation
from models.approvals import Stage


@dataclass(frozen=True)
class Filed:
    """A request that is open or done."""

    id: int
    subject: Subject
    stage: Stage

    @property
    def is_open(self) -> bool:
        return self.stage is not Stage.DONE


@dataclass(frozen=True)
class Envelope:
    sender: str
    """Empty if there is no address that can be answered."""
    held_because: str = ""
    """Why the reply is only a draft for an agent."""
    is_unreadable: bool = False


@dataclass(frozen=True)
class Inquiry:
    message: str
    page: str | None = None
    """The handle of the product page that the shopper is on."""
    history: tuple[Said, ...] = ()
    memory: State = field(default_factory=State)
    waiting: bool = False
    """A person has been asked for already."""
    translated: bool = False
    """A model wrote `message`, so it must never be quoted back."""
    has_file: bool = False
    wants_person: bool = False
    """They pressed the button for one, which the shop may have worded in any language."""
    identity: Identity | None = None
    """Who the shopper has proved to be. It comes from the conversation's row, and never from a message."""
    visitor: str | None = None
    is_shadowed: bool = False
    """Every draft goes to an agent first."""
    address: Address | None = None
    """From the address form."""
    filed: tuple[Filed, ...] = ()
    conversation: str = field(default_factory=lambda: secrets.token_hex(12), compare=False)
    """Its id. One that is never stored gets an id that no other has."""
    action_memory: ActionMemory = field(default_factory=ActionMemory)
    envelope: Envelope | None = None
    """Only a mail has one."""
    follows_the_team: bool = False
    """The last thing that the shopper was told came from an agent, or was a request's outcome."""

    @property
    def payload(self) -> str:
        """What the message stands for, if it is a button that one of the shop's own actions has just offered."""
        pressed = set(self.message.splitlines())  # A double click sends one twice.
        is_a_button = len(pressed) == 1 and not self.memory.request
        return self.action_memory.buttons.get(pressed.pop(), "") if is_a_button else ""

    @property
    def situation(self) -> Situation:
        state, request = self.memory, self.memory.request
        names_an_intent = self.payload.startswith("/")
        return Situation(
            self.message if names_an_intent else self.payload or self.message,
            self.page,
            self.history,
            awaited=state.awaited,
            request=request.kind if request else None,
            expects_code=state.code is not None,
            knows_an_order=bool(state.order_number or state.finding_order),
            product=state.product,
            offered=state.offered,
            asked_which=state.asked_back > 0 and (bool(state.offered) or not state.finding_order),
            item_buttons=request.item_buttons if request else (),
            wants_person=self.wants_person,
            address=self.address,
            filed=tuple(each.subject.kind for each in self.filed if each.is_open),
            follows_the_team=self.follows_the_team,
            is_an_actions_button=names_an_intent,
        )
