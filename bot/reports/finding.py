"""The conversations behind a figure."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Select, func, select
from sqlalchemy.orm import Session

from bot.conversations.outcomes import FINISHED
from bot.conversations.reasons import BY_INTENT, WORDS, Reason, in_words
from bot.core import intents
from bot.core.profile import Profile
from bot.reports import gaps, trust
from bot.reports.periods import Period
from bot.reports.team import Handoffs, made_in
from models.approvals import ENDED, Approval, Stage
from models.conversations import Conversation, Message, Outcome, Risk, Turn
from models.gaps import Gap, Unanswered
from models.handoffs import HandoffRecord
from models.tags import Tagging
from models.trust import ScoredDraft

REQUESTS = {
    "asked": set(Stage),
    "approved": set(Stage) - {Stage.PENDING, Stage.DENIED, Stage.WITHDRAWN},
    "denied": {Stage.DENIED},
    "open": set(Stage) - set(ENDED),
}
MOST_LATE = 10_000


class Filters(BaseModel):
    q: str = Field("", max_length=200)
    outcome: Outcome | None = None
    reason: str = Field("", max_length=200, description="In words, as the overview lists it.")
    intent: str = Field("", max_length=200)
    finished: bool = False
    topic: str = Field("", max_length=200)
    tag: str = Field("", max_length=200)
    product: str = Field("", max_length=255)
    risk: Risk | None = None
    rating: int | None = Field(None, ge=1, le=5)
    agent: int | None = Field(None, ge=1, lt=2**31)
    gap: int | None = Field(None, ge=1, lt=2**31)
    handoff: Literal["any", "late"] | None = None
    request: Literal["asked", "approved", "denied", "open", "refunded"] | None = None
    currency: str = Field("", max_length=3, description="Of the refunds.")
    review: Literal["wrong"] | None = None


@dataclass(frozen=True)
class Count:
    conversations: int
    noun: str
    """What the figure counted, where a conversation can have several: "handoff". Otherwise empty."""
    times: Counter[str]
    """How many of those each conversation has."""
    refunded: Decimal | None


def matching(session: Session, period: Period, profile: Profile, filters: Filters) -> Select[str]:
    """Their ids, newest first. A figure about what happened in the period may lead to one that began before it."""
    among = [events for _, events in _events(session, period, profile, filters)]
    if text := filters.q.strip():  # A search also finds one that was blocked before the bot had replied.
        among.append(_mentions(text, period))
    began = [period.holds(Conversation.created_at), Conversation.outcome.is_not(None)]
    query = select(Conversation.id).where(*[Conversation.id.in_(ids) for ids in among] or began)
    query = query.filter_by(
        **filters.model_dump(include={"outcome", "risk", "rating", "topic", "product"}, exclude_defaults=True)
    )
    if filters.finished:
        query = query.where(Conversation.outcome.in_(FINISHED))
    if filters.tag:
        query = query.where(Conversation.id.in_(select(Tagging.conversation_id).filter_by(name=filters.tag)))
    if filters.intent:
        query = query.where(func.coalesce(Conversation.intent, intents.UNKNOWN) == filters.intent)
    if filters.reason:
        query = query.where(_handed_off_for(session, filters.reason))
    return query.order_by(Conversation.created_at.desc(), Conversation.id)


def tally(session: Session, period: Period, profile: Profile, filters: Filters) -> Count:
    listed = matching(session, period, profile, filters).order_by(None).correlate(None)
    noun, events = next(_events(session, period, profile, filters), ("", None))
    times = Counter(() if events is None else session.scalars(events.where(events.selected_columns[0].in_(listed))))
    refunded = None
    if filters.request == "refunded" and filters.currency:
        paid = select(Approval.amount).where(*_refunds(period, filters.currency), Approval.conversation_id.in_(listed))
        refunded = sum(filter(None, session.scalars(paid)), Decimal(0))
    return Count(session.scalar(select(func.count()).select_from(listed.subquery())) or 0, noun, times, refunded)


def _handed_off_for(session: Session, words: str) -> ColumnElement[bool]:
    own_labels = intents.own_labels(session)
    intent = func.coalesce(Conversation.intent, "")
    is_risky = Conversation.reason.in_(BY_INTENT)
    risky = session.scalars(select(intent).where(is_risky).distinct())
    named = [name for name in risky if in_words(Reason.HIGH_RISK, name, own_labels) == words]
    plain = [reason for reason, said in WORDS.items() if said == words and reason not in BY_INTENT]
    return Conversation.reason.in_(plain) | (is_risky & intent.in_(named))


def _events(session: Session, period: Period, profile: Profile, filters: Filters) -> Iterator[tuple[str, Select[str]]]:
    """What each filter counts, and a conversation's id for every one of those."""
    handed_off = select(HandoffRecord.conversation_id).where(*made_in(period))
    if filters.agent:
        handed_off = handed_off.where(HandoffRecord.agent_id == filters.agent)
    if filters.handoff == "late":
        each = Handoffs(session, period, profile)
        handed_off = handed_off.where(HandoffRecord.id.in_(sorted(map(int, each.id[each.is_late]))[-MOST_LATE:]))
    if filters.handoff or filters.agent:
        yield "handoff", handed_off
    if filters.gap:
        asked = select(Turn.conversation_id).join(Unanswered).join(Gap)
        yield "question", asked.where(Gap.id == filters.gap, gaps.is_open(period))
    if filters.request == "refunded":
        yield "refund", select(Approval.conversation_id).where(*_refunds(period, filters.currency))
    elif filters.request:
        filed = (Approval.stage.in_(REQUESTS[filters.request]), period.holds(Approval.created_at))
        yield "request", select(Approval.conversation_id).where(*filed)
    if filters.review:
        wrong = [draft_id for draft_id, is_right in trust.verdicts(session, period).items() if not is_right]
        yield "wrong answer", select(Turn.conversation_id).join(ScoredDraft).where(ScoredDraft.id.in_(wrong))


def _refunds(period: Period, currency: str) -> list[ColumnElement[bool]]:
    paid = [Approval.stage == Stage.DONE, Approval.amount.is_not(None), period.holds(Approval.ended_at)]
    return [*paid, Approval.currency == currency] if currency else paid


def _mentions(text: str, period: Period) -> Select[str]:
    """In a message, or as the shopper's email or the conversation's id."""
    said = (period.holds(Message.created_at), Message.text.icontains(text, autoescape=True))
    is_theirs = (func.lower(Conversation.email) == text.lower()) | (Conversation.id == text)
    known = select(Conversation.id).where(period.holds(Conversation.created_at), is_theirs).correlate(None)
    return select(select(Message.conversation_id).where(*said).union_all(known).subquery().c[0])
