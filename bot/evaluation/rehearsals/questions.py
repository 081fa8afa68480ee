"""The questions that shoppers have asked lately, as they can be asked again."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.conversations.reasons import HELD_BACK, UNANSWERED, Reason
from bot.core.text import words
from bot.evaluation.trials import Asked
from bot.knowledge.questions import Said
from models.conversations import Conversation, Message, Role, Turn, TurnStatus

MOST_TURNS, EARLIER = 2000, 4
OF_A_QUESTION = {
    *UNANSWERED,
    *HELD_BACK,
    *(Reason.CONFIDENT, Reason.RECOMMENDED, Reason.FIXED_REPLY, Reason.PROMISE, Reason.RECALLED),
    *(Reason.OFF_TOPIC, Reason.WHICH_PRODUCT, Reason.HIGH_RISK, Reason.OTHER_LANGUAGE, Reason.MODEL_FAILED),
}
"""A step of a lookup or a request makes no sense without the rest of it."""


@dataclass
class Recent:
    turn_id: int
    message: str
    times: int = 1


def recent(session: Session, most: int) -> list[Recent]:
    """The latest different ones. One that is asked on another product's page, or of another product, differs."""
    first = (Message.conversation_id == Turn.conversation_id) & (Message.seq == Turn.first_seq)
    query = select(Turn.id, Turn.reasons, Turn.product, Message.text, Message.product).join(Message, first)
    query = query.join(Conversation, Conversation.id == Turn.conversation_id)
    query = query.where(Turn.status == TurnStatus.DONE, ~Conversation.is_erased, Conversation.blocked_at.is_(None))
    found: dict[tuple[object, ...], Recent] = {}
    for turn_id, reasons, product, text, page in session.execute(query.order_by(Turn.id.desc()).limit(MOST_TURNS)):
        if OF_A_QUESTION.isdisjoint(reasons):
            continue
        if (key := (product, page, *words(text))) in found:
            found[key].times += 1
        else:
            found[key] = Recent(turn_id, text)
    return list(found.values())[:most]


def asked_in(session: Session, turn: Turn) -> Asked:
    said = transcript.messages(session, turn.conversation_id, after=turn.first_seq - EARLIER - 1, until=turn.last_seq)
    page = next((each.product for each in reversed(said) if each.role is Role.SHOPPER), None)
    earlier = (each for seq, each in transcript.standing(said).items() if seq < turn.first_seq)
    history = tuple(
        Said(each.role is Role.SHOPPER, each.text, page) for each in earlier if each.role is not Role.SYSTEM
    )
    return Asked(transcript.asked_in(session, turn), page, history)
