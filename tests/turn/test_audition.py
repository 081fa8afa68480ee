from contextlib import suppress

import pytest

from bot.cli.demo import load_demo_shop
from bot.core.settings import Settings
from bot.evaluation import audition
from bot.jobs import spending
from bot.llm.model import NoReply
from bot.turn.shop import Shop
from tests.clients import API_KEY, Staff, call, serving
from tests.standins import recordings
from tests.standins.loopback import eventually


@pytest.fixture
def settings(db, tmp_path, hosted):
    load_demo_shop(db)
    recordings.play(hosted)
    own = {"model_trust": "audition", "model_prices": (1000, 9000), "api_key": API_KEY}
    return Settings(home=tmp_path, **hosted.settings() | own)


def test_a_capable_model_earns_trust_once_and_at_a_counted_cost(db, settings, hosted):
    shop = Shop(db, settings)
    assert not shop.is_trusted()
    for _ in range(2):
        audition.hold_if_due(shop)
    assert (shop.is_trusted(), len(hosted.requests)) == (True, 19)
    with db.read() as session:
        assert [spending.today(session), shop.audition().cost] == pytest.approx([0.19, 0.19])


def test_another_model_must_earn_its_own(db, settings):
    audition.hold_if_due(shop := Shop(db, settings))
    assert not shop.with_model("openai/other", settings.api_base).is_trusted()


@pytest.mark.parametrize("fault", [{"findings": {}}, {"reply": "It is $5."}, {"findings": "Fine by me."}])
def test_a_model_that_approves_anything_or_answers_anything_fails(db, settings, hosted, fault):
    vars(hosted).update(fault)
    assert not audition.hold(Shop(db, settings)).is_passed


def test_an_outage_is_no_verdict_on_the_model(db, settings, hosted):
    hosted.raw, shop = (503, {}), Shop(db, settings)
    audition.hold_if_due(shop)
    assert shop.audition() is None


@pytest.mark.parametrize(("fault", "words"), [({}, "It did well"), ({"findings": {}}, "It did badly")])
def test_a_server_holds_one_at_once_and_trust_shows_the_result(db, settings, hosted, fault, words):
    vars(hosted).update(fault)
    with serving(db, settings) as url:
        manager = Staff(db, url)
        eventually(lambda: words in manager.get("/trust").text)
        assert "19 calls that cost $0.19" in manager.get("/trust").text


@pytest.mark.parametrize(("findings", "decision"), [({}, "answer"), ({"faults": ["beside_the_question"]}, "escalate")])
def test_the_check_route_uses_the_verifier(db, settings, hosted, findings, decision):
    hosted.findings = findings
    body = {"question": "Postage to Lyon?", "text": "It is $38.", "sources": ["European Union: $38"]}
    with serving(db, settings.model_copy(update={"model_trust": "trusted"})) as url:
        checked = call("POST", f"{url}/v1/check", json=body, headers={"Authorization": f"Bearer {API_KEY}"})
    assert checked.json()["decision"] == decision


def test_a_call_that_timed_out_in_a_queue_is_made_again(db, settings, hosted, monkeypatch):
    is_right, waited = audition._is_right, [NoReply("It timed out.")]

    def the_first_waits_too_long(trial):
        with suppress(IndexError):
            raise waited.pop()
        return is_right(trial)

    monkeypatch.setattr(audition, "_is_right", the_first_waits_too_long)
    assert audition.hold(Shop(db, settings)).is_passed
    assert len(hosted.requests) == 19
