"""Every figure equals the list that it links to, whatever has happened."""

from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.conversations import outcomes
from bot.core.profile import load_profile
from bot.reports import conversations, gaps, trust
from bot.reports.finding import Filters, matching, tally
from bot.reports.overview import overview
from bot.reports.team import team
from models.approvals import Approval, Stage
from models.conversations import Conversation, Decision, Message, Risk, Turn
from models.gaps import Gap, Unanswered
from models.handoffs import HandoffRecord
from models.people import Agent
from models.settings import Setting
from models.trust import Label, Origin, ScoredDraft
from tests.reports.test_figures import PERIOD

one_of = st.sampled_from
TURN = st.fixed_dictionaries(
    {
        "hours": st.integers(0, 40),
        "reason": one_of(["confident", "confident", "no_answer", "high_risk", "high_risk", "turn_failed"]),
        "intent": one_of([None, "refund", "shipping", "b2b_trade", "gone"]),
        "risk": one_of([None, *Risk]),
        "agent": one_of([None, 1, 2]),
        "minutes": one_of([None, 1, 60]),
        "labels": st.dictionaries(one_of(Origin), st.booleans()),
        "stage": one_of([None, Stage.DONE, *Stage]),
        "currency": one_of(["EUR", "JPY"]),
    }
)
CHAT = st.tuples(st.integers(-30, 90), one_of([None, 1, 5]), st.lists(TURN, min_size=1, max_size=3))


def store(session, *rows):
    for row in rows:
        session.add(row)
        session.flush()
    return rows[-1]


def happen(session, name, hours, rating, drawn):
    at = PERIOD.start + timedelta(hours=hours)
    chat, turns = store(session, Conversation(id=name, token_hash="", created_at=at, rating=rating)), []
    for seq, each in enumerate(drawn, 1):
        own = {"conversation_id": name, "created_at": at}
        decision = Decision.ANSWER if each["reason"] == "confident" else Decision.ESCALATE
        traits = {"decision": decision, "reasons": [each["reason"]], "intent": each["intent"], "risk": each["risk"]}
        store(session, Message(**own, seq=seq, role="shopper", text=f"Question {seq}"))
        turns.append(store(session, Turn(**own, **traits, first_seq=seq, last_seq=seq, status="done")))
        (answer if decision is Decision.ANSWER else hand_off)(session, turns[-1], each, own)
        at += timedelta(hours=each["hours"])
    outcomes.sum_up(chat, turns, rating)


def answer(session, turn, each, own):
    blank = {"pipeline": "", "question": "", "context": [], "text": "A", "sources": [], "signals": {}, "model": "m"}
    draft = ScoredDraft(**blank, turn_id=turn.id, conversation="", sendable=True, created_at=own["created_at"])
    store(session, draft)
    session.add_all(Label(draft_id=draft.id, origin=name, is_right=right) for name, right in each["labels"].items())


def hand_off(session, turn, each, own):
    replied = each["minutes"] and own["created_at"] + timedelta(minutes=each["minutes"])
    times = {"replied_at": replied, "ended_at": own["created_at"] + timedelta(hours=2)}
    store(session, HandoffRecord(**own, **times, turn_id=turn.id, reason=each["reason"], agent_id=each["agent"]))
    if each["reason"] == "no_answer":
        store(
            session,
            Unanswered(turn_id=turn.id, gap_id=1, question="Q", is_handed_off=True, created_at=own["created_at"]),
        )
    if each["stage"]:
        blank = {
            "kind": "refund",
            "action": "",
            "items": [],
            "reason": "",
            "checks": [],
            "refunded": 0,
            "refundable": 0,
        }
        paid = {"amount": Decimal(turn.id), "currency": each["currency"], "ended_at": times["ended_at"]}
        store(session, Approval(**own, **blank, **paid, key=str(turn.id), stage=each["stage"]))


def linked(session):
    """Each figure, with the filters of its link."""
    found, crew = overview(session, PERIOD), team(session, PERIOD, load_profile(session))
    yield found.conversations, {}
    yield from ((count, {"outcome": name}) for name, count in found.outcomes.items())
    yield from ((count, {"reason": name}) for name, count in found.reasons.items())
    yield from ((count, {"rating": name}) for name, count in found.ratings.items())
    for by, rates in {"intent": found.by_intent, "risk": found.by_risk}.items():
        yield from ((each.conversations, {by: name}) for name, each in rates.items())
        yield from ((each.handed_off, {by: name, "outcome": "handed_off"}) for name, each in rates.items())
    yield crew.handoffs, {"handoff": "any"}
    yield crew.missed_deadlines, {"handoff": "late"}
    yield from ((load.handoffs, {"agent": load.agent_id}) for load in crew.agents)
    yield from ((getattr(crew.requests, name), {"request": name}) for name in ("asked", "approved", "denied", "open"))
    yield from ((paid, {"request": "refunded", "currency": name}) for name, paid in crew.requests.refunded.items())
    yield from ((gap.asked, {"gap": gap.id}) for gap in gaps.ranked(session, PERIOD, 5))
    yield trust.reviewed(session, PERIOD, 0.05).wrong, {"review": "wrong"}


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(CHAT, min_size=4, max_size=12))
def test_every_figure_equals_its_list(any_db, chats):
    with any_db.read() as session:  # Nothing is committed.
        own = Setting(name="deleted intents", value={"b2b_trade": "B2B & Trade"})
        store(session, own, Agent(id=1, name="One"), Agent(id=2, name="Two"), Gap(id=1, vector=b""))
        for number, chat in enumerate(chats):
            happen(session, f"c{number}", *chat)
        profile = load_profile(session)
        for figure, chosen in linked(session):
            filters = Filters(**chosen)
            rows = conversations.as_counted(session, session.scalars(matching(session, PERIOD, profile, filters)).all())
            stated = tally(session, PERIOD, profile, filters)
            listed = sum(stated.times[row.conversation.id] if stated.noun else 1 for row in rows)
            assert (stated.refunded or listed, stated.conversations) == (figure, len(rows)), chosen
            assert {row.why for row in rows if filters.reason} <= {filters.reason}


@pytest.mark.parametrize(("handed_off", "rest", "share"), [(15, (3, 5, 5), 54), (1, (7, 0, 0), 13)])
def test_a_share_is_rounded_to_the_nearest_percent(db, handed_off, rest, share):
    counts = zip(("handed_off", "confirmed", "answered", "abandoned"), (handed_off, *rest), strict=True)
    ended = [outcome for outcome, count in counts for _ in range(count)]
    with db.write() as session:
        session.add_all(
            Conversation(id=str(n), token_hash="", created_at=PERIOD.start, outcome=o) for n, o in enumerate(ended)
        )
        assert overview(session, PERIOD).shares["handed_off"] == share
