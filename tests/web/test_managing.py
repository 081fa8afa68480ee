"""A manager's everyday jobs, done untidily."""

import csv
import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from actions.identity import Identity, Proof
from bot.conversations import identities
from bot.core.profile import load_profile
from bot.knowledge.library import remove_document
from bot.knowledge.search import Knowledge
from bot.reports import trust
from bot.runtime import SHIPPED
from bot.teaching.gaps import group
from models.base import now
from models.conversations import Conversation
from tests.clients import Staff, call, sign_in_link
from tests.desk import age
from tests.web.conftest import WRAPPING
from tests.web.test_intents import WHOLESALE

AUSTRALIA, CANADA = "How much is shipping to Australia?", "How much is shipping to Canada?"


@pytest.fixture
def tab(small, new_page):
    def open_tab(path):
        page = new_page()
        page.goto(sign_in_link(small.db, small.url))
        page.goto(f"{small.url}/admin{path}")
        return page

    return open_tab


def profile(shop):
    with shop.db.read() as session:
        return load_profile(session)


def take_and_close(shop, chat):
    path = f"/conversations/{chat.id}"
    shop.follow(f"{path}/take")
    shop.page(path)
    shop.follow(f"{path}/close")


def save(page, number=0):
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).nth(number).click()


def test_any_save_button_saves_every_card_and_sets_no_return_terms_in_passing(small, tab):
    page = tab("/settings")
    page.get_by_label("Name", exact=True).fill("Trays")
    page.get_by_label("Tone").fill("Dry")
    save(page, 3)
    assert (profile(small).name, profile(small).tone, profile(small).has_return_terms) == ("Trays", "Dry", False)
    with page.expect_navigation():
        page.locator("#returns").get_by_role("button", name="Save").click()
    assert profile(small).has_return_terms


def test_an_older_tab_puts_nothing_back(small, tab):
    controls, settings, budget = tab("/controls"), tab("/settings"), tab("/trust")
    small.follow("/controls", shadow_percent=0, is_paused="on", paused_intents="shipping")
    small.follow("/settings", name="Trays", colour="#000000")
    small.follow("/trust", percent=2, policy="calibrated")

    controls.get_by_label("Shadow mode").fill("10")
    controls.locator("[value=price]").check()
    settings.get_by_label("Greeting").first.fill("Hello")
    for page in (controls, settings, budget):
        save(page)
    now = profile(small)
    assert (now.is_paused, set(now.paused_intents), now.shadow_percent) == (True, {"shipping", "price"}, 10)
    assert (now.name, now.widget.colour, now.widget.greeting, now.budget) == ("Trays", "#000000", "Hello", 0.02)


def test_shortening_retention_says_what_goes_and_asks(small, tab):
    chat = small.ask("Can I talk to a person?")
    take_and_close(small, chat)
    small.follow("/settings", retention_days=5)
    small.follow("/settings", retention_days=90)
    age(small.db, timedelta(days=10))
    assert 'data-warning="Keeping text for 5 days deletes that of 1 closed conversation' in small.page("/controls")

    page = tab("/settings")
    page.get_by_label("Days until a closed").fill("7")
    save(page)
    expect(page.get_by_role("dialog")).to_contain_text("1 closed conversation")
    assert profile(small).retention_days == 90
    with page.expect_navigation():
        page.get_by_role("button", name="delete their text").click()
    assert profile(small).retention_days == 7


def test_a_buttons_warning_can_be_refused(small, tab):
    small.follow("/saved-replies", title="Hello", text="Hello there.")
    page, asked = tab("/saved-replies"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Delete").click()
    assert (asked, "Hello there." in small.page("/saved-replies")) == (
        ["The saved reply “Hello” is deleted for good."],
        True,
    )


def test_an_own_intent_keeps_its_name_and_its_deletion_is_logged_and_undone(small):
    small.follow("/intents/-", label="B2B & Trade", risk="high", examples=WHOLESALE)
    small.ask("Do you sell wholesale?")
    small.follow("/intents/b2b_trade/drop")
    for path in ("", "/inbox", "/conversations", "/conversations.csv", "/report.csv"):
        assert ("B2B & Trade" in small.page(path), "B2b" in small.page(path)) == (True, False), path
    assert "1 conversation<" in small.page("/conversations", reason="B2B & Trade")

    log = small.page("/controls")
    assert "Intent “B2B & Trade”: deleted" in log
    small.follow(re.search(r'/admin(\S+/undo)"', log)[1])
    assert "B2B & Trade" in small.page("/intents")


def test_the_list_and_its_spreadsheet_show_the_handoff_that_the_overview_counts(small):
    chat = small.ask("Can I talk to a person?")
    take_and_close(small, chat)
    chat.say("Your kettle burned my hand")
    (row,) = csv.DictReader(small.page("/conversations.csv").splitlines())
    assert row["question"] == "Can I talk to a person?"
    assert all(row["why handed off"] in small.page(path) for path in ("", "/conversations"))
    assert "2 handoffs in 1 conversation" in small.page("/conversations", handoff="any")


def test_the_report_is_in_words(small):
    small.ask(WRAPPING), small.ask("Can I talk to a person?")
    rows = list(csv.reader(small.page("/report.csv").splitlines()))
    assert ["Overview", "Escalation rate", "50%", ""] in rows
    assert not any("_" in cell for row in rows for cell in row)


def test_a_whole_shopper_is_previewed_exported_and_erased_across_all_dates(small):
    old, stranger = small.ask(WRAPPING), small.ask(CANADA)
    old.tell("email", email="ann@example.com")
    age(small.db, timedelta(days=400))
    small.manager = Staff(small.db, small.url)
    new, mention = small.ask(AUSTRALIA), small.ask("Did ann@example.com order from you?")
    new.tell("email", email="Ann@example.com")
    with small.db.write() as session:
        for chat in (old, new):
            identities.remember(session.get(Conversation, chat.id), Identity("ann@example.com", Proof.CODE), now())
    assert "/admin/privacy?email=ann%40example.com" in small.page(f"/conversations/{old.id}")

    preview = small.page("/privacy", email=" ANN@example.com ")
    assert [chat.id in preview for chat in (old, new, mention, stranger)] == [True, True, True, False]
    exported = small.manager.get("/privacy.json", email="ann@example.com").json()
    assert {each["id"] for each in exported["conversations"]} == {old.id, new.id}
    small.follow("/privacy", email="ann@example.com")
    with small.db.read() as session:
        assert session.scalars(select(Conversation.id).filter_by(is_erased=False)).all() == [stranger.id]


def test_every_notice_on_the_subject_is_shown_even_while_paused(small):
    for text in ("The carrier is three days late with all deliveries.", "No deliveries leave us on Friday."):
        small.follow("/notices", text=text, days=2, topics="shipping")
    for paused in ({}, {"is_paused": "on"}):
        small.follow("/controls", shadow_percent=0, **paused)
        said = small.ask("How long does delivery take?").last["text"]
        assert ("three days late" in said, "Friday" in said, "4 days" in said) == (True, True, not paused)


def test_a_closed_country_gets_its_notice_and_no_rate_and_others_get_no_notice(small):
    small.follow("/notices", text="We are not shipping to Australia.", days=2, topics="shipping")
    assert small.ask(AUSTRALIA).last["text"] == "We are not shipping to Australia."
    said = small.ask(CANADA).last["text"]
    assert ("$19" in said, "Australia" in said) == (True, False)


def test_trying_a_question_in_shadow_mode_says_that_it_is_held_back(small):
    small.follow("/controls", shadow_percent=100)
    page = small.page("/try", q=WRAPPING)
    assert ("Handed off" in page, "Answered" in page, "Gift wrapping costs $6." in page) == (True, False, True)


def test_a_gap_on_a_product_that_is_gone_can_be_answered(small):
    question = "Is the oak tray dishwasher safe?"
    small.ask(question)
    group(small.db, Knowledge(small.db, SHIPPED))
    remove_document(small.db, "products.csv")
    assert "no longer in your catalogue" in small.page("/gaps")
    small.follow("/gaps/1/answer", question=question, text="No, wash the Oak Tray by hand.", product="oak-tray")
    assert small.ask(question).last["text"] == "No, wash the Oak Tray by hand."


def test_the_what_if_covers_every_budget(tab):
    page = tab("/trust")
    for percent in ("0.5", "7", "29", "50"):
        page.get_by_label("Wrong answers allowed").fill(percent)
        expect(page.locator("#budget")).to_have_text(f"{percent}%")


def test_errors_are_pages_for_people_and_json_for_programs(small, monkeypatch):
    monkeypatch.setattr(trust, "thumbs_down", lambda _: 1 / 0)
    for response, status, words in [
        (small.manager.get("/nowhere"), 404, "no page at this address"),
        (call("GET", f"{small.url}/nowhere", headers={"Accept": "text/html"}), 404, "no page at this address"),
        (small.manager.post("/answers/new", text="a" * 1_100_000), 413, "too large"),
        (small.manager.get("/review"), 500, "Something went wrong"),
    ]:
        assert (response.status_code, words in response.text, "<html" in response.text) == (status, True, True)
    assert call("GET", f"{small.url}/v1/nowhere", headers={"Accept": "text/html"}).json() == {"detail": "Not Found"}


def test_a_refused_forms_address_leads_back_to_a_page(small):
    led_to = [small.manager.get(form).headers["Location"] for form in ("/recalls/1/send", "/knowledge/lines/3/reword")]
    assert led_to == ["/admin/recalls/1", "/admin/knowledge"]


def test_the_overviews_links_lead_to_as_many_conversations_as_they_say(small, tab):
    for text in (WRAPPING, "Can I talk to a person?", "Can I talk to a person?", "Do you sell bicycles?"):
        small.ask(text)
    page = tab("")
    counted = page.locator("main a[href^='/admin/conversations?']").filter(has_text=re.compile(r"^\d+$")).all()
    assert len(counted) > 3
    for link in counted:
        listed = small.page(link.get_attribute("href").removeprefix("/admin").replace("?", ".csv?"))
        assert len(listed.splitlines()) - 1 == int(link.text_content())


def test_a_gap_that_opens_again_lists_only_what_was_asked_since(small):
    before, since = "Do you have a wedding registry?", "Can I set up a wedding registry with you?"
    small.ask(before)
    group(small.db, Knowledge(small.db, SHIPPED))
    small.follow("/gaps/1/dismiss")
    small.ask(since)
    group(small.db, Knowledge(small.db, SHIPPED))
    page = small.page("/gaps")
    assert ("/gaps/1/" in page, since in page, before in page) == (True, True, False)
