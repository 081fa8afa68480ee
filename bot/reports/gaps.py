"""The answers that would save the team most work."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Integer, cast, func, select
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.core.text import terms
from bot.reports.periods import Period
from bot.teaching import personal, proposed_answers
from models.conversations import Conversation, Message, Role, Turn
from models.gaps import Gap, Unanswered

EXAMPLES = 12
MOST_SHOWN = SEVERAL = 3


@dataclass(frozen=True)
class Ranked:
    id: int
    product: str | None
    handoffs: int
    asked: int
    questions: list[str]
    """The commonest of its latest wordings first."""


@dataclass(frozen=True)
class Replies:
    texts: list[str]
    question: str
    answer: str
    """The two together are a saved answer to propose, without personal details."""


def is_open(period: Period) -> ColumnElement[bool]:
    return period.holds(Unanswered.created_at) & (Gap.closed_at.is_(None) | (Unanswered.created_at > Gap.closed_at))


def ranked(session: Session, period: Period, count: int, *among: ColumnElement[bool]) -> list[Ranked]:
    handoffs = func.sum(cast(Unanswered.is_handed_off, Integer))
    query = select(Gap.id, Gap.product, handoffs, func.count()).join(Unanswered).where(is_open(period), *among)
    rows = session.execute(query.group_by(Gap.id).order_by(handoffs.desc(), func.count().desc(), Gap.id).limit(count))
    return [Ranked(*row, wordings(session, row[0], period)) for row in rows.all()]


def worth_advising(session: Session, period: Period, count: int) -> list[Ranked]:
    """One shopper's odd question is no advice for the shop."""
    shoppers = func.count(func.coalesce(Conversation.visitor, Conversation.id).distinct())
    met = select(Gap.id).join(Unanswered).join(Turn).join(Conversation).where(is_open(period)).group_by(Gap.id)
    return ranked(session, period, count, Gap.id.in_(met.having(shoppers >= SEVERAL).correlate(None)))


def replies(session: Session, gaps: list[Ranked], period: Period) -> dict[int, Replies]:
    published = proposed_answers.published_text(session)
    return {gap.id: _replies(session, gap, period, published) for gap in gaps}


def _latest(gap_id: int, period: Period) -> ColumnElement[bool]:
    own = select(Unanswered.turn_id).join(Gap).where(Gap.id == gap_id, is_open(period))
    return Unanswered.turn_id.in_(own.order_by(Unanswered.created_at.desc()).limit(EXAMPLES).correlate(None))


def wordings(session: Session, gap_id: int, period: Period) -> list[str]:
    asked = Counter(session.scalars(select(Unanswered.question).where(_latest(gap_id, period))))
    return sorted(asked, key=lambda text: (-asked[text], len(text), text))[:MOST_SHOWN]


def _replies(session: Session, gap: Ranked, period: Period, published: str) -> Replies:
    turns = select(Turn.conversation_id, Turn.last_seq).join(Unanswered).where(_latest(gap.id, period))
    asked_at = dict(session.execute(turns).all())
    said = session.scalars(select(Message).where(Message.conversation_id.in_(asked_at)).order_by(Message.seq)).all()
    texts: Counter[str] = Counter()
    for conversation_id, seq in asked_at.items():
        own = transcript.standing(message for message in said if message.conversation_id == conversation_id)
        written = [m.text for n, m in own.items() if n > seq and m.role is Role.AGENT and not m.attachment]
        if written:  # The first is often a greeting.
            texts[max(written[:3], key=lambda text: len(terms(text)))] += 1
    names, best = proposed_answers.names_in(said, published), [text for text, _ in texts.most_common(MOST_SHOWN)]
    question, answer = (personal.strip(text, names, published) for text in (gap.questions[0], next(iter(best), "")))
    return Replies(best, question, answer)
