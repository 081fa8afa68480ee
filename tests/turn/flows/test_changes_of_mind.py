"""Taking a request back, wanting it again, wanting another remedy, and no longer needing the team."""

import pytest

from bot.understanding.commands import Reject, SetDetails, StartRequest, TrackOrder, WantPerson, Withdraw
from tests.turn.flows.conftest import EVERYTHING, KETTLE, UNKNOWN, WHICH, items, last, who

pytestmark = pytest.mark.quick

REFUND, A_NEW_ONE = StartRequest(kind="refund"), StartRequest(kind="exchange", wanted="a new one")


def standing(talk):
    return [(each.kind, *each.items) for each in talk.filed]


def test_a_refund_becomes_an_exchange_before_it_is_filed(talk):
    last(talk, KETTLE, A_NEW_ONE, "yes")
    assert standing(talk) == [("exchange", "WF-105-BLA")]


@pytest.mark.parametrize(
    "change", [A_NEW_ONE, StartRequest(**dict(KETTLE) | {"kind": "exchange", "wanted": "another"})]
)
def test_a_filed_refund_gives_way_to_an_exchange_only_once_that_is_confirmed(talk, change):
    assert "in place of your refund" in last(talk, KETTLE, "yes", change).text
    assert standing(talk) == [("refund", "WF-105-BLA")]
    talk.say("yes")
    assert standing(talk) == [("exchange", "WF-105-BLA")]


def test_dropping_the_exchange_leaves_the_refund_and_the_place_in_the_queue(talk):
    last(talk, KETTLE, "yes", A_NEW_ONE, Withdraw())
    assert (standing(talk), talk.is_waiting) == ([("refund", "WF-105-BLA")], True)


def test_a_request_for_another_item_replaces_nothing(talk):
    last(talk, KETTLE, "yes", StartRequest(kind="return", reason="stale", **items("coffee", count=1)), "yes")
    assert standing(talk) == [("refund", "WF-105-BLA"), ("return", "WF-109-WHO")]


def test_a_dropped_request_is_not_filed_and_can_be_taken_up_again(talk):
    assert "haven't sent that request" in last(talk, KETTLE, Withdraw()).text
    assert (talk.say("yes").proposal, talk.is_waiting) == (None, False)
    assert talk.run(REFUND).decision == "escalate"
    assert talk.say("yes").proposal.approval.reason == "it leaks"


def test_a_filed_request_is_marked_as_withdrawn_and_can_be_put_back(talk):
    assert (last(talk, KETTLE, "yes", Withdraw()).reason, standing(talk)) == ("request_withdrawn", [])
    assert "is back on" in talk.run(REFUND).text
    assert standing(talk) == [("refund", "WF-105-BLA")]


def test_of_two_filed_requests_the_named_one_is_withdrawn(talk):
    last(talk, KETTLE, "yes", StartRequest(kind="cancel", reason="too dear", **who(1047)), "yes")
    talk.run(Withdraw(order_number="1042"))
    assert standing(talk) == [("cancel",)]


@pytest.mark.parametrize("again", [REFUND, WantPerson(intent="refund")])
def test_asking_again_gets_the_requests_progress(talk, again):
    assert "is waiting for a person's approval" in last(talk, KETTLE, "yes", again).text
    assert len(talk.filed) == 1


def test_a_no_to_a_cancellation_drops_it(talk):
    assert last(talk, StartRequest(kind="cancel", reason="too dear", **who(1047)), Reject()).memory.request is None


@pytest.mark.parametrize("matter", [[UNKNOWN], [WantPerson()], [WantPerson(intent="damaged_missing"), TrackOrder()]])
def test_a_shopper_who_no_longer_needs_the_team_leaves_the_queue(talk, matter):
    talk.run(*matter)
    reply = talk.run(Withdraw())
    assert (talk.is_waiting, [choice.text for choice in reply.choices]) == (False, ["Talk to a person"])


def test_with_two_matters_only_the_button_leaves_the_queue(talk):
    (button,) = last(talk, UNKNOWN, WantPerson(intent="billing_dispute"), Withdraw()).choices
    assert talk.is_waiting
    talk.say(button.text)
    assert not talk.is_waiting


@pytest.mark.parametrize("turns", [[WantPerson(intent="safety_health")], [UNKNOWN, TrackOrder()], [UNKNOWN, KETTLE]])
def test_the_team_keeps_what_is_grave_and_what_was_not_taken_back(talk, turns):
    assert "still has your messages" in last(talk, *turns, Withdraw()).text
    assert talk.is_waiting


def test_more_about_a_complaint_goes_to_the_team(talk):
    reply = last(talk, WantPerson(intent="damaged_missing"), SetDetails(**who(1042)))
    assert (reply.decision, reply.tag.intent, reply.tag.risk) == ("escalate", "damaged_missing", "high")


def test_a_withdrawn_request_with_a_new_reason_is_shown_again_before_it_is_back(talk):
    reply = last(talk, KETTLE, "yes", Withdraw(), StartRequest(kind="refund", reason="the other one broke"))
    assert ("Shall I send it" in reply.text, standing(talk)) == (True, [])


def test_an_exchange_of_one_item_does_not_end_the_refund_of_all(talk):
    everything = StartRequest(kind="refund", reason="slow", **who(1042), **EVERYTHING)
    one = StartRequest(kind="exchange", wanted="a new one", reason="it leaks", **items("the kettle"))
    assert "in place of that part of your refund" in last(talk, everything, "yes", one).text
    talk.say("yes")
    assert [(each.kind, len(each.items)) for each in talk.filed] == [("refund", 2), ("exchange", 1)]


@pytest.mark.parametrize("task", [StartRequest(kind="cancel", **who(1047)), TrackOrder(order_number="9999")])
def test_a_filed_request_can_be_withdrawn_by_name_in_the_middle_of_another_task(talk, task):
    reply = last(talk, KETTLE, "yes", task, Withdraw(kind="refund", order_number="1042"))
    assert ("marked your refund" in reply.text, standing(talk)) == (True, [])


@pytest.mark.parametrize(
    "turns",
    [
        (StartRequest(kind="cancel", reason="too dear", **who(1047)), Reject()),
        (WantPerson(intent="damaged_missing"), TrackOrder(), Reject()),
        (WantPerson(intent="billing_dispute"), WHICH, Withdraw()),
    ],
)
def test_a_no_to_the_bots_own_question_keeps_their_place_in_the_queue(talk, turns):
    reply = last(talk, *turns)
    assert talk.is_waiting
    talk.say(reply.choices[0].text)
    assert not talk.is_waiting


def test_dropping_one_request_for_another_keeps_their_place(talk):
    talk.run(KETTLE)
    assert "no longer need" not in talk.run(Withdraw(), A_NEW_ONE).text


def test_a_summary_beside_a_wish_for_a_person_can_still_be_confirmed(talk):
    talk.run(KETTLE, WantPerson())
    assert talk.say("Yes, send it").proposal
