"""The conversations behind a figure."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Select, func, select
from sqlalchemy.orm import Session

from bot.core import intents
from bot.core.profile import Profile
from bot.handoff.reasons import WORDS, Reason
from bot.reports import gaps
from bot.reports.periods import Period
from bot.reports.team import Handoffs
from models.approvals import ENDED, Approval, Stage
from models.conversations import Conversation, Decision, Message, Outcome, Risk, Turn
from models.gaps import Gap, Unanswered
from models.handoffs import Handoff
from models.trust import Label, Origin, ScoredDraft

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
    risk: Risk | None = None
    rating: int | None = Field(None, ge=1, le=5)
    agent: int | None = Field(None, ge=1, lt=2**31)
    gap: int | None = Field(None, ge=1, lt=2**31)
    handoff: Literal["any", "late"] | None = None
    request: Literal["asked", "approved", "denied", "open", "refunded"] | None = None
    review: Literal["wrong"] | None = None


def matching(session: Session, period: Period, profile: Profile, filters: Filters) -> Select[str]:
    """Their ids, newest first. A figure about what happened in the period may lead to one that began before it."""
    events: list[ColumnElement[bool]] = [Conversation.id.in_(ids) for ids in _events(session, period, profile, filters)]
    columns = {name: value for name in ("outcome", "intent", "risk", "rating") if (value := getattr(filters, name))}
    query = select(Conversation.id).filter_by(**columns)
    if not filters.q.strip():  # A search also finds one that was blocked before the bot had replied.
        query = query.where(Conversation.outcome.is_not(None))
    query = query.where(*events or [period.holds(Conversation.created_at)], *_reason(filters.reason))
    return query.order_by(Conversation.created_at.desc(), Conversation.id)


def _reason(words: str) -> list[ColumnElement[bool]]:
    if not words:
        return []
    plain = [reason for reason, said in WORDS.items() if said == words]
    risky = [intent.name for intent in intents.built_in() if intent.label == words] + [words.lower().replace(" ", "_")]
    return [
        Conversation.reason.in_(plain) | ((Conversation.reason == Reason.HIGH_RISK) & Conversation.intent.in_(risky))
    ]


def _events(session: Session, period: Period, profile: Profile, filters: Filters) -> Iterator[Select[str]]:
    handed_off = select(Handoff.conversation_id).where(period.holds(Handoff.created_at))
    if text := filters.q.strip():
        yield _mentions(text, period)
    if filters.agent:
        yield handed_off.where(Handoff.agent_id == filters.agent)
    if filters.handoff == "late":
        each = Handoffs(session, period, profile)
        handed_off = handed_off.where(Handoff.id.in_(sorted(map(int, each.id[each.is_late]))[-MOST_LATE:]))
    if filters.handoff:
        yield handed_off
    if filters.gap:
        yield select(Turn.conversation_id).join(Unanswered).join(Gap).where(Gap.id == filters.gap, gaps.is_open(period))
    if filters.request == "refunded":
        paid = (Approval.stage == Stage.DONE, Approval.amount.is_not(None), period.holds(Approval.ended_at))
        yield select(Approval.conversation_id).where(*paid)
    elif filters.request:
        asked = (Approval.stage.in_(REQUESTS[filters.request]), period.holds(Approval.created_at))
        yield select(Approval.conversation_id).where(*asked)
    if filters.review:
        wrong = (~Label.is_right, Label.origin != Origin.THUMB, Turn.decision == Decision.ANSWER)
        yield (
            select(Turn.conversation_id)
            .join(ScoredDraft)
            .join(Label)
            .where(*wrong, period.holds(ScoredDraft.created_at))
        )


def _mentions(text: str, period: Period) -> Select[str]:
    """In a message, or as the shopper's email or the conversation's id."""
    said = (period.holds(Message.created_at), Message.text.icontains(text, autoescape=True))
    is_theirs = (func.lower(Conversation.email) == text.lower()) | (Conversation.id == text)
    known = select(Conversation.id).where(period.holds(Conversation.created_at), is_theirs).correlate(None)
    return select(select(Message.conversation_id).where(*said).union_all(known).subquery().c[0])
