"""What a reply leaves behind. A turn stores nothing itself, so these are applied when its reply commits."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Protocol

from sqlalchemy.orm import Session

from actions.identity import Identity
from actions.money import Money
from actions.rasa.tracker import ActionMemory
from actions.stores import StoreOrder
from bot.approvals import agent_requests, lifecycle
from bot.conversations import contact, identities, letters
from bot.core.profile import load_profile
from bot.desk import states, stock_alerts, tags
from bot.jobs import outages, outbox
from bot.locales import desk
from bot.understanding.commands import WatchStock
from models.approvals import Approval
from models.base import now
from models.conversations import Conversation, Medium
from models.handoffs import JobKind, Service
from models.letters import Author

CODE_LIFE = timedelta(minutes=10)
PROOF_LIFE = timedelta(hours=2)
PATIENCE = {Medium.CHAT: timedelta(minutes=10), Medium.MAIL: timedelta(hours=4)}
"""A case whose shopper has been quiet for this long goes to the team as it is."""


@dataclass(frozen=True)
class Guessed:
    subjects: dict[str, str | None]

    def apply(self, session: Session, conversation: Conversation) -> None:
        identities.count(session, self.subjects.items())


@dataclass(frozen=True)
class Found:
    order: StoreOrder
    identity: Identity
    mistyped: str | None = None
    """The email that failed before this one matched. It may be the contact address too."""

    def apply(self, session: Session, conversation: Conversation) -> None:
        order = self.order
        paid, items = Money(order.paid, order.currency), ", ".join(line.name for line in order.lines)
        summary = f"Order {order.name} ({order.progress.replace('_', ' ')}, {paid} paid: {items[:200]})"
        conversation.order_summary = f"{summary}  ·  {self.identity}"
        agent_requests.keep(session, conversation, order, self.identity)
        is_unsure = conversation.email_is_doubted or conversation.email in (None, self.mistyped)
        if is_unsure and not conversation.declines_mail:
            conversation.email, conversation.email_is_doubted = self.identity.email, False
        outages.note(session, Service.STORE, None)


@dataclass(frozen=True)
class StoreFailed:
    cause: str

    def apply(self, session: Session, conversation: Conversation) -> None:
        outages.note(session, Service.STORE, self.cause)


@dataclass(frozen=True)
class MailCode:
    email: str
    code: str

    def apply(self, session: Session, conversation: Conversation) -> None:
        subject, text = desk.code_mail(load_profile(session).name, self.code, CODE_LIFE.seconds // 60)
        # In a chat, an answer to this mail must not join it: that could hand the code to whoever asked for it.
        key = letters.outgoing(session, conversation, Author.BOT) if conversation.began_by_mail else None
        outbox.add(session, JobKind.MAIL, conversation.id, to=self.email, subject=subject, text=text, letter=key)


@dataclass(frozen=True)
class Proved:
    identity: Identity

    def apply(self, session: Session, conversation: Conversation) -> None:
        identities.remember(conversation, self.identity, now() + PROOF_LIFE)


@dataclass(frozen=True)
class Withdrawn:
    approval_id: int
    words: str

    def apply(self, session: Session, conversation: Conversation) -> None:
        lifecycle.withdraw(session, conversation, self.approval_id, self.words)


@dataclass(frozen=True)
class Reinstated:
    approval_id: int

    def apply(self, session: Session, conversation: Conversation) -> None:
        lifecycle.reinstate(session, conversation, self.approval_id)


@dataclass(frozen=True)
class LeftTheQueue:
    def apply(self, session: Session, conversation: Conversation) -> None:
        states.leave_the_queue(session, conversation)


@dataclass(frozen=True)
class EmailLeft:
    email: str

    def apply(self, session: Session, conversation: Conversation) -> None:
        contact.keep(session, conversation, self.email)


@dataclass(frozen=True)
class CaseNoted:
    answers: dict[str, str]
    is_finished: bool

    def apply(self, session: Session, conversation: Conversation) -> None:
        conversation.case_details = conversation.case_details | self.answers
        conversation.case_due_at = None if self.is_finished else now() + PATIENCE[conversation.medium]


@dataclass(frozen=True)
class CaseDropped:
    tag: str

    def apply(self, session: Session, conversation: Conversation) -> None:
        conversation.case_due_at = None
        tags.change(session, conversation, added=(), removed=[tags.name_of(self.tag)])


@dataclass(frozen=True)
class AlertSet:
    alert: WatchStock

    def apply(self, session: Session, conversation: Conversation) -> None:
        stock_alerts.keep(session, self.alert.email, self.alert.product, self.alert.versions)


@dataclass(frozen=True)
class AlertCancelled:
    alert: WatchStock

    def apply(self, session: Session, conversation: Conversation) -> None:
        stock_alerts.cancel(session, self.alert.email, self.alert.product)


@dataclass(frozen=True)
class Remembered:
    memory: ActionMemory

    def apply(self, session: Session, conversation: Conversation) -> None:
        conversation.action_memory = self.memory.model_dump(mode="json")


@dataclass(frozen=True)
class ActionsRan:
    faults: tuple[str, ...]

    def apply(self, session: Session, conversation: Conversation) -> None:
        cause = ". ".join(self.faults)
        outages.note(session, Service.ACTIONS, cause or None)
        if cause:
            outbox.add(
                session, JobKind.ANNOUNCE, conversation.id, text=f"One of the shop's own actions failed. {cause}."
            )


class Effect(Protocol):
    def apply(self, session: Session, conversation: Conversation) -> None: ...


@dataclass(frozen=True)
class Proposal:
    """A request that the shopper has confirmed."""

    approval: Approval
    order: StoreOrder | None
    replaces: tuple[int, ...] = ()
    """The ids of their earlier requests that it contradicts. They give way to it when it is filed."""
