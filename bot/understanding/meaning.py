"""What an interpreter is given, and what it makes of it. Nothing after it reads the shopper's words again."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from actions.stores import Address
from bot.answers.writer import Written
from bot.knowledge.questions import Question, Said
from bot.understanding.classifier import Tag
from bot.understanding.language_detection import ENGLISH
from models.approvals import Kind


class Slot(StrEnum):
    """What the bot can ask for."""

    ORDER = "order"
    CODE = "code"
    ITEMS = "items"
    QUANTITY = "quantity"
    WANTED = "wanted"
    REASON = "reason"
    ADDRESS = "address"
    CONSENT = "consent"


class Act(StrEnum):
    """What a message does."""

    CONSENT = "consent"
    """A bare yes. No model may say so: see consent.py."""
    YES = "yes"
    """Any other agreement."""
    NO = "no"
    GREETING = "greeting"
    THANKS = "thanks"
    GOODBYE = "goodbye"
    WAIT = "wait"
    NOISE = "noise"
    DROP = "drop"
    LACKS = "lacks"
    """They don't have what they were asked for."""
    REFUSE = "refuse"
    RESEND = "resend"
    """They ask for a code by mail."""
    QUESTION = "question"
    STATUS = "status"
    REQUEST = "request"
    INFORM = "inform"
    """It gives or corrects details."""
    OTHER = "other"


SMALL_TALK = frozenset({Act.CONSENT, Act.YES, Act.NO, Act.GREETING, Act.THANKS, Act.GOODBYE, Act.WAIT})
INTENT_OF = {
    Kind.REFUND: "refund",
    Kind.RETURN: "return_exchange",
    Kind.EXCHANGE: "return_exchange",
    Kind.CANCEL: "cancel",
    Kind.ADDRESS: "address_change",
}


class Arrival(StrEnum):
    """What a shopper says of a parcel that they don't have, when they ask for nothing else."""

    AWAITED = "awaited"
    LOST = "lost"
    """It is lost, stolen or marked as delivered, which no status can settle."""


class Edit(StrEnum):
    """What naming an item does to those that were named before."""

    NAME = "item"
    ADD = "add"
    ONLY = "only"
    KEEP = "keep"
    """The shopper keeps it, so it is left out."""
    EVERYTHING = "all"


@dataclass(frozen=True)
class Item:
    """As the shopper calls it. With no words, it is a count for an item that was named before."""

    words: str
    edit: Edit
    count: int | None = None


ALL = 10_000
"""A count that stands for however many there are."""


@dataclass(frozen=True)
class Details:
    order_number: str | None = None
    email: str | None = None
    code: str | None = None
    items: tuple[Item, ...] = ()
    reason: str = ""
    wanted: str = ""
    addresses: tuple[Address, ...] = ()
    """One for each country in which it would be a whole address."""
    postcode: str = ""
    unit: str = ""
    """These two correct an address that was given before."""

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class Manner:
    """How a question is put, which decides what to do when the shop's own words don't plainly answer it."""

    wants_overview: bool = False
    is_bare_name: bool = False
    is_fragment: bool = False
    is_a_number: bool = False
    says_it: bool = False
    """It has a word such as "it", for a product."""
    is_asking: bool = False


@dataclass(frozen=True)
class Part:
    """One matter that a message raises."""

    text: str
    act: Act
    tag: Tag
    question: Question
    manner: Manner = field(default_factory=Manner)
    details: Details = field(default_factory=Details)
    kind: Kind | None = None
    """The change that it asks for, if it is one that the bot can prepare."""
    history: tuple[Said, ...] = ()
    """What was said before it, the message's earlier parts included."""
    written: Written | None = None
    """The draft of a hosted model, which comes with its reading."""
    is_translated: bool = False
    """Its question is a local model's translation of its text."""
    arrival: Arrival | None = None

    @property
    def is_a_question(self) -> bool:
        return self.act is Act.QUESTION


@dataclass(frozen=True)
class Understanding:
    parts: tuple[Part, ...]
    """Empty for a file with no words."""
    language: str = ENGLISH
    is_fluent: bool = False
    """A model that knows the language read it. The local interpreter judges only the risk of any but English."""
    withdraws: bool = False
    """The message takes back a request that is filed. That is said of it whole, since half of it is often the why."""


@dataclass(frozen=True)
class Situation:
    """A message, with as much of the conversation as it takes to read it."""

    message: str
    page: str | None = None
    history: tuple[Said, ...] = ()
    awaited: Slot | None = None
    """What the bot is waiting for."""
    request: Kind | None = None
    expects_code: bool = False
    knows_an_order: bool = False
    """One was looked up, or is being, so a bare number or email corrects that."""
    product: str | None = None
    """The handle of the product that was last spoken of."""
    offered: tuple[str, ...] = ()
    """The handles in the last reply's buttons or cards."""
    asked_which: bool = False
    """The last reply asked back, so a product's name answers that."""
    has_chosen: bool = False
    """The message has been rewritten to name the product that it picks."""
    item_buttons: tuple[str, ...] = ()
    wants_person: bool = False
    address: Address | None = None
    """From the form."""
    filed: tuple[Kind, ...] = ()
    """Their open requests, which they may take back."""
    is_an_actions_button: bool = False
    follows_the_team: bool = False


class Interpreter(Protocol):
    def read(self, situation: Situation) -> Understanding: ...

    def reread(self, situation: Situation, locally: Understanding) -> Understanding:
        """What it makes of a message that the local models have read already."""
