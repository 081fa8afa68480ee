"""How a conversation has gone so far. It has exactly one outcome, worked out again whenever it could have changed."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations.reasons import Reason
from models.conversations import Conversation, Decision, Outcome, Turn, TurnStatus

WORDS = {
    Outcome.CONFIRMED: "Resolved and confirmed",
    Outcome.ANSWERED: "Answered, and left",
    Outcome.HANDED_OFF: "Handed off",
    Outcome.ABANDONED: "Abandoned",
}
FINISHED = (Outcome.CONFIRMED, Outcome.ANSWERED)
"""By the bot, without a person."""
PLEASED, DISPLEASED = (4, 5), (1, 2)


def update(session: Session, conversation: Conversation, rating: int | None = None) -> None:
    """A rating counts when it is given, and says nothing of what is asked afterwards."""
    done = select(Turn).filter_by(conversation_id=conversation.id, status=TurnStatus.DONE).order_by(Turn.id)
    if conversation.outcome is not Outcome.HANDED_OFF and (turns := session.scalars(done).all()):
        sum_up(conversation, turns, rating)


def sum_up(conversation: Conversation, turns: Sequence[Turn], rating: int | None) -> None:
    asked = [turn for turn in turns if Reason.SMALL_TALK not in turn.reasons]
    handed_off = next((turn for turn in turns if turn.decision is Decision.ESCALATE), None)
    about = handed_off or (asked or turns)[0]
    conversation.intent, conversation.risk = about.intent, about.risk
    conversation.product = next((turn.product for turn in turns if turn.product), None)
    if handed_off:
        conversation.outcome, conversation.reason = Outcome.HANDED_OFF, handed_off.reasons[0]
    elif asked:
        conversation.outcome = _after(asked[-1], turns[turns.index(asked[-1]) + 1 :], rating)
    else:
        conversation.outcome = Outcome.ABANDONED


def _after(last_question: Turn, later: Sequence[Turn], rating: int | None) -> Outcome:
    if last_question.is_helpful is False or rating in DISPLEASED:
        return Outcome.ABANDONED
    is_pleased = last_question.is_helpful or rating in PLEASED or any(Reason.THANKED in turn.reasons for turn in later)
    if is_pleased and last_question.decision in (Decision.ANSWER, Decision.HEDGE):
        return Outcome.CONFIRMED
    return Outcome.ANSWERED if last_question.decision is Decision.ANSWER else Outcome.ABANDONED
