"""What shoppers say of an answer, and of a whole conversation. A second opinion replaces the first."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations import outcomes
from bot.core.errors import CandorError
from bot.trust import labels
from models.conversations import Conversation, Decision, Message, Turn
from models.trust import Origin, ScoredDraft


def thumb(session: Session, conversation: Conversation, seq: int, *, helpful: bool) -> None:
    turn = session.scalar(select(Turn).filter_by(conversation_id=conversation.id, reply_seq=seq))
    if not turn or turn.decision not in (Decision.ANSWER, Decision.HEDGE):
        raise CandorError("That message is not one of the bot's answers.")
    turn.is_helpful = helpful
    message = session.get_one(Message, (conversation.id, seq))
    message.extras = message.extras | {"helpful": helpful}
    drafts = session.scalars(select(ScoredDraft).filter_by(turn_id=turn.id)).all()
    if len(drafts) == 1:  # Of several answers in one reply, a thumb does not say which it means.
        labels.record(session, drafts[0], Origin.THUMB, is_right=helpful)
    outcomes.update(session, conversation)


def rate(session: Session, conversation: Conversation, score: int) -> None:
    if not conversation.last_seq:
        raise CandorError("There is nothing to rate yet.")
    conversation.rating = score
    outcomes.update(session, conversation, score)
