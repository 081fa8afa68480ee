import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.core.settings import LOCAL_MODEL, Settings
from bot.jobs import outages, spending
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.turn import fallback
from bot.turn.fallback import Responder
from bot.turn.inquiry import Envelope, Inquiry
from bot.turn.shop import Shop
from tests.clients import Chat, serving
from tests.standins.hosted import HostedModel

ASKED = Inquiry("How much is shipping to Canada?")
RIGHT = "Shipping to Canada is $19."
DOWN = 503, {"error": {"message": "Overloaded"}}


@pytest.fixture
def responder(demo_db, hosted_settings, hosted):
    hosted.reply, hosted.cites = RIGHT, "Canada"
    return lambda **changes: Responder(Shop(demo_db, hosted_settings.model_copy(update=changes)))


def test_the_local_reader_answers_under_its_own_calibration_while_the_model_is_down(
    responder, hosted, shop, monkeypatch
):
    hosted.raw, desk = DOWN, responder()
    for _ in range(3):
        handled = desk.respond(ASKED)
        assert (handled.reply.decision, handled.shop.model.name) == ("answer", LOCAL_MODEL)
    assert (len(hosted.requests), handled.shop.rule()) == (1, shop.rule())

    hosted.raw = None
    monkeypatch.setattr(fallback, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 31))
    assert desk.respond(ASKED).reply.text == "Shipping to Canada is $19."


def test_a_provider_that_refuses_every_message_is_down_too(responder, hosted):
    hosted.raw, desk = (400, {"error": {"message": "Your credit balance is too low."}}), responder()
    assert [desk.respond(ASKED).reply.decision for _ in range(4)] == ["escalate", "escalate", "answer", "answer"]


def test_an_outage_that_a_risky_turn_meets_spares_the_next_shopper(responder, hosted):
    hosted.raw, desk = DOWN, responder()
    assert desk.respond(Inquiry(f"I want my money back. {ASKED.message}")).reply.reason == "high_risk"
    assert (desk.respond(ASKED).reply.decision, len(hosted.requests)) == ("answer", 1)


def test_until_the_fallbacks_models_are_downloaded_shoppers_get_a_person_and_wait_for_nothing(
    responder, hosted, monkeypatch
):
    hosted.raw, desk, is_downloaded = DOWN, responder(), threading.Event()
    monkeypatch.setattr(fallback.runtime, "are_all_downloaded", is_downloaded.is_set)
    monkeypatch.setattr(desk.fallback, "load_models", (may_finish := threading.Event()).wait)
    assert [desk.respond(ASKED).reply.reason for _ in range(2)] == ["model_failed"] * 2
    may_finish.set()
    is_downloaded.set()
    assert desk.respond(ASKED).reply.decision == "answer"


@pytest.mark.parametrize("model", ["openai/stand-in", "hosted_vllm/stand-in"])
def test_a_model_with_no_price_still_counts_towards_the_cap(responder, caplog, model):
    assert responder(model=model, daily_cap=5).respond(ASKED).cost > 0
    assert "no known price" in caplog.text


def test_the_fallback_may_be_another_hosted_model_or_none(responder, hosted):
    hosted.raw = DOWN
    with HostedModel() as other:
        other.reply, other.cites = RIGHT, "Canada"
        handled = responder(fallback_model="openai/other", fallback_api_base=f"{other.url}/v1").respond(ASKED)
    assert (handled.reply.decision, other.requests[0]["model"]) == ("answer", "other")
    assert responder(fallback_model="none").respond(ASKED).reply.reason == "model_failed"


def test_with_no_fallback_a_model_over_its_cap_is_still_not_called(responder, hosted):
    assert (responder(fallback_model="none", daily_cap=0).respond(ASKED).reply.decision, hosted.requests) == (
        "escalate",
        [],
    )


def test_past_the_daily_cap_nothing_more_is_spent_and_the_team_is_told(db, tmp_path, hosted):
    import_documents(db, [read("shipping.md", b"# Shipping\n\nShipping to Canada is $19.")])
    hosted.reply = RIGHT
    with serving(
        db, Settings(home=tmp_path, model_prices=(5e5, 5e5), daily_cap=0.5, visitor_share=1, **hosted.settings())
    ) as url:
        Chat(url).say(ASKED.message)
        calls = len(hosted.requests)
        assert Chat(url).say(ASKED.message)["decision"] == "answer"
    with db.read() as session:
        assert (len(hosted.requests), spending.today(session)) == (calls, calls)
        assert "cap of $0.50 is reached" in outages.in_words(*outages.current(session))


@pytest.fixture
def costly(any_db, tmp_path, hosted):
    """Each call costs a dollar."""
    import_documents(any_db, [read("shipping.md", b"# Shipping\n\nShipping to Canada is $19.")])
    hosted.reply = RIGHT
    given = {"model_prices": (5e5, 5e5), "answer_cache_hours": 0, "model_trust": "trusted", "audit_share": 0}
    return Responder(Shop(any_db, Settings(home=tmp_path, **hosted.settings() | given)))


def test_by_default_one_visitor_spends_only_their_share_and_the_manager_is_warned(costly, hosted):
    theirs = [costly.respond(replace(ASKED, visitor="greedy")) for _ in range(5)]
    assert (len(hosted.requests), theirs[-1].shop.model.name, theirs[-1].trouble) == (2, LOCAL_MODEL, None)
    assert costly.respond(replace(ASKED, visitor="another")).reply.text == RIGHT
    with costly.shop.db.read() as session:
        assert "One visitor's share of $2.00 is 80% spent" in spending.warnings(session)[0]


def test_calls_that_are_made_at_once_cannot_pass_the_cap_together(any_db, tmp_path):
    purse = spending.Purse(any_db, Settings(home=tmp_path, daily_cap=3))
    with ThreadPoolExecutor(10) as pool:
        tries = [pool.submit(purse.reserve, 1) for _ in range(10)]
    assert [each.exception() for each in tries].count(None) == 3


def test_a_mail_is_read_in_one_call_however_many_passages_it_has(responder, hosted):
    def readings(text):
        hosted.requests.clear()
        responder(answer_cache_hours=0, audit_share=0).respond(Inquiry(text, envelope=Envelope("ann@example.com")))
        return len(hosted.requests)

    assert 0 < readings("\n\n".join([ASKED.message] * 10)) == readings(ASKED.message)
