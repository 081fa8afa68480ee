"""Lists of conversations, for the inbox and the dashboard."""

from dataclasses import dataclass

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session, aliased, joinedload

from bot.handoff.reasons import in_words
from models.conversations import Conversation, Message, State, Turn
from models.handoffs import Handoff, Outbox, OutboxStatus
from models.trust import ScoredDraft

Row = Select[Conversation, str, Handoff]


@dataclass(frozen=True)
class Summary:
    conversation: Conversation
    question: str
    """What the latest handoff was about or, with none, the shopper's first message."""
    handoff: Handoff | None

    @property
    def why(self) -> str:
        return in_words(self.handoff.reason, self.handoff.turn.intent) if self.handoff else ""


def queue(session: Session) -> list[Summary]:
    """Conversations that are with people, longest wait first."""
    query = _summaries().where(Conversation.state.in_([State.WAITING, State.HUMAN]))
    return [Summary(*row) for row in session.execute(query.order_by(Handoff.created_at))]


def recent(session: Session, count: int, skip: int = 0) -> list[Summary]:
    query = _summaries().order_by(Conversation.updated_at.desc())
    return [Summary(*row) for row in session.execute(query.limit(count).offset(skip))]


def turns_by_reply(session: Session, conversation_id: str) -> dict[int | None, Turn]:
    return {
        turn.reply_seq: turn for turn in session.scalars(select(Turn).where(Turn.conversation_id == conversation_id))
    }


def delivery_trouble(session: Session) -> str | None:
    """Why the latest errand to Slack did not get through, if it did not."""
    tried = select(Outbox).where(Outbox.attempts > 0, Outbox.conversation_id.is_not(None)).order_by(Outbox.id.desc())
    latest = session.scalars(tried.limit(1)).first()
    return latest.error if latest and latest.status is not OutboxStatus.DONE else None


def _summaries() -> Row:
    any_handoff = aliased(Handoff)
    latest = (
        select(func.max(any_handoff.id)).where(any_handoff.conversation_id == Conversation.id).correlate(Conversation)
    )
    return (
        select(Conversation, Message.text, Handoff)
        .select_from(Conversation)
        .outerjoin(Handoff, Handoff.id == latest.scalar_subquery())
        .outerjoin(Turn, Turn.id == Handoff.turn_id)
        .join(Message, (Message.conversation_id == Conversation.id) & (Message.seq == func.coalesce(Turn.first_seq, 1)))
        .options(joinedload(Conversation.agent))
    )


def scored_drafts(session: Session, conversation_id: str) -> list[ScoredDraft]:
    own = select(ScoredDraft).join(Turn).where(Turn.conversation_id == conversation_id)
    return list(session.scalars(own.order_by(ScoredDraft.id)))
