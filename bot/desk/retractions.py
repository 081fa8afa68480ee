"""Send a correction to the shoppers who were told a recalled answer."""

from collections.abc import Collection

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from bot.conversations import letters, transcript
from bot.core.database import Database, take_lock
from bot.desk import visitors
from bot.teaching import citations, recalls
from bot.teaching.recalls import RECALLS_LOCK
from models.base import now
from models.conversations import Conversation, Role, State
from models.people import Agent
from models.recalls import Recall, Retraction


def can_reach(session: Session, conversation: Conversation) -> bool:
    return not (conversation.is_erased or visitors.is_blocked(session, conversation))


def address_of(conversation: Conversation) -> str:
    return "" if conversation.email_is_doubted else (conversation.email or "").lower()


def sent_for(session: Session, recall: Recall) -> Select[Retraction]:
    return select(Retraction).where(Retraction.recall_id.in_(recalls.overlapping(session, recall)))


def send(db: Database, recall: Recall, chosen: Collection[str], agent: Agent, text: str, *, can_mail: bool) -> int:
    """How many got it. Each has a transaction of its own, so a long list holds up no shopper, and can be resumed."""
    text = transcript.checked(text)
    with db.read() as session:
        were_told = dict.fromkeys(
            each.conversation_id for each in citations.of_all(session, citations.cited(recall.lines))
        )
        earlier = sent_for(session, recall)
    sent = 0
    for conversation_id in (each for each in were_told if each in chosen):
        with db.write() as session:
            conversation = transcript.find(session, conversation_id, lock=True)
            take_lock(session, RECALLS_LOCK)
            has_had_it = session.scalar(earlier.filter_by(conversation_id=conversation_id))
            if can_reach(session, conversation) and not has_had_it:
                _correct(session, recall, conversation, session.merge(agent), text, can_mail=can_mail)
                sent += 1
    with db.write() as session:
        session.get_one(Recall, recall.id).settled_at = now()
    return sent


def _correct(
    session: Session, recall: Recall, conversation: Conversation, agent: Agent, text: str, *, can_mail: bool
) -> None:
    address = address_of(conversation) if can_mail else ""
    is_with_the_team = conversation.state in (State.WAITING, State.HUMAN)
    had_seen_all = conversation.unseen_since is None
    transcript.append(session, conversation, Role.AGENT, text, mirror=is_with_the_team, agent=agent)
    if conversation.state is State.CLOSED:
        conversation.memory = {"answers_an_agent": True}
    is_mailed = bool(address) and not _was_mailed(session, recall, address)
    if is_mailed:
        letters.mail_what_is_unseen(session, conversation)
    elif address and had_seen_all:  # They have it by mail, from another of their conversations.
        transcript.mark_seen(conversation, conversation.last_seq)
    session.add(Retraction(recall_id=recall.id, conversation_id=conversation.id, is_mailed=is_mailed))


def _was_mailed(session: Session, recall: Recall, address: str) -> bool:
    mailed = sent_for(session, recall).filter_by(is_mailed=True).join(Conversation)
    return session.scalar(mailed.where(func.lower(Conversation.email) == address).limit(1)) is not None
