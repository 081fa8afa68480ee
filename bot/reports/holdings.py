"""What is kept about one shopper, across all dates, as a manager sees it before exporting or erasing."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.text import EMAIL
from bot.handoff import privacy, states
from bot.reports import conversations
from bot.reports.conversations import Summary
from models.conversations import Conversation
from models.orders import Order


@dataclass(frozen=True)
class Holdings:
    own: list[Summary]
    mentioning: list[Summary]
    """Someone only typed the address in these. They are erased, and never exported."""
    orders: Sequence[Order]
    owed: list[Summary]
    """These have an open request, which holds the erasure up."""


def holdings(session: Session, email: str) -> Holdings:
    own_ids = privacy.conversations_of(session, email)
    every = conversations.summaries(session, privacy.conversations_of(session, email, mentions=True))
    return Holdings(
        own=[each for each in every if each.conversation.id in own_ids],
        mentioning=[each for each in every if each.conversation.id not in own_ids],
        orders=session.scalars(select(Order).where(Order.email == email.casefold()).order_by(Order.id)).all(),
        owed=[each for each in every if states.owes_a_request(session, each.conversation)],
    )


def address_in(conversation: Conversation) -> str:
    """The one by which the rest of its shopper's data is most likely to be found."""
    proved = (conversation.identity or {}).get("email")
    on_the_order = next(iter(EMAIL.findall(conversation.order_summary or "")), "")
    return str(proved or conversation.email or on_the_order)
