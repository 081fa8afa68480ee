"""One person can open any number of conversations. Their network address, never stored as such, ties those together."""

import hmac
from datetime import timedelta
from ipaddress import ip_address, ip_network

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from bot.conversations.reasons import GRAVITY
from bot.core.database import take_lock
from bot.core.profile import secret
from bot.desk import queue
from models.base import now
from models.conversations import Conversation
from models.handoffs import HandoffRecord

MOST_WAITING = 3
BLOCK_LIFE = timedelta(days=7)
"""For the address, which may pass to somebody else. The conversation itself stays blocked."""


def household(host: str) -> str | None:
    """None for a private address: that is a proxy which does not say whom it serves, and would stand for everyone."""
    try:
        address = ip_address(host)
    except ValueError:
        return None
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_private:
        return None
    return str(ip_network((address, 64 if address.version == 6 else 32), strict=False))


def visitor_at(session: Session, host: str) -> str | None:
    network = household(host)
    return network and digest(session, network)


def digest(session: Session, address: str) -> str:
    return hmac.new(secret(session, "visitors").encode(), address.encode(), "sha256").hexdigest()[:24]


def is_blocked(session: Session, conversation: Conversation) -> bool:
    lately = exists().where(Conversation.visitor == conversation.visitor, Conversation.blocked_at > now() - BLOCK_LIFE)
    return bool(conversation.blocked_at or (conversation.visitor and session.scalar(select(lately))))


def lock(session: Session, conversation: Conversation) -> None:
    """So that a visitor's simultaneous handoffs are counted one after another."""
    if conversation.visitor:
        take_lock(session, int(conversation.visitor[:12], 16))


def has_had_their_share(session: Session, conversation: Conversation, gravity: int) -> bool:
    """Whether another of the visitor's handoffs would crowd out other shoppers'. An office is one visitor too."""
    if conversation.visitor is None:
        return False
    own = queue.waiting().where(Conversation.visitor == conversation.visitor, ~HandoffRecord.is_held)
    count = session.scalar(select(func.count()).select_from(own.subquery())) or 0
    return count >= MOST_WAITING * (2 if gravity == GRAVITY["safety_health"] else 1)
