"""What the shop's other tools are told. Each is a job, written in the transaction that made it true."""

import secrets
from enum import StrEnum

from sqlalchemy.orm import Session

from bot.core.database import take_lock
from bot.core.profile import PROFILE_LOCK
from bot.jobs import outbox
from models.handoffs import JobKind
from models.settings import Setting


class Event(StrEnum):
    HANDED_OFF = "conversation.handed_off"
    CLOSED = "conversation.closed"
    REQUEST_DECIDED = "request.decided"


def note_listener(session: Session, *, is_listening: bool) -> None:
    """Whether a webhook is set, for the code that changes a conversation and knows no settings."""
    take_lock(session, PROFILE_LOCK)
    session.merge(Setting(name="webhook", value={"is_set": is_listening}))


def publish(session: Session, event: Event, conversation_id: str, **data: object) -> None:
    if not (listener := session.get(Setting, "webhook")) or not listener.value["is_set"]:
        return
    outbox.add(
        session, JobKind.WEBHOOK, conversation_id, outbox.CAN_WAIT, id=secrets.token_hex(16), type=event, data=data
    )
