"""Waiting for the shopper, and snoozing."""

import time
from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from bot.core.errors import CandorError
from bot.core.profile import Profile, load_profile
from bot.desk import moves, parking
from bot.reports.periods import Period
from bot.reports.team import team
from models.conversations import Conversation
from models.people import Agent
from tests.clients import Chat, photo
from tests.standins.loopback import eventually
from tests.triage.lists import in_slack, in_the_inbox, later


@pytest.fixture
def asked(desk):
    chat, thread = desk.take()
    thread.reply("Could you send a photo?", "U1")
    thread.press("wait", "U1")
    eventually(lambda: "Waiting for the shopper" in thread.text())
    return chat, thread


def test_one_that_waits_for_its_shopper_stays_open_and_comes_back_when_they_write(desk, asked):
    chat, thread = asked
    later(desk, days=3)
    assert (chat.read()["state"], in_slack(desk, "mine"), in_slack(desk, "waiting")) == ("human", [], [chat.id])
    assert in_the_inbox(desk.manager, view="waiting") == [chat.id]
    chat.attach("kettle.png", photo())
    eventually(lambda: "<@U1>, the shopper has written." in thread.lines())
    assert (in_slack(desk, "mine"), in_slack(desk, "overdue")) == ([chat.id], [])
    later(desk, minutes=6)
    later(desk, minutes=10)
    assert chat.read()["state"] == "waiting"


def test_thanks_may_be_the_answer_that_it_waits_for_but_end_no_snooze(desk, asked):
    chat, thread = asked
    chat.post("No thanks")
    later(desk, days=2)
    assert (in_slack(desk, "mine"), "Follow up" in thread.text()) == ([chat.id], True)
    thread.press("snooze", "U1")
    desk.slack.submit("U1")
    chat.post("Thanks")
    assert in_slack(desk, "snoozed") == [chat.id]


def test_a_shopper_who_never_answers_goes_back_to_their_agent_and_is_not_closed_on(desk, asked):
    chat, thread = asked
    later(desk, days=7, minutes=1)
    assert "<@U1>, the shopper has not answered in 7 days." in thread.lines()
    later(desk, days=3)
    assert (chat.read()["state"], "Follow up" in thread.text(), in_slack(desk, "mine")) == ("human", True, [chat.id])


def test_nobody_waits_for_a_shopper_who_is_owed_a_reply(desk):
    chat, thread = desk.take()
    thread.press("wait", "U1")
    thread.hint("U1", "The shopper is waiting for a reply")
    thread.reply("Which one was it?", "U1")
    thread.press("wait", "U2")
    thread.hint("U2", "Agent One has taken")
    assert in_slack(desk, "open") == [chat.id]


def test_passing_it_on_while_it_waits_makes_nobody_owe_a_reply(desk, asked):
    chat, thread = asked
    thread.press("take_over", "U2")
    later(desk, days=7, minutes=1)
    later(desk, hours=1)
    later(desk, hours=1)
    assert (chat.read()["state"], in_slack(desk, "mine", "U2")) == ("human", [chat.id])


def test_a_snoozed_handoff_is_not_nudged_taken_or_late_until_its_time(desk):
    thread = desk.slack.thread_for(chat := desk.hand_off())
    thread.press("snooze", "U1")
    desk.slack.submit("U1", snooze="four_hours")
    later(desk, hours=3)
    desk.slack.command("next", "U2")
    assert (thread.lines(), chat.read()["state"], in_slack(desk, "snoozed")) == ([], "waiting", [chat.id])
    later(desk, hours=1, minutes=1)
    assert [line.partition(":")[0] for line in thread.lines()] == ["Back from its snooze"]
    assert (in_slack(desk, "unassigned"), in_slack(desk, "overdue"), missed(desk)) == ([chat.id], [], 0)
    later(desk, minutes=16)
    assert (in_slack(desk, "overdue"), missed(desk)) == ([chat.id], 1)


def missed(desk):
    with desk.db.read() as session:
        profile = load_profile(session)
        return team(session, Period.of(profile.hours.zone, days=3), profile).missed_deadlines


def test_a_snooze_that_ends_leaves_the_agent_the_time_that_they_had(desk):
    chat, thread = desk.take()
    thread.press("snooze", "U1")
    desk.slack.submit("U1", until=int(time.time()) + 7200)
    later(desk, hours=2, minutes=1)
    later(desk, minutes=2)
    assert (chat.read()["state"], thread.lines()) == ("human", ["<@U1>, this one's snooze has ended."])


def test_a_snooze_does_not_outlive_its_handoff(desk, agent):
    chat = desk.hand_off()
    for move, fields in {"take": {}, "snooze": {"snooze": "week"}, "block": {}, "unblock": {}}.items():
        assert agent.post(f"/conversations/{chat.id}/{move}", **fields).status_code == 303
    assert in_the_inbox(agent, view="unassigned") == [chat.id]


@pytest.mark.quick
@pytest.mark.parametrize("typed", ["", "soon", "2001-01-01T09:00", "9999-12-31T23:59", "0001-01-01T00:00+14:00"])
def test_a_time_that_is_not_within_reach_is_refused(typed):
    with pytest.raises(CandorError, match="Choose"):
        parking.end_of(typed, Profile().hours)


@pytest.mark.quick
def test_times_are_the_shops_own(monkeypatch):
    monkeypatch.setattr(parking, "now", lambda: datetime(2027, 1, 8, 20, tzinfo=UTC))  # A Friday.
    hours = Profile(time_zone="America/New_York", week=("10:00-18:00",) * 5 + ("", "")).hours
    assert parking.end_of("tomorrow", hours) == datetime(2027, 1, 11, 15, tzinfo=UTC)
    assert parking.end_of("2027-01-12T08:30", hours) == datetime(2027, 1, 12, 13, 30, tzinfo=UTC)


def test_harm_that_nobody_has_taken_cannot_be_snoozed(desk):
    chat = Chat(desk.url)
    chat.say("Your kettle caught fire.")
    with desk.db.write() as session, pytest.raises(CandorError, match="safety"):
        moves.snooze(session, session.get(Conversation, chat.id), session.scalars(select(Agent)).first(), "week")
