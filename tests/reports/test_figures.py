"""A small history in Berlin, where the clocks go back from 03:00 to 02:00 on Sunday, 25 October 2026.

The period is that Saturday to Monday: from 22:00 UTC on the 23rd to 23:00 UTC on the 26th. The shop opens from 09:00 to
17:00 on Saturday and Monday. Every expected figure was worked out by hand from the tables below.
"""

from datetime import UTC, date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from bot.calibration.calibrator import Calibrator, Point
from bot.core.profile import change_profile, load_profile
from bot.reports import gaps, trust
from bot.reports.finding import Filters, matching
from bot.reports.overview import Escalation, decisions, overview
from bot.reports.periods import Period
from bot.reports.team import Load, Requests, Wait, team
from bot.trust.rule import Rule
from models.approvals import Approval
from models.conversations import Conversation, Message, Turn
from models.gaps import Gap, Unanswered
from models.handoffs import HandoffRecord
from models.people import Agent
from models.trust import Label, ScoredDraft

PERIOD = Period(date(2026, 10, 24), date(2026, 10, 26), ZoneInfo("Europe/Berlin"))
MINUTE, HOUR = 60, 3600

CONVERSATIONS = {  # began (day and time in UTC), outcome, reason, intent, risk, rating, cost, confidence
    "a0": ("23 21:59", "handed_off", "no_answer", "product", "low", 1, 9, 0.1),  # Friday 23:59, the period before
    "a1": ("23 22:00", "confirmed", None, "product", "low", 5, 0.01, 0.95),  # Saturday 00:00
    "a2": ("24 08:00", "handed_off", "high_risk", "refund", "high", 4, 0, None),
    "a3": ("24 14:50", "handed_off", "no_answer", "product", "low", None, 0.02, 0.3),
    "a4": ("25 00:30", "handed_off", "no_answer", "shipping", "low", None, 0.03, 0.6),  # Sunday's first 02:30
    "a5": ("25 01:30", "handed_off", "high_risk", "cancel", "high", None, 0, None),  # Its second
    "a6": ("25 22:30", "answered", None, "shipping", "low", 3, 0.01, 0.8),  # Sunday 23:30
    "a7": ("26 22:59", "abandoned", None, "product", "low", None, 0, 0.7),  # Monday 23:59
    "a8": ("26 23:00", "answered", None, "product", "low", 1, 9, 0.9),  # Tuesday
    "a9": ("25 12:00", None, None, None, None, None, 0, None),  # Opened, and nothing said
}
HANDOFFS = {  # agent, first reply, end
    "a0": (1, "24 07:05", "24 07:10"),
    "a2": (1, "24 08:04", "24 08:30"),  # 4 and 30 minutes
    "a3": (1, "26 08:10", "26 09:00"),  # 41 h 20 and 42 h 10 by the clock; 20 and 70 minutes open
    "a4": (2, "26 08:06", None),  # 31 h 36 by the clock; 6 minutes open
    "a5": (None, None, None),
}
REQUESTS = [  # conversation, stage, amount, currency, ended
    ("a0", "done", "5.05", "EUR", "24 07:10"),
    ("a2", "done", "10.10", "EUR", "24 08:04"),
    ("a2", "done", "1200", "JPY", "24 08:05"),
    ("a3", "denied", "7", "EUR", "26 08:10"),
    ("a4", "by_hand", "8", "EUR", None),
    ("a5", "pending", "9", "EUR", None),
]
LABELS = [("a1", "agent", False), ("a1", "round", True), ("a6", "agent", False), ("a7", "thumb", True)]
LABELS += [("a3", "agent", False)]


def at(moment):
    return moment and datetime.strptime(f"2026-10-{moment}", "%Y-%m-%d %H:%M").replace(tzinfo=UTC)


def rows_of(name, began, outcome, reason, intent, risk, rating, cost, confidence):
    number, own = int(name[1]) + 1, {"conversation_id": name, "created_at": at(began)}
    traits = {"outcome": outcome, "reason": reason, "intent": intent, "risk": risk, "rating": rating, "cost": cost}
    yield Conversation(
        id=name, token_hash="", created_at=at(began), state="waiting" if name == "a5" else "bot", **traits
    )
    if not outcome:
        return
    yield Message(**own, seq=1, role="shopper", text=f"100% about {intent}" if name == "a4" else f"100 about {intent}")
    decision = {"handed_off": "escalate", "abandoned": "hedge"}.get(outcome, "answer")
    yield Turn(**own, id=number, first_seq=1, last_seq=1, status="done", decision=decision)
    shared = {"turn_id": number, "created_at": at(began)}
    if name in HANDOFFS:
        agent, replied, ended = HANDOFFS[name]
        yield HandoffRecord(
            **own, turn_id=number, reason=reason, agent_id=agent, replied_at=at(replied), ended_at=at(ended)
        )
    if confidence:
        blank = {"pipeline": "", "question": "", "context": [], "text": "", "sources": [], "signals": {}}
        yield ScoredDraft(
            **shared, **blank, id=number, conversation=name, model="m", confidence=confidence, sendable=True
        )
    if reason == "no_answer" or decision == "hedge":
        yield Unanswered(**shared, gap_id=1 + (intent == "product"), question=intent, is_handed_off=bool(reason))


@pytest.fixture
def session(any_db):
    blank = {"kind": "refund", "action": "", "items": [], "reason": "", "checks": [], "refunded": 0, "refundable": 0}
    rows = [Agent(id=1, name="One"), Agent(id=2, name="Two"), Gap(id=1, vector=b""), Gap(id=2, vector=b"")]
    rows += [row for name, facts in CONVERSATIONS.items() for row in rows_of(name, *facts)]
    rows += [Label(draft_id=int(name[1]) + 1, origin=origin, is_right=is_right) for name, origin, is_right in LABELS]
    for name, stage, amount, currency, ended in REQUESTS:
        times = {"created_at": at(CONVERSATIONS[name][0]), "ended_at": at(ended)}
        rows.append(Approval(**blank, **times, key=amount, conversation_id=name, stage=stage, currency=currency))
        rows[-1].amount = Decimal(amount)
    with any_db.write() as session:
        change_profile(session, time_zone="Europe/Berlin", week=["9-17", "", "", "", "", "9-17", ""])
        for row in rows:
            session.add(row)
            session.flush()
    with any_db.read() as session:
        yield session


def test_the_overview(session):
    found = overview(session, PERIOD)
    assert (found.conversations, found.handed_off, found.escalation_rate, found.waiting) == (7, 4, 4 / 7, 1)
    assert found.outcomes == {"confirmed": 1, "answered": 1, "handed_off": 4, "abandoned": 1}
    assert list(found.shares.values()) == [14, 14, 57, 14]
    assert found.reasons == {"The shop's pages don't say": 2, "Cancellation or order change": 1, "Refund request": 1}
    assert found.by_date == {
        "2026-10-24": Escalation(3, 2, 2 / 3),
        "2026-10-25": Escalation(3, 2, 2 / 3),
        "2026-10-26": Escalation(1, 0, 0),
    }
    assert [days["2026-10-24"] for days in found.handoffs_by_date.values()] == [
        {"Refund request": 1, "The shop's pages don't say": 1},
        {"Refund request": 1, "Product question": 1},
        {"High risk": 1, "Low risk": 1},
    ]
    assert [each.rate for each in found.by_risk.values()] == [2 / 5, None, 1]
    assert {name: each.rate for name, each in found.by_intent.items()} == {
        "product": 1 / 3,
        "shipping": 1 / 2,
        "refund": 1,
        "cancel": 1,
    }
    assert decisions(session, PERIOD) == {"answer": 2, "hedge": 1, "clarify": 0, "decline": 0, "escalate": 4}
    assert (found.ratings, found.mean_rating) == ({1: 0, 2: 0, 3: 1, 4: 1, 5: 1}, 4)
    assert (found.cost, found.cost_per_conversation) == pytest.approx((0.07, 0.01))
    assert overview(session, PERIOD.previous).outcomes["handed_off"] == 1


def test_the_team(session):
    found = team(session, PERIOD, load_profile(session))
    assert (found.handoffs, found.missed_deadlines) == (4, 2)
    assert found.first_reply_open == Wait(3, 6 * MINUTE, 17.2 * MINUTE)
    assert found.first_reply == Wait(3, 31 * HOUR + 36 * MINUTE, 39 * HOUR + 23.2 * MINUTE)
    assert found.close_open == Wait(2, 50 * MINUTE, 66 * MINUTE)
    assert found.close == Wait(2, 21 * HOUR + 20 * MINUTE, 38 * HOUR)
    assert found.agents == [Load(1, "One", 2, Wait(2, 720, 1104)), Load(2, "Two", 1, Wait(1, 360, 360))]
    busy = {(day, hour): n for day, hours in enumerate(found.by_hour) for hour, n in enumerate(hours) if n}
    assert busy == {(5, 10): 1, (5, 16): 1, (6, 2): 2}
    assert found.requests == Requests(5, 3, 1, 2, {"EUR": Decimal("15.15"), "JPY": Decimal(1200)})


def test_trust(session, monkeypatch):
    scores, right = trust.labelled(session, "m")
    assert sorted(zip(scores, right, strict=True)) == [(0.3, False), (0.8, False), (0.95, True)]
    assert trust.reviewed(session, PERIOD, 0.05) == trust.Reviewed(2, 1, False)
    monkeypatch.setattr(trust, "FEWEST_REVIEWED", 2)
    assert [trust.reviewed(session, PERIOD, budget).is_over_budget for budget in (0.49, 0.5)] == [True, False]

    curve = (Point(0.95, 0.2, 0.01), Point(0.8, 0.4, 0.05), Point(0.6, 0.8, 0.2))
    rule = Rule(Calibrator((), curve, ""), 0.8)
    found = {
        each.budget: (each.answers, each.errors, each.extra_handoffs)
        for each in trust.what_if(session, PERIOD, rule, 0.05)
    }
    assert (found[0.01], found[0.05], found[0.2]) == ((1, 0, 1), (2, 0, 0), (4, 1, -2))


def test_gaps(session):
    assert gaps.ranked(session, PERIOD, 5) == [
        gaps.Ranked(2, None, 1, 2, ["product"]),
        gaps.Ranked(1, None, 1, 1, ["shipping"]),
    ]


def test_each_figure_leads_to_its_conversations(session):
    def behind(**filters):
        return " ".join(session.scalars(matching(session, PERIOD, load_profile(session), Filters(**filters))))

    assert behind() == "a7 a6 a5 a4 a3 a2 a1"
    assert (behind(reason="Refund request"), behind(reason="The shop's pages don't say")) == ("a2", "a4 a3")
    assert (behind(outcome="handed_off", intent="product"), behind(risk="high"), behind(rating=3)) == (
        "a3",
        "a5 a2",
        "a6",
    )
    assert (behind(handoff="late"), behind(agent=1), behind(gap=2)) == ("a5 a3", "a3 a2", "a7 a3")
    assert (behind(request="refunded"), behind(request="open")) == ("a2 a0", "a5 a4")
    assert (behind(q="SHIPPING"), behind(q="100%"), behind(q="a2")) == ("a6 a4", "a4", "a2")
