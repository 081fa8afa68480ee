"""What goes into a turn."""

import secrets
from dataclasses import dataclass, field
from typing import Any, Self

from actions.identity import Identity
from actions.rasa.payloads import Payload
from actions.rasa.tracker import ActionMemory
from actions.stores import Address
from bot.approvals import request_text
from bot.knowledge.questions import Said
from bot.locales.request_news import Subject
from bot.turn.memory import Memory
from bot.turn.tasks import Collecting, Confirming, FillingForm
from bot.understanding.commands import Command, RunAction, SetDetails
from bot.understanding.situation import Situation
from models.approvals import Approval, Stage


@dataclass(frozen=True)
class Filed:
    """A request that is open or done."""

    id: int
    subject: Subject
    stage: Stage
    items: list[dict[str, Any]] = field(default_factory=list, hash=False)
    is_withdrawn: bool = False
    reason: str = ""
    address: Address | None = None

    @classmethod
    def of(cls, approval: Approval) -> Self:
        subject, stage = request_text.subject(approval), approval.stage or Stage.PENDING
        address = Address(**approval.address) if approval.address else None
        return cls(approval.id, subject, stage, approval.items, bool(approval.is_withdrawn), approval.reason, address)

    @property
    def lines(self) -> dict[str, int]:
        """How many it is for, by the id of each of the order's lines."""
        return {item["id"]: item["quantity"] for item in self.items}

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
    memory: Memory = field(default_factory=Memory)
    waiting: bool = False
    """A person has been asked for already."""
    has_file: bool = False
    pressed: tuple[Command, ...] = ()
    """What the widget's own controls stand for: its button for a person, and its address form."""
    identity: Identity | None = None
    """Who the shopper has proved to be. It comes from the conversation's row, and never from a message."""
    visitor: str | None = None
    is_shadowed: bool = False
    """Every draft goes to an agent first."""
    filed: tuple[Filed, ...] = ()
    has_a_failed_request: bool = False
    conversation: str = field(default_factory=lambda: secrets.token_hex(12), compare=False)
    """Its id. One that is never stored gets an id that no other has."""
    action_memory: ActionMemory = field(default_factory=ActionMemory)
    envelope: Envelope | None = None
    """Only a mail has one."""

    @property
    def situation(self) -> Situation:
        memory, still_open = self.memory, [each for each in self.filed if each.is_open]
        marked = [each.subject.kind for each in still_open if each.is_withdrawn]
        is_just_answered = memory.question is not None and memory.last_reply == "answered"
        return Situation(
            self._own_button_as_words or self.message,
            self.page,
            self.history,
            is_a_mail=self.envelope is not None,
            buttons=self._own_buttons | memory.buttons,
            awaited=memory.awaited,
            request=memory.request.kind if memory.request else None,
            filed=tuple(each.subject.kind for each in still_open),
            withdrawn=memory.withdrawn.kind if memory.withdrawn else next(iter(marked), None),
            expects_code=memory.code is not None,
            is_waiting=self.waiting,
            topic=memory.question.topic if memory.question and is_just_answered else None,
            product=memory.product,
            offered=memory.offered,
            identity=self.identity,
            order_number=memory.order_number,
        )

    @property
    def _own_buttons(self) -> dict[str, Command]:
        """Those that one of the shop's own actions has just offered."""
        found: dict[str, Command] = {}
        if isinstance(self.memory.task, Collecting | Confirming):
            return found
        for text, payload in self.action_memory.buttons.items():
            if payload.startswith("/"):
                found[text] = RunAction(intent=Payload.read(payload).intent, payload=payload)
            elif isinstance(self.memory.task, FillingForm):
                found[text] = SetDetails(wanted=payload)
        return found

    @property
    def _own_button_as_words(self) -> str:
        """A button whose payload is plain words is read as those words."""
        pressed = set(self.message.splitlines())  # A double click sends one twice.
        payload = self.action_memory.buttons.get(pressed.pop(), "") if len(pressed) == 1 else ""
        return "" if self.memory.request or payload.startswith("/") else payload
