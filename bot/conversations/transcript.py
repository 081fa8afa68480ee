"""A conversation's messages."""

import hmac
import re
import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.conversations.tokens import hashed, new_token
from bot.core.errors import CandorError
from bot.jobs import outbox
from bot.locales import refusals
from models.base import now
from models.conversations import ChatLink, Conversation, Message, Role, State, Turn
from models.handoffs import JobKind

LONGEST_MESSAGE = 2000
LINK_LIFE = timedelta(days=30)
UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
INVISIBLE = " \t\r\n\u00a0\u200b\u200c\u200d\u2060\ufeff"


class BadMessage(CandorError):
    pass


class NoSuchConversation(CandorError):
    def __init__(self) -> None:
        super().__init__("There is no such conversation.")


def checked(text: str, longest: int = LONGEST_MESSAGE) -> str:
    """The text as it will be stored."""
    text = UNSTORABLE.sub("", text).strip()
    if not text.strip(INVISIBLE):
        raise BadMessage(refusals.EMPTY)
    if len(text) > longest:
        raise BadMessage(refusals.too_long(len(text), longest))
    return text


def start(session: Session, visitor: str | None = None) -> tuple[str, str]:
    """A new conversation's id, and the token that opens it."""
    conversation_id, token = secrets.token_hex(12), new_token()
    session.add(Conversation(id=conversation_id, token_hash=hashed(token), visitor=visitor))
    return conversation_id, token


def link(session: Session, conversation_id: str) -> str:
    """Another token, for a shopper who may come back on another device."""
    token = new_token()
    session.add(ChatLink(token_hash=hashed(token), conversation_id=conversation_id, expires_at=now() + LINK_LIFE))
    return token


def opens(session: Session, conversation_id: str, token: str) -> bool:
    try:
        if hmac.compare_digest(find(session, conversation_id).token_hash, hashed(token)):
            return True
    except NoSuchConversation:
        return False
    found = session.get(ChatLink, hashed(token))
    return bool(found and found.conversation_id == conversation_id and found.expires_at > now())


def hand_over(conversation: Conversation, token: str) -> None:
    """To whoever writes with a mailed link. The one who left that address may be a stranger, and must read no more."""
    conversation.token_hash = hashed(token)


def end_links(session: Session, conversation: Conversation) -> None:
    session.execute(delete(ChatLink).filter_by(conversation_id=conversation.id))


def find(session: Session, conversation_id: str, *, lock: bool = False) -> Conversation:
    """With `lock`, nobody else can change the conversation or add to it until this transaction ends."""
    plausible = re.fullmatch("[0-9a-f]+", conversation_id)
    if not plausible or not (
        found := session.get(Conversation, conversation_id, with_for_update=lock or None, populate_existing=lock)
    ):
        raise NoSuchConversation
    return found


def messages(session: Session, conversation_id: str, after: int = 0, until: int | None = None) -> list[Message]:
    query = select(Message).where(Message.conversation_id == conversation_id, Message.seq > after)
    return list(session.scalars((query if until is None else query.where(Message.seq <= until)).order_by(Message.seq)))


def asked_in(session: Session, turn: Turn) -> str:
    said = messages(session, turn.conversation_id, after=turn.first_seq - 1, until=turn.last_seq)
    return "\n".join(each.text for each in said if each.role is Role.SHOPPER and not each.attachment)


def standing(said: Iterable[Message]) -> dict[int, Message]:
    """The messages as they now read, by the seq that each first had. Deleted ones are left out."""
    latest = {message.replaces or message.seq: message for message in said}
    return {seq: message for seq, message in sorted(latest.items()) if message.text}


def already_sent(session: Session, conversation: Conversation, client_id: str) -> Message | None:
    same = select(Message).where(Message.conversation_id == conversation.id, Message.client_id == client_id)
    return session.scalar(same)


def append(
    session: Session, conversation: Conversation, role: Role, text: str, *, mirror: bool = True, **columns: Any
) -> Message:
    """Add to a locked conversation. While people have it, the message is copied to their Slack thread."""
    conversation.last_seq += 1
    conversation.updated_at = now()
    message = Message(
        conversation_id=conversation.id, seq=conversation.last_seq, role=role, text=text, **{"extras": {}} | columns
    )
    session.add(message)
    if message.is_from_the_team and text:
        conversation.unseen_since = conversation.unseen_since or now()
    if mirror and conversation.state is not State.BOT:
        priority = outbox.LIVE if conversation.state is State.HUMAN else outbox.CAN_WAIT
        outbox.add(session, JobKind.MIRROR, conversation.id, priority, seq=message.seq)
    return message


def mark_seen(conversation: Conversation, seq: int) -> None:
    conversation.seen_seq = max(conversation.seen_seq, min(seq, conversation.last_seq))
    if conversation.seen_seq == conversation.last_seq:
        conversation.unseen_since = None
