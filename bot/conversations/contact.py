"""The address to which a chat's unseen replies are mailed."""

from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.jobs import outbox
from models.conversations import Conversation, Medium, State
from models.handoffs import JobKind


def keep(session: Session, conversation: Conversation, address: str | None) -> None:
    """None means that the shopper wants no mail."""
    if address and address.casefold() != (conversation.email or "").casefold():
        transcript.end_links(session, conversation)
    conversation.email, conversation.email_is_doubted, conversation.declines_mail = address, False, not address
    conversation.medium = Medium.CHAT
    if conversation.state in (State.WAITING, State.HUMAN):
        outbox.add(session, JobKind.CARD, conversation.id, outbox.CAN_WAIT)
