"""What an interpreter is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from actions.identity import Identity
from bot.answers.written import Written
from bot.knowledge.questions import Said
from bot.locales import ENGLISH
from bot.understanding.commands import Command, Item, Question, SetDetails, Topic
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
    FORM = "form"
    """An answer for a Rasa form, one of the shop's cases, or a stock alert."""


@dataclass(frozen=True)
class Situation:
    """A message, with as much of the conversation as it takes to read it."""

    message: str
    page: str | None = None
    history: tuple[Said, ...] = ()
    is_a_mail: bool = False
    buttons: Mapping[str, Command] = field(default_factory=dict)
    """Those of the last reply, by their text."""
    awaited: Slot | None = None
    request: Kind | None = None
    """The one that is being collected."""
    filed: tuple[Kind, ...] = ()
    """The requests that are open."""
    withdrawn: Kind | None = None
    """The request that the shopper has taken back."""
    expects_code: bool = False
    is_waiting: bool = False
    topic: Topic | None = None
    """Of the question that the last reply answered."""
    product: str | None = None
    """The handle of the product that was last spoken of."""
    offered: tuple[str, ...] = ()
    """The handles in the last reply's buttons or cards."""
    identity: Identity | None = None
    order_number: str | None = None
    """Of the order that was last spoken of."""

    @property
    def has_orders(self) -> bool:
        """Whether "it" or "my last one" can mean an order."""
        return bool(self.identity or self.order_number or self.filed)

    @property
    def versions(self) -> list[str]:
        """The labels of the variants that the buttons offer."""
        return [item.version for item in self._offered_items if item.version]

    @property
    def _offered_items(self) -> list[Item]:
        return [item for each in self.buttons.values() if isinstance(each, SetDetails) for item in each.items]

    @property
    def lines(self) -> dict[str, str]:
        """The names of the order's lines that the buttons offer, by their ids."""
        return {item.line: item.words for item in self._offered_items if item.line}


@dataclass(frozen=True)
class Reading:
    commands: tuple[Command, ...]
    language: str = ENGLISH
    written: Mapping[Question, Written] = field(default_factory=dict)
    """A hosted model drafts each answer in the call that reads the message."""
    is_exact: bool = False
    """No model had a say in it. Only then can it give consent."""


class Interpreter(Protocol):
    def read(self, situation: Situation) -> Reading:
        """Raises ModelFailed."""
