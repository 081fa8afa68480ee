"""What a conversation is in the middle of, as one value. It records what was asked, so no reply is ever read again."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from actions.stores import Address
from bot.understanding.commands import Item, Question, Record, Reference, WatchStock
from bot.understanding.situation import Slot
from models.approvals import Kind


class Stored(BaseModel):
    """It is kept as JSON in a conversation's row, so a change to its fields needs a migration."""

    model_config = ConfigDict(frozen=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Request(Stored):
    """What a shopper has said so far of a change that they want."""

    kind: Kind
    intent: str
    number: str | None = None
    email: str | None = None
    picks: tuple[tuple[Item, ...], ...] = ()
    """The items that each message named. They are matched to lines anew each time, since the order may be corrected."""
    wanted: str = ""
    reason: str = ""
    address: Address | None = None
    typed_addresses: tuple[str, ...] = ()
    address_from: str = ""
    """These two wait for the order, whose own address and country they may build on."""
    reference: Reference | None = None
    action: str = ""
    """The shop's own action, if it is not the one that the intent names."""


class Idle(Stored):
    name: Literal["idle"] = "idle"


class FindingOrder(Stored):
    name: Literal["finding_order"] = "finding_order"
    is_awaited: bool = False
    """The shopper has said that it has not arrived."""
    about: Record | None = None
    items: tuple[Item, ...] = ()


class Collecting(Stored):
    name: Literal["collecting"] = "collecting"
    request: Request
    asked: Slot
    item: Item | None = None
    """The one that the question was about."""
    stalls: int = 0
    """How many answers in a row to that question have been of no use."""


class Confirming(Stored):
    name: Literal["confirming"] = "confirming"
    request: Request
    summary: str
    """What the shopper was asked to confirm. It is empty once they have said no to it."""
    terms: str = ""
    """The window and the fee that they were told of."""


class Filling(Stored):
    """A form, whose question takes any words for an answer."""

    request: Request
    question: str
    stalls: int = 0


class FillingForm(Filling):
    """A form of the shop's Rasa domain."""

    name: Literal["filling_form"] = "filling_form"
    form: str
    slot: str


class FillingCase(Filling):
    """One of the cases that a manager has described."""

    name: Literal["filling_case"] = "filling_case"
    answers: dict[str, str] = {}
    otherwise: Question = Question()
    """What its first message asked, should the shopper not have meant the case."""


class FillingAlert(Filling):
    """What it takes to mail a shopper when a product is back."""

    name: Literal["filling_alert"] = "filling_alert"
    alert: WatchStock


Forms = FillingForm | FillingCase | FillingAlert
Task = Annotated[Idle | FindingOrder | Collecting | Confirming | Forms, Field(discriminator="name")]
