"""A change is tried on the shop's own questions before it goes live."""

import json
import re

import pytest
from sqlalchemy import func, select

from bot.jobs import spending
from bot.privacy import shoppers_data
from models import Base
from models.conversations import Conversation, Turn
from models.rehearsals import KeptTest, Take
from tests.standins.loopback import eventually
from tests.web.conftest import SHIPPING, WRAPPING, small_shop
from tests.web.test_recalls import wrapping_line

COLLECTING = {"question": "Can I collect my order from your workshop?", "text": "Yes, you can collect it on Sundays."}
PICK_UP = "Is it possible to collect from the workshop in person?"
UNTOUCHED = ("conversations", "messages", "turns", "handoffs", "scored_drafts", "unanswered", "saved_answers")


def finished(shop, path):
    return eventually(lambda: ">Running<" not in (page := shop.page(path)) and page, 120)


def tiles(page):
    return {name: int(count) for name, count in re.findall(r"<span>([^<]+)</span><b>(\d+)</b>", page)}


def rows(shop):
    with shop.db.read() as session:
        return [session.scalar(select(func.count()).select_from(Base.metadata.tables[name])) for name in UNTOUCHED]


def keep(shop, chat):
    with shop.db.read() as session:
        turn_id = session.scalar(select(func.max(Turn.id)).filter_by(conversation_id=chat.id))
    return shop.follow(f"/turns/{turn_id}/keep")


@pytest.fixture
def paying(db, tmp_path, hosted):
    """Each call costs a cent."""
    hosted.reply, hosted.cites = "Gift wrapping costs $6.", "wrapping"
    yield from small_shop(db, home=tmp_path, model_prices=(1, 9999), **hosted.settings())


def test_an_answer_is_rehearsed_without_a_trace_and_then_put_live(small_on_any_db):
    shop = small_on_any_db
    for text in (PICK_UP, PICK_UP, WRAPPING):
        shop.ask(text)
    before = rows(shop)
    path = shop.follow("/answers/new", **COLLECTING, rehearses="true")
    page = finished(shop, path)
    assert tiles(page) == {"Newly handed off": 0, "Answered differently": 0, "Newly answered": 1}
    assert (PICK_UP in page, "Asked 2 times" in page, rows(shop), shop.letters) == (True, True, before, [])
    assert shop.ask(PICK_UP).last["decision"] == "escalate"

    for _ in range(2):
        shop.follow(f"{path}/apply")
    assert COLLECTING["text"] in shop.ask(PICK_UP).last["text"]
    assert shop.page("/answers").count(COLLECTING["text"]) == 1


def test_a_correction_shows_what_is_answered_differently_and_which_kept_test_it_breaks(small):
    keep(small, small.ask(WRAPPING))
    line = wrapping_line(small)
    page = finished(small, small.follow(f"{line}/reword", text="Gift wrapping costs $8.", rehearses="true"))
    assert (tiles(page)["Answered differently"], tiles(page)["Kept tests that pass"]) == (1, 0)
    assert tiles(finished(small, small.follow(f"{line}/hide", rehearses="true")))["Newly handed off"] == 1
    assert small.ask(WRAPPING).last["text"] == "Gift wrapping costs $6."


def test_a_rehearsed_change_never_goes_live_over_a_later_edit(small):
    line = wrapping_line(small)
    path = small.follow(f"{line}/reword", text="Gift wrapping costs $8.", rehearses="true")
    small.follow(f"{line}/reword", text="Gift wrapping costs $9.")
    assert "changed since" in small.manager.post(f"{path}/apply").text
    assert "$9" in small.ask(WRAPPING).last["text"]


def test_a_paused_bot_is_rehearsed_as_if_it_were_not(small):
    small.ask(PICK_UP)
    small.follow("/controls", shadow_percent=100, is_paused="on")
    assert tiles(finished(small, small.follow("/answers/new", **COLLECTING, rehearses="true")))["Newly answered"] == 1


def test_saving_an_answer_shows_the_other_questions_that_it_would_take(small):
    small.ask(PICK_UP), small.ask(WRAPPING)
    small.follow("/answers/new", **COLLECTING)
    page = small.page("/answers/1", saved=1)
    assert (PICK_UP in page, WRAPPING in page) == (True, False)


def test_kept_tests_give_the_same_figures_here_and_in_the_command(small, candor, tmp_path, monkeypatch):
    chats = [small.ask(text) for text in (WRAPPING, "How long does delivery take?", "I want my money back")]
    for chat in (*chats, chats[0]):
        keep(small, chat)
    small.follow("/tests/2", message="How long does delivery take?", expect="answer", evidence="9 days")
    page = finished(small, small.follow("/tests/run"))
    assert tiles(page) == {"Kept tests that pass": 2, "Resolved": 1, "Wrong answers": 1}

    (file := tmp_path / "tests.jsonl").write_bytes(small.manager.get("/tests.jsonl").content)
    monkeypatch.setenv("CANDOR_HOME", str(tmp_path))
    printed = candor("eval", file, "--report", tmp_path / "report")
    assert ("Resolved: 50" in printed, "Wrong answers: 50" in printed) == (True, True)


def test_a_kept_test_has_no_personal_details_and_goes_with_its_shopper(small):
    chat = small.ask(f"My address is ann@example.com. {WRAPPING}")
    keep(small, chat)
    assert "ann@" not in json.loads(small.manager.get("/tests.jsonl").text)["message"]
    finished(small, small.follow("/answers/new", **COLLECTING, rehearses="true"))
    small.follow("/privacy", email="ann@example.com")
    with small.db.read() as session:
        assert (session.scalars(select(KeptTest)).all(), session.scalars(select(Take)).all()) == ([], [])


def test_new_guidance_states_its_cost_and_spends_nothing_until_it_is_started(paying, hosted):
    paying.ask(WRAPPING)
    hosted.requests.clear()
    path = paying.follow("/settings", tone="", guidance="Sign off as the Tray Team.", rehearses="")
    assert ("That should cost about" in paying.page(path), hosted.requests) == (True, [])
    with paying.db.read() as session:
        spent = spending.today(session)

    paying.follow(f"{path}/start")
    page = finished(paying, path)
    assert f"It has cost ${len(hosted.requests) / 100:.2f}" in page
    assert {"Tray Team" in call.instructions for call in hosted.calls if call.is_for_a_draft} == {False, True}
    with paying.db.read() as session:
        assert spending.today(session) - spent == pytest.approx(len(hosted.requests) / 100)
    assert "Tray Team" not in paying.page("/settings")


def test_another_model_is_asked_in_place_of_todays(paying, hosted):
    paying.ask(WRAPPING)
    path = paying.follow("/rehearsals", model="openai/another")
    paying.follow(f"{path}/start")
    assert "CANDOR_MODEL=openai/another" in finished(paying, path)
    assert "another" in {request["model"] for request in hosted.requests}


def test_a_models_name_is_never_an_address(small):
    assert small.manager.post("/rehearsals", model="huggingface/http://127.0.0.1:9/x").status_code == 422


def test_a_kept_test_that_outlived_its_conversation_still_goes_with_its_shopper(small):
    chat = small.ask(WRAPPING)
    chat.tell("email", email="Ann@example.com")
    keep(small, chat)
    with small.db.write() as session:
        shoppers_data.erase(session, session.get_one(Conversation, chat.id))
    assert "1 kept test" in small.page("/privacy", email="ann@example.com")
    exported = small.manager.get("/privacy.json", email="ann@example.com").json()
    assert exported["kept_tests"] == [{"message": WRAPPING, "history": []}]
    small.follow("/privacy", email="ann@example.com")
    assert small.manager.get("/tests.jsonl").text == ""


def test_a_correction_that_is_put_live_flags_the_saved_answers_on_its_subject(small):
    small.follow("/answers/new", question="Do you wrap gifts?", text="Yes, gift wrapping is $6.")
    path = small.follow(f"{wrapping_line(small)}/reword", text="Gift wrapping costs $8.", rehearses="true")
    small.follow(f"{path}/apply")
    assert "Shipping changed at this line" in small.page("/answers/1")


def test_what_was_saved_or_imported_meanwhile_is_not_put_live_again(small):
    answer = small.follow("/answers/new", **COLLECTING, rehearses="true")
    line = small.follow(f"{wrapping_line(small)}/reword", text="Gift wrapping costs $8.", rehearses="true")
    small.follow("/answers/new", **COLLECTING)
    small.import_page(SHIPPING.replace(b"$6", b"$7"))
    assert ["changed since" in small.manager.post(f"{path}/apply").text for path in (answer, line)] == [True, True]
