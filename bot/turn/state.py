"""What a conversation is in the middle of, and what it knows. It is stored as JSON, in the conversation's row."""

from datetime import datetime
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, model_validator

from actions.stores import Address
from bot.understanding.meaning import Item, Slot
from models.approvals import Kind


class Stored(BaseModel):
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
    asked: Slot | None = None
    stalls: int = 0
    """How many answers in a row to that question have been of no use."""
    shown: str = ""
    """What they were asked to confirm."""
    terms: str = ""
    """The window and fee that they were told of."""
    item_buttons: tuple[str, ...] = ()
    action: str = ""
    """The shop's own action, if it is not the one that the intent names."""

    said: tuple[str, ...] = ()
    quantity: int | None = None
    """Schema 0007 kept these two in place of `picks`. They are read into it when the request next moves."""


class Form(Stored):
    """A form of the shop's Rasa domain that is being filled in."""

    name: str
    slot: str
    question: str
    request: Request
    """What it is for."""
    stalls: int = 0


class Code(Stored):
    email: str
    digits: str
    expires: datetime
    tries: int = 0


class State(Stored):
    """A turn starts from the last one's, so whatever no flow changes is kept."""

    product: str | None = None
    """The handle of the product that was last spoken of."""
    offered: tuple[str, ...] = ()
    """The handles of the products in the last reply's buttons or cards, for "the second one"."""
    asked_back: int = 0
    """How many turns in a row ended in a question back."""

    order_number: str | None = None
    email: str | None = None
    """These two are as last given or found. They open an order only by matching it, each time."""
    finding_order: bool = False
    refuted: tuple[str, str] | None = None
    """The number and email that last failed, which are not tried again."""
    failed_lookups: int = 0
    wants_code: bool = False
    code: Code | None = None
    is_awaited: bool = False
    """They have said that the order that is being looked up has not arrived."""

    request: Request | None = None
    form: Form | None = None
    answers_an_agent: bool = False
    """The conversation fell idle in an agent's hands, so the next message is meant for a person."""

    @property
    def awaited(self) -> Slot | None:
        if self.request:
            return self.request.asked
        if self.form:
            return Slot.WANTED
        if self.finding_order:
            return Slot.CODE if self.code else Slot.ORDER
        return None

    @property
    def last_order(self) -> str | None:
        return None if self.finding_order else self.order_number

    @model_validator(mode="before")
    @classmethod
    def _from_schema_0007(cls, stored: Any) -> Any:
        if not isinstance(stored, dict) or "last_order" not in stored:
            return stored
        request = dict(stored.get("request") or {})
        number = request.get("number") or stored.get("order_number") or stored["last_order"]
        email = request.get("email") or stored.get("email")
        is_searching = request.get("asked") == Slot.ORDER or stored.get("finding_order")
        has_failed = is_searching and stored.get("failed_lookups") and number and email
        return stored | {"order_number": number, "email": email, "refuted": (number, email) if has_failed else None}
