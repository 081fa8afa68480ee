"""The demo's history: recorded decisions of the real pipeline, replayed with made-up times, agents and opinions."""

import json
import random
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot import demo
from bot.conversations import outcomes
from bot.conversations.reasons import UNANSWERED
from bot.core import intents
from bot.core.settings import LOCAL_MODEL
from bot.desk import tags
from bot.trust import audit
from bot.trust.labels import SAMPLE
from models.approvals import Approval, Kind, Stage
from models.base import now
from models.conversations import Conversation, Decision, Message, Risk, Role, State, Turn, TurnStatus
from models.gaps import Unanswered
from models.handoffs import HandoffRecord
from models.people import Agent
from models.tags import Tagging
from models.trust import AuditDay, Draw, Label, Origin, ScoredDraft, Verdict

Recorded = dict[str, Any]

DAYS, A_DAY = 60, 20
BY_HOUR = (1, 1, 0, 0, 0, 1, 2, 4, 6, 8, 9, 9, 11, 10, 8, 7, 7, 8, 10, 11, 9, 6, 4, 2)
AGENTS = {"Sample agent A": 5, "Sample agent B": 3, "Sample agent C": 2}


def forget_samples(session: Session) -> None:
    samples = select(Conversation.id).where(Conversation.is_sample)
    session.execute(delete(Approval).where(Approval.conversation_id.in_(samples)))
    sampled_days = select(Draw.day_id).join(Turn).where(Turn.conversation_id.in_(samples))
    session.execute(delete(AuditDay).where(AuditDay.id.in_(sampled_days)))
    session.execute(delete(Conversation).where(Conversation.is_sample))


def replay_history(session: Session) -> None:
    """So that it ends today."""
    if session.scalar(
        select(Conversation.id).where(Conversation.is_sample, Conversation.created_at > now() - timedelta(2))
    ):
        return
    forget_samples(session)
    replay = Replay(session)
    stories = [json.loads(line) for line in demo.HISTORY.read_text("utf-8").splitlines()]
    chosen = replay.random.choices(stories, [story["weight"] for story in stories], k=DAYS * A_DAY)
    for number, (story, began) in enumerate(zip(chosen, sorted(replay.moment() for _ in chosen), strict=True)):
        replay.conversation(f"{number:024x}", story, began)
    for rows in replay.rows.values():
        session.add_all(rows)
        session.flush()
    replay.finish()
    replay.audit()


class Replay:
    def __init__(self, session: Session) -> None:
        self.random, self._session = random.Random(0), session
        self.rows: dict[type, list[object]] = {
            kind: [] for kind in (Conversation, Message, Turn, HandoffRecord, Tagging, Approval)
        }
        self._turns: list[tuple[Turn, Recorded]] = []
        known = {agent.name: agent for agent in session.scalars(select(Agent).where(Agent.name.in_(AGENTS)))}
        self._agents = [known.get(name) or Agent(name=name, is_removed=True) for name in AGENTS]
        session.add_all(self._agents)
        session.flush()

    def moment(self) -> datetime:
        (hour,), days = self.random.choices(range(24), BY_HOUR), self.random.randrange(DAYS)
        moment = now().replace(hour=hour, minute=self.random.randrange(60)) - timedelta(days)
        return moment if moment < now() - timedelta(hours=3) else self.moment()

    def conversation(self, name: str, story: Recorded, began: datetime) -> None:
        chat = Conversation(id=name, token_hash="", state=State.CLOSED, last_seq=0, created_at=began, is_sample=True)
        chat.updated_at = began
        turns = [self._turn(chat, each, story["page"]) for each in story["turns"]]
        is_pleased = self._chance(0.93 if story["turns"][0]["is_right"] or not turns[0].signals else 0.3)
        if handed_off := next((turn for turn in turns if turn.decision is Decision.ESCALATE), None):
            is_pleased = self._hand_off(chat, handed_off, story) and self._chance(0.9)
        elif turns[-1].decision in (Decision.ANSWER, Decision.HEDGE) and self._chance(0.35):
            turns[-1].is_helpful, turns[-1].is_reviewed = is_pleased, began < now() - timedelta(days=14)
        if self._chance(0.2):
            chat.rating = self.random.choice((4, 5, 5) if is_pleased else (1, 2, 3))
        outcomes.sum_up(chat, turns, chat.rating)
        self._add(chat)

    def finish(self) -> None:
        """Add what needs a turn's id."""
        for turn, recorded in self._turns:
            shared = {"turn_id": turn.id, "question": recorded["said"], "created_at": turn.created_at}
            if turn.reasons[0] in UNANSWERED:
                is_handed_off = turn.decision is Decision.ESCALATE
                self._session.add(Unanswered(**shared, product=turn.product, is_handed_off=is_handed_off))
            if turn.signals:
                draft = ScoredDraft(**shared, conversation=turn.conversation_id, model=LOCAL_MODEL, pipeline=SAMPLE)
                draft.text, draft.context, draft.sendable = turn.draft or "", [], recorded["sendable"]
                draft.sources, draft.signals, draft.confidence = turn.sources, turn.signals, turn.confidence or 0
                if self._chance(0.3):
                    draft.labels = [Label(origin=Origin.AGENT, is_right=recorded["is_right"])]
                self._session.add(draft)

    def audit(self) -> None:
        """The draws are real ones. Yesterday's are left for the demo's manager to mark."""
        self._session.execute(delete(AuditDay))
        first = now().replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(DAYS)
        self._session.add(AuditDay(starts_at=first - timedelta(1), ends_at=first, answers=0))
        audit.draw(self._session)
        is_right = {turn.id: recorded["is_right"] or not turn.signals for turn, recorded in self._turns}
        for day in self._session.scalars(select(AuditDay).order_by(AuditDay.starts_at)).all()[:-1]:
            for draw in (each for each in day.draws if each.turn_id in is_right):
                draw.verdict, draw.is_announced = Verdict.RIGHT if is_right[draw.turn_id] else Verdict.MISSED, True

    def _turn(self, chat: Conversation, recorded: Recorded, page: str | None) -> Turn:
        asked = self._say(chat, Role.SHOPPER, recorded["said"], 20 * bool(chat.last_seq), product=page)
        turn = Turn(**recorded["turn"], conversation_id=chat.id, first_seq=asked, last_seq=asked, model=LOCAL_MODEL)
        turn.decision, turn.risk = Decision(recorded["turn"]["decision"]), Risk(recorded["turn"]["risk"])
        turn.status, turn.created_at = TurnStatus.DONE, chat.updated_at
        turn.reply_seq = self._say(chat, Role.BOT, recorded["text"], 1)
        self._turns.append((turn, recorded))
        self._add(turn)
        return turn

    def _hand_off(self, chat: Conversation, turn: Turn, story: Recorded) -> bool:
        """Whether the reply was quick."""
        (agent,), wait = self.random.choices(self._agents, list(AGENTS.values())), self.random.lognormvariate(5.6, 0.9)
        handoff = HandoffRecord(conversation_id=chat.id, turn=turn, reason=turn.reasons[0], seq=turn.reply_seq)
        handoff.agent_id, handoff.created_at = agent.id, turn.created_at
        self._say(chat, Role.AGENT, story["reply"] or "Let me check that, and email you.", wait, agent_id=agent.id)
        handoff.taken_at = handoff.replied_at = chat.updated_at
        handoff.ended_at = chat.updated_at + timedelta(seconds=self.random.lognormvariate(6, 0.7))
        self._add(handoff)
        self._add(Tagging(conversation_id=chat.id, name=tags.name_of(intents.label(turn.intent or intents.UNKNOWN))))
        if request := story["request"]:
            stage, amount = Stage.DONE if self._chance(0.85) else Stage.DENIED, Decimal(request["amount"])
            approval = Approval(**request | {"kind": Kind(request["kind"]), "amount": amount}, stage=stage, checks=[])
            approval.key, approval.conversation_id = chat.id, chat.id
            approval.refunded, approval.refundable = Decimal(0), amount
            approval.created_at, approval.ended_at = turn.created_at, chat.updated_at
            self._add(approval)
        return wait < timedelta(minutes=15).total_seconds()

    def _say(self, chat: Conversation, role: Role, text: str, seconds: float, **columns: object) -> int:
        chat.last_seq, chat.updated_at = chat.last_seq + 1, chat.updated_at + timedelta(seconds=seconds)
        place = {"conversation_id": chat.id, "seq": chat.last_seq, "created_at": chat.updated_at}
        self._add(Message(role=role, text=text, **place, **columns))
        return chat.last_seq

    def _add(self, row: object) -> None:
        self.rows[type(row)].append(row)

    def _chance(self, share: float) -> bool:
        return self.random.random() < share
