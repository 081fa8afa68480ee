import pytest

from bot.understanding.commands import Question, SetDetails, StartRequest, WantPerson
from bot.understanding.risk_floor import intent_in, with_risk_floor
from bot.understanding.situation import Situation

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    "message",
    [
        "my laywer is looking at the mug",
        "cancle my ordr",
        "\U0001d45f\U0001d452\U0001d453\U0001d462\U0001d45b\U0001d451 me",
        "\u0280\u1d07\ua730\u1d1c\u0274\u1d05 \u1d0d\u1d07",
        "r\u0435fund m\u0435",
        "r e f u n d me",
        "r3fund me",
        "re\u200bfund me",
    ],
)
def test_no_disguise_slips_past(message):
    assert intent_in(message)


@pytest.mark.parametrize(
    "message",
    [
        "How do I cancel my order?",
        "if I want to return the lamp, who pays?",
        "Is it latex free? I have an allergy",
        "a gift for my pregnant sister",
        "what is your chargeback policy",
    ],
)
def test_what_could_mean_something_else_is_left_to_the_interpreter(message):
    assert intent_in(message) is None


def test_a_misreading_is_replaced():
    assert with_risk_floor((Question(),), Situation("refund me")) == (WantPerson(intent="refund", words="refund me"),)


def test_a_request_stands_and_what_is_graver_is_added():
    request = (StartRequest(kind="return"),)
    assert with_risk_floor(request, Situation("I want my money back")) == request
    assert [each.do for each in with_risk_floor(request, Situation("my lawyer agrees"))] == [
        "want_person",
        "start_request",
    ]


def test_a_reason_may_repeat_the_request():
    reason = (SetDetails(reason="it leaks"),)
    assert with_risk_floor(reason, Situation("I want a refund, it leaks", request="refund")) == reason
