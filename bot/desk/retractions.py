"""Send a correction to the shoppers who were told a recalled answer."""

from collections.abc import Collection

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from bot.conversations import letters, transcript
from bot.core.database import Database, take_lock
from bot.desk import remarks, visitors
from bot.locales import desk
from bot.teaching import recalls
from bot.teaching.recalls import RECALLS_LOCK
from models.base import now
from models.conversations import Conversation, Role, State
from models.people import Agent
from models.recalls import Recall, Retraction

MOST_LISTED = 500
"""A form with more boxes would be refused. Those that have had the correction make way for the rest."""
NAMING_NO_FACT = (desk.SOMETHING_WAS_WRONG, desk.MISSED_THE_QUESTION)


def can_reach(session: Session, conversation: Conversation) -> bool:
    return not (conversation.is_erased or visitors.is_blocked(session, conversation))


def address_of(conversation: Conversation) -> str:
    return "" if conversation.email_is_doubted else (conversation.email or "").lower()


def sent_for(recall: Recall) -> Select[Retraction]:
    return select(Retraction).filter_by(recall_id=recall.id)


def send(db: Database, recall: Recall, chosen: Collection[str], agent: Agent, text: str, *, can_mail: bool) -> int:
    """How many got it. Each has a transaction of its own, so a long list holds up no shopper, and can be resumed."""
    text = transcript.checked(text)
    with db.read() as session:
        were_told = dict.fromkeys(each.conversation_id for each in recalls.told(session, recall))
        uncorrected = were_told.keys() - {each.conversation_id for each in session.scalars(sent_for(recall))}
    sent = 0
    for conversation_id in (each for each in were_told if each in chosen):
        with db.write() as session:
            conversation = transcript.find(session, conversation_id, lock=True)
            take_lock(session, RECALLS_LOCK)
            if can_reach(session, conversation) and not session.get(Retraction, (recall.id, conversation_id)):
                sent += _correct(session, recall, conversation, session.merge(agent), text, can_mail=can_mail)
    if len(uncorrected) <= MOST_LISTED:  # The manager has seen them all, and left the rest out on purpose.
        with db.write() as session:
            session.get_one(Recall, recall.id).settled_at = now()
    return sent


def take_back(db: Database, recall: Recall) -> None:
    """For a correction that was mistaken itself. Its shoppers can then be sent another."""
    with db.write() as session:
        session.get_one(Recall, recall.id).settled_at = None
        corrected = [each.conversation_id for each in session.scalars(sent_for(recall))]
    for conversation_id in corrected:
        with db.write() as session:
            conversation = transcript.find(session, conversation_id, lock=True)
            if retraction := session.get(Retraction, (recall.id, conversation_id)):
                if retraction.seq and not conversation.is_erased:
                    remarks.replace(session, conversation, retraction.seq, "")
                session.delete(retraction)


def _correct(
    session: Session, recall: Recall, conversation: Conversation, agent: Agent, text: str, *, can_mail: bool
) -> bool:
    """False if they have had these very words, for another recall of the same mistake."""
    session.add(retraction := Retraction(recall_id=recall.id, conversation_id=conversation.id, is_mailed=False))
    said = transcript.standing(transcript.messages(session, conversation.id)).items()
    retraction.seq = next((seq for seq, each in said if each.role is Role.AGENT and each.text == text), None)
    if retraction.seq and text not in NAMING_NO_FACT:
        return False
    address = address_of(conversation) if can_mail else ""
    had_seen_all, mirror = conversation.unseen_since is None, conversation.is_with_the_team
    retraction.seq = transcript.append(session, conversation, Role.AGENT, text, mirror=mirror, agent=agent).seq
    if conversation.state is State.CLOSED:
        conversation.memory = {"answers_an_agent": True}
    retraction.is_mailed = bool(address) and not _was_mailed(session, recall, address)
    if retraction.is_mailed:
        letters.mail_what_is_unseen(session, conversation)
    elif address and had_seen_all:  # They have it by mail, from another of their conversations.
        transcript.mark_seen(conversation, conversation.last_seq)
    return True


def _was_mailed(session: Session, recall: Recall, address: str) -> bool:
    mailed = sent_for(recall).filter_by(is_mailed=True).join(Conversation)
    return session.scalar(mailed.where(func.lower(Conversation.email) == address).limit(1)) is not None
