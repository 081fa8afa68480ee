"""A hosted model that is not trusted only words an answer, and only where the local models are unsure."""

import pytest

from bot.turn.inquiry import Inquiry
from bot.turn.pipeline import respond
from bot.turn.shop import Shop

SURE = Inquiry("How much is shipping to Canada?")
UNSURE = Inquiry("Is it European?", "harbor-teapot")


@pytest.fixture
def weak_shop(demo_db, hosted_settings):
    return Shop(demo_db, hosted_settings.model_copy(update={"model_trust": "strict"}))


@pytest.mark.parametrize("asked", [SURE, Inquiry("The teapot you sent me arrived smashed")])
def test_it_has_no_say_in_a_sure_answer_or_in_a_risk(weak_shop, shop, hosted, asked):
    assert (respond(asked, weak_shop).text, hosted.requests) == (respond(asked, shop).text, [])


def test_the_local_models_threshold_holds(weak_shop, shop, hosted_shop):
    assert weak_shop.rule() == shop.rule() != hosted_shop.rule()


def test_its_draft_gets_its_source_from_code_and_no_verdict_from_itself(weak_shop, hosted):
    hosted.prose = "Great question! The Harbor Teapot is made in Portugal [9]."
    draft = respond(UNSURE, weak_shop).attempt
    assert draft.text == "The Harbor Teapot is made in Portugal."
    assert (draft.signals["trusted"], ["Portugal" in line.quote for line in draft.sources]) == (0, [True])
    assert not any(call.is_for_a_verdict for call in hosted.calls)


@pytest.mark.parametrize("prose", ["It is made in Peru.", "Giraffes pedal unicycles.", "UNKNOWN", ""])
def test_what_it_invents_leaves_the_local_reply_as_it_was(weak_shop, shop, hosted, prose):
    hosted.prose = prose
    assert respond(UNSURE, weak_shop).text == respond(UNSURE, shop).text
    assert hosted.requests
