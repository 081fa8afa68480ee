"""What a conversation knows. A turn starts from the last one's, so whatever no flow changes is kept."""

from datetime import datetime
from typing import Literal

from bot.locales import ENGLISH
from bot.turn.tasks import Collecting, Confirming, Filling, FindingOrder, Idle, Request, Stored, Task
from bot.understanding.commands import Command, Question, Topic, WatchStock
from bot.understanding.situation import Slot


class Code(Stored):
    email: str
    digits: str
    expires: datetime
    tries: int = 0


class LastQuestion(Stored):
    digest: str
    topic: Topic
    times: int = 1
    """How often in a row it has been asked."""


class Memory(Stored):
    task: Task = Idle()
    buttons: dict[str, Command] = {}
    """Those of the last reply, by their text."""
    last_reply: Literal["answered", "saved_an_email", "set_an_alert", "other"] = "other"
    language: str = ENGLISH

    question: LastQuestion | None = None
    rejections: int = 0
    """How many answers the shopper has said were no help."""
    asked_back: int = 0
    """How many turns in a row ended in a question back."""
    product: str | None = None
    """The handle of the product that was last spoken of."""
    offered: tuple[str, ...] = ()
    """The handles of the products in the last reply's buttons or cards, for "the second one"."""

    order_number: str | None = None
    email: str | None = None
    """These two are as last given or found. They open an order only by matching it, each time."""
    refuted: tuple[str, str] | None = None
    """The number and email that last failed, which are not tried again."""
    failed_lookups: int = 0
    wants_code: bool = False
    code: Code | None = None

    queued: tuple[Request, ...] = ()
    """Those that are collected once the one in hand is done."""
    last_filed: Request | None = None
    withdrawn: Request | None = None
    """These two let a shopper change their mind without saying it all again."""
    alert: WatchStock | None = None
    """The one that was last set."""
    with_the_team: tuple[str, ...] = ()
    """The intent of each matter that has been handed off, since the shopper began to wait."""
    answers_an_agent: bool = False
    """The conversation fell idle in an agent's hands, so the next message is meant for a person."""

    @property
    def request(self) -> Request | None:
        return self.task.request if isinstance(self.task, Collecting | Confirming | Filling) else None

    @property
    def awaited(self) -> Slot | None:
        if any(isinstance(command, Question) for command in self.buttons.values()):
            return None  # The last reply asked which product was meant, and left the task's own question out.
        match self.task:
            case FindingOrder():
                return Slot.CODE if self.code else Slot.ORDER
            case Collecting(asked=asked):
                return asked
            case Confirming():
                return Slot.CONSENT
            case Filling():
                return Slot.FORM
        return None
