"""What is kept about one shopper, across all dates, as a manager sees it before exporting or erasing."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk import states
from bot.privacy import shoppers_data
from bot.reports import conversations
from bot.reports.conversations import Summary
from models.orders import Order
from models.rehearsals import KeptTest


@dataclass(frozen=True)
class Holdings:
    own: list[Summary]
    mentioning: list[Summary]
    """Someone only typed the address in these. They are erased, and never exported."""
    orders: Sequence[Order]
    tests: Sequence[KeptTest]
    owed: list[Summary]
    """These have an open request, which holds the erasure up."""


def holdings(session: Session, email: str) -> Holdings:
    own_ids = shoppers_data.conversations_of(session, email)
    every = conversations.summaries(session, shoppers_data.conversations_of(session, email, mentions=True))
    return Holdings(
        own=[each for each in every if each.conversation.id in own_ids],
        mentioning=[each for each in every if each.conversation.id not in own_ids],
        orders=session.scalars(select(Order).where(Order.email == email.casefold()).order_by(Order.id)).all(),
        tests=shoppers_data.tests_of(session, email),
        owed=[each for each in every if states.owes_a_request(session, each.conversation)],
    )
