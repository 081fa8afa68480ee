"""What real providers do: refuse parameters, ignore them, fail, hang and trickle."""

import pytest

from bot.conversations.reasons import Reason
from bot.turn.inquiry import Inquiry
from bot.turn.pipeline import respond
from bot.turn.shop import Shop
from models.conversations import Decision
from tests.standins.hosted import answer

QUESTION = Inquiry("How much is shipping to Canada?")
RIGHT = "Shipping to Canada is $19."


@pytest.fixture(autouse=True)
def _knows_the_answer(hosted):
    hosted.reply, hosted.cites = RIGHT, "Canada"


@pytest.fixture
def shop_with(demo_db, hosted_settings):
    return lambda **changes: Shop(demo_db, hosted_settings.model_copy(update=changes))


@pytest.mark.parametrize("raw", [(500, {"error": "boom"}), (401, {}), (200, b"<html>"), (200, {"choices": []})])
def test_a_failing_model_ends_in_a_handoff(hosted_shop, hosted, raw):
    hosted.raw = raw
    assert respond(QUESTION, hosted_shop).reason is Reason.MODEL_FAILED


@pytest.mark.parametrize("reply", [{}, {"commands": "none"}, {"lookups": [{"tool": "refund"}]}, "Canada " * 400])
def test_a_reply_that_is_not_in_the_form_ends_in_a_handoff(hosted_shop, hosted, reply):
    hosted.reply = reply
    assert respond(QUESTION, hosted_shop).reason is Reason.MODEL_FAILED


def test_a_model_that_hangs_ends_in_a_handoff(shop_with, hosted):
    hosted.gate.clear()
    assert respond(QUESTION, shop_with(model_timeout=0.2)).reason is Reason.MODEL_FAILED


def test_a_model_that_trickles_is_cut_off_at_the_deadline(shop_with, hosted):
    hosted.trickles = True
    assert respond(QUESTION, shop_with(model_timeout=0.5)).reason is Reason.MODEL_FAILED


@pytest.mark.parametrize("how", ["refuses", "ignores"])
def test_a_model_without_logprobs_or_n_is_used_for_what_it_has(auditing_shop, hosted, how):
    setattr(hosted, how, {"logprobs", "top_logprobs", "n"})
    reply = respond(QUESTION, auditing_shop)
    assert (reply.text, reply.attempt.signals["token_mean"], reply.attempt.signals["agreement"]) == (RIGHT, None, 1.0)

    hosted.requests.clear()
    respond(QUESTION, auditing_shop)
    assert not any({"n", *hosted.refuses} & set(request) for request in hosted.requests)


@pytest.mark.parametrize("status", [403, 422])
def test_a_refusal_under_another_status_does_not_disable_the_model(hosted_shop, hosted, status):
    hosted.refuses, hosted.refusal = {"logprobs"}, status
    assert [respond(QUESTION, hosted_shop).text for _ in range(2)] == [RIGHT, RIGHT]


def test_a_model_without_top_tokens_keeps_its_logprobs(hosted_shop, hosted):
    hosted.refuses = {"top_logprobs"}
    signals = respond(QUESTION, hosted_shop).attempt.signals
    assert (signals["token_mean"], signals["token_margin"]) == (pytest.approx(0.98, abs=0.01), None)


def test_a_model_without_structured_output_still_answers(hosted_shop, hosted):
    hosted.refuses = {"response_format"}
    assert respond(QUESTION, hosted_shop).text == RIGHT
    assert "response_format" not in hosted.requests[-1]


def test_a_model_that_cannot_vary_gets_no_credit_for_repeating_itself(auditing_shop, hosted):
    hosted.refuses = {"temperature"}
    assert respond(QUESTION, auditing_shop).attempt.signals["agreement"] is None


def test_a_reasoning_model_takes_only_a_temperature_of_one_and_its_unanimous_samples_count(auditing_shop, hosted):
    hosted.temperatures = {1}
    assert respond(QUESTION, auditing_shop).attempt.signals["agreement"] == 1


def test_a_request_that_fails_whatever_is_dropped_teaches_nothing(hosted_shop, hosted):
    hosted.refuses = {"messages"}
    assert respond(QUESTION, hosted_shop).reason is Reason.MODEL_FAILED
    hosted.refuses = set()
    assert respond(QUESTION, hosted_shop).attempt.signals["token_margin"] > 0.9


def test_every_call_has_the_output_cap_and_the_reasoning_effort(shop_with, hosted):
    shop = shop_with(model="openai/gpt-5-mini", max_output_tokens=900, reasoning_effort="low")
    assert respond(QUESTION, shop).decision is Decision.ANSWER
    assert {(each["max_completion_tokens"], each["reasoning_effort"]) for each in hosted.requests} == {(900, "low")}


@pytest.mark.parametrize("reasoning", [False, True])
def test_reasoning_is_asked_for_by_a_setting_and_never_reaches_the_shopper(shop_with, hosted, reasoning):
    hosted.reply = lambda call: {"reasoning": "Row 77 is about Canada."} | answer(RIGHT, call.line("Canada"))
    assert respond(QUESTION, shop_with(reasoning=reasoning)).text == RIGHT
    assert ("Reasoning:" in hosted.calls[0].instructions) is reasoning
