"""The draws, the claim and the calibration, with no model involved."""

import random
from datetime import timedelta
from itertools import count

import pytest
from sqlalchemy import select

from bot.core.errors import CandorError
from bot.core.profile import change_profile
from bot.privacy import shoppers_data
from bot.reports import claims
from bot.trust import audit, calibration, labels, verdicts
from bot.trust.pipelines import Pipeline
from models.base import now
from models.conversations import Conversation, Decision, Message, Role, Turn, TurnStatus
from models.handoffs import Job, JobKind
from models.people import Agent
from models.trust import AuditDay, Origin, ScoredDraft, Verdict

pytestmark = pytest.mark.quick
PIPELINE = Pipeline("candor/reader", "today")
_ids = count()


class AuditedShop:
    def __init__(self, db):
        self.db, self.today = db, now().replace(hour=0, minute=0, second=0, microsecond=0)
        with db.write() as session:
            session.add(Agent(id=1, name="Manager"))
            session.add(AuditDay(starts_at=self.today - timedelta(51), ends_at=self.today - timedelta(50), answers=0))

    def sent(self, number, days_ago=2, *, visitor=None, decision=Decision.ANSWER, signals=None, **extras):
        at, turns = self.today - timedelta(days_ago, hours=-12), []
        with self.db.write() as session:
            for name in [f"{next(_ids):x}" for _ in range(number)]:
                session.add(Conversation(id=name, token_hash="", visitor=visitor, last_seq=2))
                session.flush()
                session.add(Message(conversation_id=name, seq=2, role=Role.BOT, text="A", extras=extras))
                places = {"first_seq": 1, "last_seq": 1, "reply_seq": 2, "status": TurnStatus.DONE}
                turns.append(
                    Turn(conversation_id=name, decision=decision, model=PIPELINE.model, created_at=at, **places)
                )
            session.add_all(turns)
            session.flush()
            blank = {"question": "Q", "context": [], "text": "A", "sources": [], "sendable": True, "pipeline": "today"}
            for turn in turns if signals else ():
                own = {"turn_id": turn.id, "conversation": turn.conversation_id, "model": turn.model}
                session.add(ScoredDraft(**blank, **own, signals=signals))
        return [turn.id for turn in turns]

    def draw(self):
        with self.db.write() as session:
            audit.draw(session)
            return [each.turn_id for each in audit.to_label(session)]

    def label(self, turns, verdict=Verdict.RIGHT):
        with self.db.write() as session:
            for turn in turns:
                verdicts.on_a_draw(session, turn, session.get(Agent, 1), verdict)

    def claim(self):
        with self.db.read() as session:
            return audit.claim(session)

    def rule(self, pipeline=PIPELINE):
        calibration.recalibrate(self.db, PIPELINE)
        with self.db.read() as session:
            return calibration.rule_in_force(session, pipeline)


@pytest.fixture
def shop(db):
    return AuditedShop(db)


def test_five_of_a_finished_days_sent_answers_are_drawn_once(any_db):
    shop = AuditedShop(any_db)
    sent = shop.sent(12)
    shop.sent(9, days_ago=0)
    shop.sent(9, unsent="mail is drafted for an agent")
    shop.sent(9, decision=Decision.HEDGE)
    drawn = shop.draw()
    assert (len(drawn), set(drawn) <= set(sent), shop.draw()) == (5, True, drawn)
    shop.label(drawn)
    assert (shop.claim().answers, shop.claim().labels, shop.claim().is_within_budget) == (12, 5, False)


def test_a_visitor_who_repeats_a_question_counts_three_times(shop):
    theirs, others = shop.sent(139, visitor="one"), shop.sent(2)
    assert shop.draw() == [*theirs[:3], *others]


def test_three_weeks_of_right_answers_prove_the_budget_whatever_changes_afterwards(shop):
    for day in range(2, 22):
        shop.sent(20, day)
    shop.label(shop.draw())
    claim = shop.claim()
    with shop.db.write() as session:
        change_profile(session, tone="brisk", time_zone="Asia/Tokyo")
    assert (claim.is_within_budget, shop.draw(), shop.claim()) == (True, [], claim)
    assert "Of the 400 answers sent in the" in claims.in_words(claim)
    assert "at most 3.6% were wrong" in claims.in_words(claim)


def test_skipping_or_erasing_a_draw_is_no_better_than_marking_it_wrong(shop):
    for day in (2, 3):
        shop.sent(200, day)
    skipped, erased, *rest = shop.draw()
    shop.label(rest)
    with shop.db.write() as session:
        shoppers_data.erase(session, session.get(Conversation, session.get(Turn, erased).conversation_id))
    before = shop.claim()
    shop.label([skipped], Verdict.WRONG)
    assert (before.skipped, shop.claim().at_most, shop.draw()) == (2, before.at_most, [])
    with pytest.raises(CandorError, match="erased"):
        shop.label([erased])


def test_a_day_that_nobody_has_begun_is_left_out_until_a_later_one_is(shop):
    days = [set(shop.sent(10, day)) for day in (4, 3, 2)]
    drawn = set(shop.draw())
    shop.label(days[0] & drawn)
    assert (shop.claim().answers, shop.claim().skipped) == (10, 0)
    shop.label(days[2] & drawn)
    assert (shop.claim().answers, shop.claim().skipped) == (30, 5)


def test_a_broken_budget_tightens_this_bot_once_and_says_so(shop):
    shop.sent(10)
    usual, drawn = shop.rule().threshold, shop.draw()
    shop.label(drawn[:1], Verdict.MISSED)
    assert shop.rule().threshold == usual
    shop.label(drawn[:4], Verdict.MISSED)
    tightened = shop.rule().threshold
    assert (tightened > usual, shop.rule().threshold, shop.rule(Pipeline("x/y", "other")).threshold) == (
        True,
        tightened,
        usual,
    )
    with shop.db.write() as session:
        (job,) = session.scalars(select(Job).filter_by(kind=JobKind.ANNOUNCE))
        calibration.loosen(session, PIPELINE)
    assert ("4 of 4 labelled answers were wrong" in job.payload["text"], shop.rule().threshold) == (True, usual)


@pytest.mark.parametrize(
    ("origin", "decision", "is_learned"),
    [
        (Origin.AUDIT, Decision.ANSWER, True),
        (Origin.AGENT, Decision.ESCALATE, True),
        (Origin.AGENT, Decision.ANSWER, False),
        (Origin.THUMB, Decision.ANSWER, False),
    ],
)
def test_fair_labels_teach_which_signal_matters_and_lower_no_threshold(shop, origin, decision, is_learned):
    usual, chance = shop.rule().threshold, random.Random(0)
    for stated in (1.0, 0.5):
        shop.sent(80, decision=decision, signals={"estimate": 0.85, "stated": stated})
    with shop.db.write() as session:
        for draft in session.scalars(select(ScoredDraft)).all():
            labels.record(
                session, draft, origin, is_right=chance.random() < {1: 0.97, 0.5: 0.4}[draft.signals["stated"]]
            )
    rule = shop.rule()
    high, medium = (rule.confidence({"estimate": 0.85, "stated": each}) for each in (1, 0.5))
    assert (high - medium > 0.2, rule.threshold) == (is_learned, usual)
