"""A case whose shopper has stopped half-way goes to the team as it is, so that no enquiry is lost."""

from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.conversations.reasons import Reason
from bot.desk import states
from bot.locales import forms
from models.conversations import Conversation, Outcome, Role, State, Turn


def hand_over(session: Session, conversation: Conversation) -> None:
    turn = session.get(Turn, conversation.case_turn_id or 0)
    conversation.case_due_at = conversation.case_turn_id = None
    if not turn or conversation.state is not State.BOT:
        return
    transcript.append(session, conversation, Role.SYSTEM, forms.PASSED_ON_UNFINISHED)
    states.hand_off(session, conversation, turn, Reason.CASE_UNFINISHED, owes_a_reply=True)
    if conversation.outcome is not Outcome.HANDED_OFF:
        conversation.outcome, conversation.reason = Outcome.HANDED_OFF, Reason.CASE_UNFINISHED
        conversation.intent, conversation.risk = turn.intent, turn.risk
