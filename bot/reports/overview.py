"""How the conversations of a period went."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from bot.handoff.reasons import in_words
from models.conversations import Conversation, Decision, State, Turn
from models.handoffs import Handoff


@dataclass(frozen=True)
class Overview:
    conversations: int
    """Those begun in the period in which the shopper wrote something."""
    handed_off: int
    escalation_rate: float | None
    """The share of those conversations that were handed off at least once; None if there were none."""
    waiting: int
    """Waiting for a person now, whenever they began."""
    reasons: dict[str, int]
    """Handoffs by reason, commonest first."""
    decisions: dict[str, int]


def overview(session: Session, since: datetime) -> Overview:
    begun = (Conversation.created_at >= since, Conversation.last_seq > 0)
    count = select(func.count()).select_from(Conversation)
    conversations = session.scalar(count.where(*begun)) or 0
    handed_off = session.scalar(count.where(*begun, exists().where(Handoff.conversation_id == Conversation.id))) or 0

    reasons: Counter[str] = Counter()
    by_reason = (
        select(Handoff.reason, Turn.intent, func.count())
        .join(Handoff.turn)
        .join(Conversation, Conversation.id == Turn.conversation_id)
    )
    for reason, intent, number in session.execute(by_reason.where(*begun).group_by(Handoff.reason, Turn.intent)):
        reasons[in_words(reason, intent)] += number
    by_decision = select(Turn.decision, func.count()).join(Conversation).where(*begun).group_by(Turn.decision)
    decisions = dict(session.execute(by_decision).all())
    return Overview(
        conversations=conversations,
        handed_off=handed_off,
        escalation_rate=handed_off / conversations if conversations else None,
        waiting=session.scalar(count.where(Conversation.state == State.WAITING)) or 0,
        reasons=dict(sorted(reasons.items(), key=lambda item: (-item[1], item[0]))),
        decisions={decision.value: decisions.get(decision, 0) for decision in Decision},
    )
