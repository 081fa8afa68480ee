"""What a shopper can want. An interpreter gives these, a button carries one, and the executor does them.

They are also the hosted model's schema. A field that is marked `ByCode` is left out of that, and no model may set it.
"""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias, TypeVar

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from actions.stores import Address
from bot.answers.forms import Form
from bot.core import intents
from models.approvals import Kind

T = TypeVar("T")
ByCode: TypeAlias = Annotated[T, SkipJsonSchema()]
BY_CODE = {"confidence", "product", "english", "filled_in", "payload", "versions"}

ALL = 10_000
"""A count that stands for however many there are."""
LONGEST_DETAIL = 500
ANOTHER = "another"


class Topic(StrEnum):
    PRODUCT = "product"
    SAFETY = "safety"
    PRICE = "price"
    STOCK = "stock"
    SIZING = "sizing"
    RECOMMENDATION = "recommendation"
    SHIPPING = "shipping"
    SHIPPING_COST = "shipping_cost"
    RETURNS = "returns"
    CHANGES = "changes"
    PAYMENT = "payment"
    SERVICE = "service"
    OFF_TOPIC = "off_topic"
    UNKNOWN = "unknown"

    @property
    def may_be_hedged(self) -> bool:
        """A guess about money, an exception or safety could cost the shopper or the shop too much."""
        return self in ("product", "stock", "sizing", "recommendation", "shipping", "service")

    @property
    def intent(self) -> str:
        rules = dict.fromkeys(("returns", "changes", "payment", "service"), intents.POLICY)
        others = {"safety": "product", "unknown": "product", "shipping_cost": intents.SHIPPING}
        return (rules | others).get(self, self.value)


class Edit(StrEnum):
    """What naming an item does to those that were named before."""

    NAME = "item"
    ADD = "add"
    ONLY = "only"
    KEEP = "keep"
    EVERYTHING = "all"


class Wish(StrEnum):
    """What is to become of an item in an exchange or an edit."""

    BIGGER = "bigger"
    SMALLER = "smaller"
    CHEAPEST = "cheapest"
    DEAREST = "dearest"
    SAME = "same"
    OTHER = "other"
    """Some other version than the one that was chosen."""
    UNLISTED = "unlisted"
    """None of its product's versions."""
    REMOVE = "remove"
    MORE = "more"
    TOTAL = "total"
    """These two go with a count: so many more, or so many in all."""

    @property
    def is_a_quantity(self) -> bool:
        return self in (Wish.REMOVE, Wish.MORE, Wish.TOTAL)


class Reference(StrEnum):
    """How the shopper points at one of their orders."""

    LATEST = "latest"
    EARLIEST = "earliest"
    OTHER = "other"
    """Not the one that was last spoken of."""
    EVERY = "every"


class Record(StrEnum):
    """What the shopper asks of their order, other than where it is."""

    PAID = "paid"
    ITEMS = "items"
    ADDRESS = "address"
    REQUEST = "request"
    SENDING = "sending"


class Item(Form):
    words: str = ""
    """The shopper's own. With none and no line, it is a count for an item that was named before."""
    edit: Edit = Edit.NAME
    count: int | None = Field(default=None, gt=0)
    line: str = ""
    """The id of one of the order's lines, from those that the shopper was offered."""
    in_english: str = ""
    wanted: str = ""
    """The shopper's words for what should take its place."""
    wish: Wish | None = None
    version: str = ""
    """The label of one of its product's variants, from those that were offered."""

    @property
    def has_a_wish(self) -> bool:
        return bool(self.wanted or self.wish or self.version)


class BaseCommand(Form):
    words: str = ""
    """The part of the message that it stands for."""
    confidence: ByCode[float] = 1.0


class Question(BaseCommand):
    do: Literal["question"] = "question"
    topic: Topic = Topic.UNKNOWN
    own_intent: str = ""
    """One of the intents that the shop has taught."""
    product: ByCode[str] = ""
    """The handle of the product that the shopper has picked from those offered."""
    english: ByCode[str] = ""
    """The everyday question that a local model takes its words to mean."""


class TrackOrder(BaseCommand):
    do: Literal["track_order"] = "track_order"
    order_number: str = ""
    email: str = ""
    is_awaited: bool = False
    """The shopper says that it has not come."""
    about: Record | None = None
    items: tuple[Item, ...] = ()
    reference: Reference | None = None


class Details(BaseCommand):
    order_number: str = ""
    email: str = ""
    items: tuple[Item, ...] = ()
    reason: str = ""
    wanted: str = ""
    address: str = ""
    """As typed: all of it, or what corrects a part of an earlier one."""
    address_from: str = ""
    """The number of another of their orders, or `ANOTHER`, whose address they want."""
    reference: Reference | None = None
    filled_in: ByCode[Address | None] = None
    """From the address form."""

    @property
    def finds_an_order(self) -> bool:
        return bool(self.order_number or self.email)

    @property
    def describes_a_request(self) -> bool:
        return bool(self.items or self.reason or self.wanted or self.address or self.address_from or self.filled_in)


RequestKind = Literal[Kind.REFUND, Kind.RETURN, Kind.EXCHANGE, Kind.EDIT, Kind.CANCEL, Kind.ADDRESS]


class StartRequest(Details):
    do: Literal["start_request"] = "start_request"
    kind: RequestKind


class Obstacle(StrEnum):
    """Why the shopper does not give what they were asked for."""

    LACKS = "lacks"
    REFUSES = "refuses"
    WANTS_CODE = "wants_code"


class SetDetails(Details):
    do: Literal["set_details"] = "set_details"
    code: str = ""
    gap: Obstacle | None = None


class Confirm(BaseCommand):
    do: Literal["confirm"] = "confirm"


class Reject(BaseCommand):
    do: Literal["reject"] = "reject"


class Withdraw(BaseCommand):
    do: Literal["withdraw"] = "withdraw"
    kind: Kind | None = None
    order_number: str = ""


class LeaveEmail(BaseCommand):
    do: Literal["leave_email"] = "leave_email"
    email: str


class WatchStock(BaseCommand):
    """They want a mail when a product is back in stock."""

    do: Literal["watch_stock"] = "watch_stock"
    email: str = ""
    product: ByCode[str] = ""
    versions: ByCode[tuple[str, ...]] = ()
    """The product's handle, and the labels of the variants that will do."""


class WantPerson(BaseCommand):
    do: Literal["want_person"] = "want_person"
    intent: str = intents.HUMAN


SmallTalk = Literal["greeting", "thanks", "goodbye", "wait", "noise"]


class Chat(BaseCommand):
    do: Literal["chat"] = "chat"
    kind: SmallTalk = "greeting"


class RunAction(BaseCommand):
    """One of the intents that the shop has taught, whatever it has tied to it."""

    do: Literal["run_action"] = "run_action"
    intent: str
    payload: ByCode[str] = ""
    """Of the Rasa button that was pressed."""


Reaction = SetDetails | Confirm | Reject | Withdraw
"""These mean something only beside what the conversation is in the middle of."""
OtherThanAQuestion = TrackOrder | StartRequest | Reaction | LeaveEmail | WatchStock | WantPerson | Chat | RunAction
Command = Annotated[Question | OtherThanAQuestion, Field(discriminator="do")]

INTENT_OF = {
    Kind.REFUND: "refund",
    Kind.RETURN: "return_exchange",
    Kind.EXCHANGE: "return_exchange",
    Kind.EDIT: "cancel",
    Kind.CANCEL: "cancel",
    Kind.ADDRESS: "address_change",
}


def intent_of(command: Command) -> str:
    match command:
        case Question():
            return command.own_intent or command.topic.intent
        case TrackOrder():
            return intents.ORDER_STATUS
        case SetDetails() if command.finds_an_order or command.gap or command.code:
            return intents.ORDER_STATUS
        case WatchStock():
            return intents.STOCK
        case StartRequest(kind=kind):
            return INTENT_OF[kind]
        case WantPerson(intent=intent) | RunAction(intent=intent):
            return intent
    return intents.SMALL_TALK
