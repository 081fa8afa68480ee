"""Words that agents often need, with the shopper's and the order's details filled in."""

import re

from sqlalchemy import select
from sqlalchemy.orm import Session

from actions.money import Money
from bot.conversations import found_orders, transcript
from bot.core.errors import CandorError
from bot.core.profile import load_profile
from bot.locales import orders
from bot.locales.grammar import listed
from models.conversations import Conversation
from models.lessons import LONGEST_REPLY, LONGEST_REPLY_TITLE, MOST_REPLIES, SavedReply
from models.people import Agent

FIELDS = ("name", "email", "order", "status", "items", "total", "tracking", "agent", "shop")
PLACEHOLDER = re.compile(r"{(\w+)}")


def every(session: Session) -> list[SavedReply]:
    return list(session.scalars(select(SavedReply).order_by(SavedReply.title)))


def save(session: Session, title: str, text: str, *, replaces: bool = False) -> None:
    title, text = transcript.checked(title, LONGEST_REPLY_TITLE), transcript.checked(text, LONGEST_REPLY)
    if unknown := [name for name in PLACEHOLDER.findall(text) if name not in FIELDS]:
        raise CandorError(f"There is no {{{unknown[0]}}}. You can use {listed([f'{{{name}}}' for name in FIELDS])}.")
    existing = every(session)
    reply = next((each for each in existing if each.title.casefold() == title.casefold()), None)
    if reply and not replaces:
        raise CandorError(f"There is a saved reply called “{reply.title}” already. Edit it, or use another title.")
    if not reply and len(existing) >= MOST_REPLIES:
        raise CandorError(f"There can be {MOST_REPLIES} saved replies. Delete one first.")
    reply = reply or SavedReply()
    reply.title, reply.text, reply.document = title, text, None
    session.add(reply)


def filled_in(session: Session, conversation: Conversation, agent: Agent, reply: SavedReply) -> str:
    """What is not known, or what the shopper's proof does not open, stays in its braces."""
    known = _details(conversation) | {"agent": agent.name, "shop": load_profile(session).name}
    return PLACEHOLDER.sub(lambda found: known.get(found[1]) or found[0], reply.text)


def require_whole(text: str) -> None:
    if left := [name for name in PLACEHOLDER.findall(text) if name in FIELDS]:
        raise CandorError(f"It still says {{{left[0]}}}. Fill that in, or take it out.")


def _details(conversation: Conversation) -> dict[str, str]:
    known = {"name": (conversation.sender_name or "").rpartition(", ")[2].partition(" ")[0]}
    known["email"] = conversation.email or ""
    if not (found := found_orders.last(conversation)) or not found.identity:
        return known
    order = found.order
    known |= {"order": order.name, "status": orders.PROGRESS[order.progress]}
    if found.identity.sees_details:
        known["name"] = order.first_name or known["name"]
        known["items"] = listed([line.name for line in order.lines])
        known["total"] = str(Money(order.paid, order.currency))
        known["tracking"] = "; ".join(order.tracking)
    return known
