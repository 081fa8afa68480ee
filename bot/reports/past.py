"""Earlier conversations, for agents: a proved shopper's own, and any that a search finds."""

from sqlalchemy import ColumnElement, exists, func, or_, select
from sqlalchemy.orm import Session

from actions.identity import Identity, Proof, own_orders
from actions.stores import Store, StoreDown, StoreOrder
from bot.reports.conversations import Summary, summaries
from models.conversations import Conversation, Message
from models.handoffs import HandoffRecord
from models.people import Agent

MOST_FOUND = 20
MOST_ORDERS_SHOWN = 5
UNPROVED = "The shopper has not signed in, entered a code or written by mail, so nothing shows who they are."


def is_open_to(agent: Agent) -> list[ColumnElement[bool]]:
    was_handed_off = exists().where(HandoffRecord.conversation_id == Conversation.id)
    return [] if agent.is_manager else [was_handed_off | Conversation.mail_fault.is_not(None)]


def search(session: Session, agent: Agent, text: str) -> list[Summary]:
    """In any message, subject or email, whenever it was, and blocked or not."""
    said = exists().where(Message.conversation_id == Conversation.id, Message.text.icontains(text, autoescape=True))
    named = (Conversation.email, Conversation.subject, Conversation.order_summary)
    is_named = [column.icontains(text, autoescape=True) for column in named]
    return _newest(session, or_(said, Conversation.id == text, *is_named), *is_open_to(agent))


def conversations_of(session: Session, identity: Identity, but: str) -> list[Summary]:
    """A storefront may let anyone register with any email, so an account reaches only its own."""
    if identity.proof is Proof.SIGNED:
        theirs = Conversation.identity["customer"].as_string() == identity.customer
        theirs &= func.lower(Conversation.identity["email"].as_string()) == identity.email.lower()
    else:
        proved = func.lower(Conversation.identity["email"].as_string()) == identity.email.lower()
        theirs = proved | (Conversation.subject.is_not(None) & (Conversation.email == identity.email.lower()))
    return _newest(session, theirs, Conversation.id != but)


def orders_of(store: Store, identity: Identity) -> tuple[list[StoreOrder], str]:
    """The latest, and what to say if there are none."""
    try:
        return own_orders(store, identity)[:MOST_ORDERS_SHOWN], "No orders."
    except StoreDown as failure:
        return [], f"{failure}."


def unmailed(session: Session) -> list[Summary]:
    """Those whose shopper a reply has not reached."""
    return _newest(session, Conversation.mail_fault.is_not(None), Conversation.email.is_not(None))


def _newest(session: Session, *wanted: ColumnElement[bool]) -> list[Summary]:
    query = select(Conversation.id).where(*wanted, ~Conversation.is_erased, Conversation.last_seq > 0)
    return summaries(session, session.scalars(query.order_by(Conversation.created_at.desc()).limit(MOST_FOUND)).all())
