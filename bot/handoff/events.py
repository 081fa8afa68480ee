"""What the shop's other tools are told. Each is an errand, written in the transaction that made it true."""

import secrets
from enum import StrEnum

from sqlalchemy.orm import Session

from bot.handoff import outbox
from models.handoffs import Errand


class Event(StrEnum):
    HANDED_OFF = "conversation.handed_off"
    CLOSED = "conversation.closed"
    REQUEST_DECIDED = "request.decided"


def publish(session: Session, event: Event, conversation_id: str, **data: object) -> None:
    outbox.add(
        session, Errand.WEBHOOK, conversation_id, outbox.CAN_WAIT, id=secrets.token_hex(16), type=event, data=data
    )
