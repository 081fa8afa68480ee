"""What litellm really sends to each provider, and what Candor makes of that provider's refusals."""

import json
from contextlib import ExitStack

import pytest

from bot.conversations.reasons import Reason
from bot.jobs import spending
from bot.turn.fallback import Responder
from bot.turn.inquiry import Inquiry
from bot.turn.pipeline import respond
from bot.turn.shop import Shop
from tests.standins.hosted import answer
from tests.standins.providers import Anthropic, Ollama, OpenAI

QUESTION = Inquiry("How much is shipping to Canada?")
RIGHT = "Shipping to Canada is $19."
CLAUDE, GPT = "anthropic/claude-sonnet-5", "openai/gpt-5.6"
TOO_FAST = {"error": {"message": "Rate limit reached", "type": "requests"}}


@pytest.fixture
def behind(demo_db, hosted_settings, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "unused")
    with ExitStack() as servers:

        def shop_and_provider(kind, model="openai/stand-in", **changes):
            provider = servers.enter_context(kind())
            provider.reply, provider.cites = RIGHT, "Canada"
            own = {"model": model, "api_base": provider.url, "answer_cache_hours": 0, **changes}
            return Shop(demo_db, hosted_settings.model_copy(update=own)), provider

        yield shop_and_provider


def test_ollama_is_given_room_for_the_instructions_and_need_not_reload_between_calls(behind):
    shop, ollama = behind(Ollama, "ollama_chat/granite3.3:2b")
    assert respond(QUESTION, shop).text == RIGHT
    assert len({request["options"]["num_ctx"] for request in ollama.received if "options" in request}) == 1


def test_anthropic_takes_both_schemas_at_once_and_caches_the_instructions(behind):
    shop, anthropic = behind(Anthropic, CLAUDE)
    assert respond(QUESTION, shop).text == RIGHT
    assert ["json_schema" in json.dumps(request) for request in anthropic.received] == [True, True]
    assert all(request["system"][-1]["cache_control"] for request in anthropic.received)


def test_openai_enforces_both_schemas_and_caches_up_to_the_instructions(behind):
    shop, openai = behind(OpenAI, GPT)
    assert respond(QUESTION, shop).text == RIGHT
    assert [request["response_format"]["json_schema"]["strict"] for request in openai.received] == [True, True]
    for request in openai.received:
        marked = ["prompt_cache_breakpoint" in json.dumps(message) for message in request["messages"]]
        assert (marked, request["prompt_cache_options"]) == ([True, False], {"mode": "explicit"})


def test_a_verdict_must_follow_its_working(behind):
    shop, openai = behind(OpenAI)
    respond(QUESTION, shop)
    required = openai.received[1]["response_format"]["json_schema"]["schema"]["required"]
    assert required[:3] == ["working", "problem", "faults"]


def test_a_schema_that_is_refused_for_the_draft_is_still_sent_for_the_verdict(behind):
    shop, openai = behind(OpenAI)
    openai.failures = [(400, {"error": {"message": "Invalid schema for response_format"}})]
    assert respond(QUESTION, shop).text == RIGHT
    assert ["response_format" in request for request in openai.received] == [True, False, True]


@pytest.mark.parametrize(
    "amiss", [{"sure": "High"}, {"do": "Question"}, {"result": "Answer "}, {"topic": "postage"}, {"working": None}]
)
def test_one_word_that_is_amiss_does_not_cost_the_reply(behind, amiss):
    shop, openai = behind(OpenAI)
    openai.reply = lambda call: {"commands": [answer(RIGHT, call.line("Canada"))["commands"][0] | amiss]}
    assert respond(QUESTION, shop).text == RIGHT


def test_a_lookup_with_its_unused_fields_empty_is_run(behind):
    shop, openai = behind(OpenAI)
    lookup = {"tool": "products", "words": "wok", "types": [], "brand": "", "sort": "", "max_price": None}
    openai.reply = lambda call: answer("It is $64.00.", call.line("$64")) if call.turns[1:] else {"lookups": [lookup]}
    assert respond(Inquiry("What do you have for stir fries?"), shop).text == "It is $64.00."


@pytest.mark.parametrize("fault", ["Lost_Exception", "wrong price"])
def test_a_fault_in_other_words_still_holds_a_draft_back(behind, fault):
    shop, openai = behind(OpenAI)
    openai.findings = {"faults": [fault]}
    assert respond(QUESTION, shop).decision == "escalate"


@pytest.mark.parametrize(("kind", "model"), [(OpenAI, "openai/stand-in"), (Anthropic, CLAUDE)])
def test_a_rate_limit_is_waited_out(behind, monkeypatch, kind, model):
    shop, provider = behind(kind, model)
    provider.failures, waits = [(429, TOO_FAST, {"Retry-After": "3"})], []
    monkeypatch.setattr("bot.llm.model.sleep", waits.append)
    handled = Responder(shop).respond(QUESTION)
    assert (handled.reply.text, handled.trouble, waits) == (RIGHT, None, [3])


@pytest.mark.parametrize(("seconds", "is_left_alone"), [("0", False), ("45", True)])
def test_a_lasting_rate_limit_rests_the_model_for_as_long_as_it_asks(behind, seconds, is_left_alone):
    shop, openai = behind(OpenAI)
    openai.failures, responder = [(429, TOO_FAST, {"Retry-After": seconds})] * 3, Responder(shop)
    assert responder.respond(QUESTION).shop is responder.fallback
    assert bool(responder.known_trouble()) is is_left_alone


def test_an_account_without_credit_is_reported_in_the_providers_words(behind):
    shop, anthropic = behind(Anthropic, CLAUDE, fallback_model="none")
    anthropic.failures = [Anthropic.error(400, "Your credit balance is too low to access the API.")] * 9
    assert "Your credit balance is too low" in Responder(shop).respond(QUESTION).trouble


def test_a_model_that_takes_no_reasoning_effort_goes_without(behind):
    shop, _ = behind(OpenAI, "openai/gpt-4.1-mini", reasoning_effort="low")
    assert respond(QUESTION, shop).text == RIGHT


def test_the_fallback_is_not_given_the_reasoning_effort(behind):
    shop, openai = behind(OpenAI, reasoning_effort="low")
    assert respond(QUESTION, shop.with_model("openai/gpt-5-mini", openai.url)).text == RIGHT
    assert not any("reasoning_effort" in request for request in openai.received)


@pytest.mark.parametrize(
    ("reasons", "agreement"), [(["length", "content_filter"], 1), (["length", "length", "length"], None)]
)
def test_a_sample_that_was_cut_off_or_refused_is_no_sample(behind, reasons, agreement):
    shop, openai = behind(OpenAI, audit_share=1)
    openai.finish_reasons, openai.samples = reasons, ["We do not", "I cannot help with", RIGHT, RIGHT]
    assert respond(QUESTION, shop).attempt.signals["agreement"] == agreement


def test_a_call_that_times_out_counts_towards_the_cap(db, hosted, hosted_settings):
    changes = {"model_timeout": 0.2, "fallback_model": "none"}
    hosted.gate.clear()
    handled = Responder(Shop(db, hosted_settings.model_copy(update=changes))).respond(QUESTION)
    with db.read() as session:
        assert (handled.reply.reason, spending.today(session) > 0.005) == (Reason.MODEL_FAILED, True)
