"""A manager's rules approve in their name, and only what code can check."""

from datetime import timedelta
from decimal import Decimal

import pytest
from sqlalchemy import delete, update

from bot.approvals import request_text
from bot.core.profile import change_profile
from bot.core.settings import Settings
from bot.understanding.commands import Withdraw
from models.approvals import Stage, StandingRule
from models.base import now
from models.people import Agent
from tests.actions.worlds import AGENT, MANAGER, World
from tests.clients import Staff, serving
from tests.clothes import ANN, asking
from tests.desk import age
from tests.standins.slack import Slack

CANCEL, OTHER = asking("cancel", 9, reason="too dear"), asking("cancel", 8, reason="too dear")
RETURN = asking("return", 7, "flask", reason="leaks")


def switch_on(world, kind="cancel", most=150, **changes):
    terms = {"daily_sum": Decimal(1000), "daily_count": 10, "wait_minutes": 15, "currency": "USD", "is_on": True}
    with world.db.write() as session:
        session.add(rule := StandingRule(manager_id=MANAGER, kind=kind, most=Decimal(most), **terms | changes))
    return rule


def after(world, minutes):
    world.sweep()
    age(world.db, timedelta(minutes=minutes))
    world.sweep()
    return [each.stage for each in world.requests]


@pytest.fixture
def world(any_db, tmp_path):
    return World(any_db, Settings(home=tmp_path))


def test_a_rule_waits_and_then_approves_in_its_managers_name(world):
    switch_on(world)
    assert "Manager's standing rule approves it 15 minutes after" in request_text.status(world.file(CANCEL))
    assert (after(world, 14), after(world, 2)) == ([Stage.PENDING], [Stage.APPROVED])
    assert "approved by Manager, by a standing rule" in request_text.status(world.requests[0])


@pytest.mark.parametrize(
    ("rule", "asked"),
    [
        ({"is_on": False}, CANCEL),
        ({"most": 17}, CANCEL),
        ({"kind": "refund"}, CANCEL),
        ({"currency": "EUR"}, CANCEL),
        ({"kind": "return"}, asking("return", 1, "hat", reason="it is long past the window")),
    ],
)
def test_a_request_that_no_rule_covers_waits_for_a_person(world, rule, asked):
    switch_on(world, **rule)
    world.file(asked)
    assert after(world, 60) == [Stage.PENDING]


def test_a_number_and_an_email_are_not_proof_enough(world):
    switch_on(world)
    world.file(CANCEL.model_copy(update={"email": ANN}), world.chat(proof=None))
    assert after(world, 60) == [Stage.PENDING]


@pytest.mark.parametrize(("days", "stage"), [(30, Stage.APPROVED), (None, Stage.PENDING)])
def test_an_unknown_return_window_counts_as_failed(world, days, stage):
    switch_on(world, "return")
    with world.db.write() as session:
        change_profile(session, return_days=days, terms_corrected_at=now())
    world.file(RETURN)
    assert after(world, 60) == [stage]


def change(world, statement):
    with world.db.write() as session:
        session.execute(statement)


STOPS = {
    "any agent": lambda world, filed: world.press("stop_rule", filed, AGENT),
    "the shopper": lambda world, filed: world.say(filed.conversation_id, Withdraw()),
    "switching it off": lambda world, _: change(world, update(StandingRule).values(is_on=False)),
    "deleting it": lambda world, _: change(world, delete(StandingRule)),
    "its manager's leaving": lambda world, _: change(world, update(Agent).values(is_manager=False)),
}


@pytest.mark.parametrize("stop", STOPS)
def test_it_can_be_stopped_while_it_waits(world, stop):
    switch_on(world)
    filed = world.file(CANCEL)
    after(world, 5)
    STOPS[stop](world, filed)
    assert (after(world, 60), world.requests[0].awaits_its_rule) == ([Stage.PENDING], False)


@pytest.mark.parametrize("button", ["deny", "stop_rule"])
def test_asking_again_does_not_get_round_a_person(world, button):
    switch_on(world)
    world.press(button, first := world.file(CANCEL))
    if button == "stop_rule":
        world.say(first.conversation_id, Withdraw())
        world.press("close_withdrawn", first)
    world.file(CANCEL)
    assert after(world, 60)[1] == Stage.PENDING


def test_no_rule_approves_the_same_item_twice(world):
    switch_on(world, "return")
    world.press("mark_done", world.approve(world.file(RETURN)))
    world.file(RETURN)
    assert after(world, 60) == [Stage.DONE, Stage.PENDING]


@pytest.mark.parametrize("limit", [{"daily_count": 1}, {"daily_sum": Decimal(60), "most": 60}])
def test_the_daily_limits_hold_for_requests_that_waited_together(world, limit):
    switch_on(world, **limit)
    world.file(CANCEL), world.file(OTHER)
    assert after(world, 60) == [Stage.APPROVED, Stage.PENDING]


def test_with_slack_the_wait_starts_only_once_the_card_is_posted(db, tmp_path):
    with Slack() as slack:
        switch_on(world := World(db, Settings(home=tmp_path, **slack.settings())))
        world.file(CANCEL)
        assert after(world, 20) == [Stage.PENDING]
        world.jobs.drain()
        assert "Stop the rule" in str(slack.posts)
        assert (after(world, 14), after(world, 2)) == ([Stage.PENDING], [Stage.APPROVED])


def test_a_rule_is_tried_on_past_requests_before_it_is_switched_on(db, tmp_path):
    world = World(db, Settings(home=tmp_path))
    world.press("deny", world.file(CANCEL))
    world.file(OTHER)
    terms = {"kind": "cancel", "most": "$20", "daily_sum": "100", "daily_count": "5", "wait_minutes": "10"}
    with serving(db, world.settings) as url:
        manager, agent = Staff(db, url, "Owner"), Staff(db, url, "Helper", is_manager=False)
        assert agent.post("/rules", **terms).status_code == 403
        assert "whole number" in manager.post("/rules", **terms | {"wait_minutes": "0"}).text
        manager.post("/rules", **terms)
        page = manager.get("/rules/1").text
        assert ("have approved <b>1</b>" in page, "1 ended as denied" in page, "for #8" in page) == (True, True, False)
        assert "in the name of" not in manager.get("/rules").text
        manager.post("/rules/1/on")
        assert "on, in the name of Owner" in manager.get("/rules").text
