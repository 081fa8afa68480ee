"""A conversation that an agent begins, by mail."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.conversations.reasons import Reason
from bot.core.errors import CandorError
from bot.core.text import is_address, mailbox_of
from bot.desk import moves, remarks, saved_replies, visitors
from models.base import now
from models.conversations import Conversation, Medium, Remark, State, Turn, TurnStatus
from models.handoffs import HandoffRecord
from models.people import Agent

LONGEST_SUBJECT = 200
NO_MAIL = "Mail is not set up. It needs CANDOR_SMTP_URL, CANDOR_MAIL_FROM and CANDOR_PUBLIC_URL."


def start(
    session: Session, agent: Agent, address: str, subject: str, text: str, *, key: str, can_mail: bool
) -> Conversation:
    """It is the agent's, and waits for the shopper. A form that is sent again, with the same `key`, does no more."""
    if sent := session.scalar(select(Conversation).join(Remark).where(Remark.key == key)):
        return sent
    address, subject = address.strip().lower(), " ".join(transcript.UNSTORABLE.sub("", subject).split())
    if not can_mail:
        raise CandorError(NO_MAIL)
    if not is_address(address):
        raise CandorError("Give one email address, such as ann@example.com.")
    if not 0 < len(subject) <= LONGEST_SUBJECT:
        raise CandorError(f"Give a subject of at most {LONGEST_SUBJECT} characters.")
    saved_replies.require_whole(text)

    conversation_id, _ = transcript.start(session, visitors.digest(session, mailbox_of(address)))
    conversation = transcript.find(session, conversation_id, lock=True)
    if visitors.is_blocked(session, conversation):
        raise CandorError("That address is blocked, so its answer would be set aside. Unblock it first.")
    conversation.medium, conversation.subject, conversation.email = Medium.MAIL, subject, address
    conversation.state, conversation.agent = State.HUMAN, agent
    # A handoff hangs on a turn, though the bot has no part in this one.
    turn = Turn(conversation_id=conversation_id, first_seq=1, last_seq=1, status=TurnStatus.DROPPED)
    handoff = HandoffRecord(conversation_id=conversation_id, turn=turn, reason=Reason.BY_THE_TEAM)
    handoff.agent_id, handoff.taken_at = agent.id, now()
    session.add(handoff)
    session.flush()
    remarks.reply(session, conversation, agent, text, key=key)
    moves.wait_for_the_shopper(session, conversation, agent)
    return conversation
