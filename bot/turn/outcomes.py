"""What a flow decides about one matter."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from actions.stores import Address
from bot.answers.candidates import Candidate
from bot.answers.signals.doubts import Doubt
from bot.answers.signals.scorer import Signals
from bot.conversations.reasons import Reason
from bot.knowledge.questions import Query
from bot.knowledge.sources import Source
from bot.locales import chat
from bot.understanding.commands import Command, Question, WantPerson
from models.conversations import Decision, Risk


@dataclass(frozen=True)
class Tag:
    intent: str
    risk: Risk
    confidence: float


UNTAGGED = Tag("unknown", Risk.LOW, 0.0)


@dataclass(frozen=True)
class Choice:
    """A button. It sends `text` as the shopper's next message, which then stands for `command`."""

    text: str
    command: Command | None = None
    """None for one of a Rasa action's, whose payload is kept with that action's slots."""
    card: tuple[str, ...] = ()
    """Its text as a heading and lines, where it is shown as a card."""

    @property
    def product(self) -> str | None:
        return self.command.product if isinstance(self.command, Question) else None


ASK_THE_TEAM = Choice(chat.ASK_THE_TEAM, WantPerson())


@dataclass(frozen=True)
class Card:
    handle: str
    title: str
    url: str
    image: str
    price: str
    stock: str
    is_sold_out: bool = False


@dataclass(frozen=True)
class Attempt:
    """The best draft, whether or not it is sent."""

    text: str = ""
    confidence: float = 0.0
    sources: tuple[Source, ...] = ()
    signals: Signals = field(default_factory=dict)
    """Empty for words that code or a manager wrote, which are not scored."""
    doubt: Doubt = field(default_factory=Doubt)
    sendable: bool = False
    """Nothing but its confidence stands between it and a plain answer."""
    question: str = ""
    context: tuple[str, ...] = ()
    """What else a person needs to know to judge it."""
    sample: Callable[[], Candidate] | None = field(default=None, repr=False, compare=False)
    """For an evaluation, which wants samples of every draft."""


@dataclass(frozen=True)
class Answer:
    decision: ClassVar[Decision] = Decision.ANSWER
    reason: Reason
    attempt: Attempt
    cards: tuple[Card, ...] = ()
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class Hedge:
    decision: ClassVar[Decision] = Decision.HEDGE
    reason: ClassVar[Reason] = Reason.UNSURE
    text: str
    attempt: Attempt
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Ask:
    decision: ClassVar[Decision] = Decision.CLARIFY
    reason: Reason
    text: str
    choices: tuple[Choice, ...] = ()
    cards: tuple[Card, ...] = ()
    form: Address | None = None
    """The address form is shown, filled in with this."""
    attempt: Attempt = field(default_factory=Attempt)

    @property
    def is_a_try(self) -> bool:
        """Whether it counts towards giving up. A request counts its own stalls."""
        return self.reason not in (Reason.SMALL_TALK, Reason.REQUEST_DETAILS, Reason.NOT_POSSIBLE) and not self.cards


@dataclass(frozen=True)
class Decline:
    decision: ClassVar[Decision] = Decision.DECLINE
    reason: ClassVar[Reason] = Reason.OFF_TOPIC
    attempt: Attempt = field(default_factory=Attempt)


@dataclass(frozen=True)
class Handoff:
    decision: ClassVar[Decision] = Decision.ESCALATE
    reason: Reason
    attempt: Attempt = field(default_factory=Attempt)
    note: str = ""
    """What is said after it."""
    opening: str = ""
    """What code has found out on the way, which is said before it."""
    opens_a_request: bool = False

    @property
    def owes_a_reply(self) -> bool:
        about_a_request = (Reason.REQUEST_FILED, Reason.REQUEST_OPEN, Reason.REQUEST_WITHDRAWN)
        return not self.opens_a_request and self.reason not in about_a_request


Outcome = Answer | Hedge | Ask | Decline | Handoff


@dataclass(frozen=True)
class Step:
    """An outcome, with what it is about."""

    outcome: Outcome
    tag: Tag = UNTAGGED
    command: Command | None = None
    query: Query | None = None
    """Only a question has one."""
    follows: bool = False
    """It is a request's next question, which is put after the reply without deciding it."""

    @property
    def words(self) -> str:
        return self.command.words.strip() if self.command else ""
