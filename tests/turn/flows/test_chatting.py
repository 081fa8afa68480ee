import pytest

from bot.turn.effects import EmailLeft
from bot.understanding.commands import Chat, LeaveEmail, Reject, SetDetails, StartRequest, WantPerson
from tests.turn.flows.conftest import KNOWN, UNKNOWN, WHICH, last

pytestmark = pytest.mark.quick


def test_an_answer_that_is_no_help_gets_another_try_and_then_a_person(talk):
    reply = last(talk, KNOWN, Reject())
    assert (reply.decision, [choice.text for choice in reply.choices]) == ("clarify", ["Talk to a person"])
    assert last(talk, KNOWN, Reject()).decision == "escalate"


def test_a_no_to_anything_else_is_no_complaint(talk):
    assert last(talk, KNOWN, "thanks", Reject()).reason == "small_talk"


def test_the_third_identical_question_in_a_row_gets_a_person(talk):
    assert [talk.run(each).reason for each in (KNOWN, KNOWN, WHICH, KNOWN, KNOWN, KNOWN)][3:] == [
        "confident",
        "confident",
        "repeated",
    ]


@pytest.mark.parametrize("choice", ["Oak Tray", "the oak one", "the first one", "yes"])
def test_a_product_is_picked_without_a_model(talk, choice):
    assert last(talk, WHICH, choice).text == "It is so."


def test_a_third_unclear_message_in_a_row_gets_a_person(talk):
    assert [talk.run(Chat(kind="noise")).decision for _ in range(3)] == ["clarify", "clarify", "escalate"]


def test_each_matter_of_a_message_is_answered_or_named(talk):
    reply = talk.run(KNOWN, UNKNOWN, WantPerson(intent="anger", words="you fools"))
    assert (reply.text.startswith("It is so."), "“unknown?”" in reply.text, "fools" in reply.text) == (
        True,
        True,
        False,
    )


def test_an_email_is_saved_shown_and_corrected(mailing):
    left = last(mailing, UNKNOWN, LeaveEmail(email="jo@example.com"))
    corrected = mailing.run(SetDetails(email="joe@example.com"))
    assert [reply.effects for reply in (left, corrected)] == [(EmailLeft(f"{n}@example.com"),) for n in ("jo", "joe")]
    assert ("jo@example.com" in left.text, "joe@example.com" in corrected.text) == (True, True)


def test_an_email_that_is_left_for_nobody_brings_a_person(mailing):
    assert mailing.run(LeaveEmail(email="jo@example.com")).decision == "escalate"


def test_an_email_that_is_left_in_the_middle_of_a_request_opens_no_order(mailing):
    reply = last(mailing, StartRequest(kind="refund", order_number="1042"), LeaveEmail(email="order1042@example.com"))
    assert reply.text.endswith("Which email did you order with?")
