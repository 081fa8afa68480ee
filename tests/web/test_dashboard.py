"""The manager's pages, on a shop of their own."""

import csv
import json
import re
from datetime import date, timedelta
from html import unescape

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sqlalchemy import func, select

from bot.cli.demo import leave_the_demo, load_demo_shop
from bot.cli.samples import replay_history
from bot.conversations import identities
from bot.core.settings import LOCAL_MODEL, Settings
from bot.knowledge.search import Knowledge
from bot.reports import gaps as gaps_report
from bot.runtime import SHIPPED
from bot.slack.digest import digest
from bot.teaching import gaps
from bot.trust import labels
from bot.web.admin import menu
from models.base import now
from models.conversations import Conversation
from models.settings import Setting
from models.trust import Label
from tests.clients import Chat, Staff, call, serving, sign_in_link
from tests.conftest import opened
from tests.desk import Desk
from tests.standins.loopback import eventually
from tests.standins.slack import Slack

PAYPAL, CANADA, UNKNOWN = "Do you take PayPal?", "How much is shipping to Canada?", "Do you have a wedding registry?"
EMPTY_AT_FIRST = ("", "/team", "/trust", "/review", "/review/thumbs", "/gaps", "/conversations", "/recalls", "/tests")
PAGES = tuple(dict.fromkeys([*EMPTY_AT_FIRST, *(path for pages in menu.JOBS.values() for path in pages.values())]))


@pytest.fixture(scope="module")
def _desk(tmp_path_factory):
    with Slack() as slack:
        db = opened(settings := Settings(home=tmp_path_factory.mktemp("dashboard"), **slack.settings()))
        load_demo_shop(db)
        with serving(db, settings) as url:
            desk = Desk(db, url, slack)
            desk.home, desk.manager = settings.home, Staff(db, url)
            yield desk
        db.engine.dispose()


@pytest.fixture
def desk(_desk):
    yield _desk
    _desk.forget()
    _desk.set(is_paused=False, paused_intents=(), shadow_percent=0, budget=0.05, is_demo=True)
    assert _desk.slack.rejected == []


@pytest.fixture
def with_samples(desk):
    with desk.db.write() as session:
        replay_history(session)
    gaps.group(desk.db, Knowledge(desk.db, SHIPPED))
    return desk


@pytest.fixture
def page(desk, new_page):
    page = new_page()
    page.goto(sign_in_link(desk.db, desk.url))
    return page


def chat_of(desk, *said):
    chat = Chat(desk.url)
    for text in said:
        chat.last = chat.say(text)
    return chat


def outcome(desk, chat):
    with desk.db.read() as session:
        return session.get(Conversation, chat.id).outcome


@pytest.mark.parametrize(
    ("said", "opinion", "expected"),
    [
        ([PAYPAL], None, "answered"),
        ([PAYPAL, "Thanks!"], None, "confirmed"),
        ([PAYPAL, "No thanks, bye."], None, "answered"),
        ([PAYPAL], {"helpful": True}, "confirmed"),
        ([PAYPAL], {"helpful": False}, "abandoned"),
        ([PAYPAL], {"score": 5}, "confirmed"),
        ([PAYPAL, "Where is my order?"], None, "abandoned"),
        (["Hello!", "Thanks!"], None, "abandoned"),
        ([UNKNOWN, PAYPAL, "Thanks!"], {"score": 5}, "handed_off"),
    ],
)
def test_a_conversation_has_exactly_one_outcome(desk, said, opinion, expected):
    chat = chat_of(desk, *said)
    if opinion:
        chat.tell("rating" if "score" in opinion else "thumb", seq=chat.last["seq"], **opinion).raise_for_status()
    assert outcome(desk, chat) == expected


def test_the_command_the_spreadsheet_the_page_and_the_digest_agree(desk, candor, monkeypatch):
    chat_of(desk, PAYPAL), chat_of(desk, CANADA)
    _, thread = desk.take()
    thread.reply("Hello", "U1")
    desk.settle()
    with desk.db.read() as session:
        sunday = session.get(Setting, "digest").value["week"]
    desk.age(now().date() - date.fromisoformat(sunday) + timedelta(days=3))
    with desk.db.write() as session:
        session.merge(Setting(name="digest", value={"week": "2000-01-02"}))

    monkeypatch.setenv("CANDOR_HOME", str(desk.home))
    stats = json.loads(candor("stats", "--json", "--days", "7", "--to", sunday))
    assert (stats["conversations"], stats["shares"]["handed_off"], stats["team"]["first_reply"]["count"]) == (3, 33, 1)
    sheet = dict(csv.reader(desk.manager.get("/figures.csv", days=7, to=sunday).text.splitlines()))
    assert (sheet["conversations"], sheet["shares.handed_off"], sheet["team.agents.0.name"]) == ("3", "33", "Agent One")
    assert "Handed off</span><b>33%" in desk.manager.get("", days=7, to=sunday).text
    (posted,) = eventually(lambda: [post for post in desk.slack.posts if "week" in post["text"]])
    assert all(words in json.dumps(posted) for words in ("3 conversations", "Handed off: 33%"))


def test_a_formula_stays_text_in_the_export(desk):
    chat_of(desk, '=HYPERLINK("x") get me a person')
    (row,) = csv.DictReader(desk.manager.get("/conversations.csv").text.splitlines())
    assert row["question"].startswith("'=HYPERLINK")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"from": "2026-02-02", "to": "2026-02-01"}, "after it ends"),
        ({"to": "9999-12-31"}, "Give dates"),
        ({"rating": 9}, "rating"),
    ],
)
def test_a_bad_range_or_filter_names_its_cause(desk, query, cause):
    refusal = desk.manager.get("/conversations", **query)
    assert (refusal.status_code, cause in refusal.text) == (422, True)


def test_empty_pages_say_what_to_do_next(desk):
    for path in EMPTY_AT_FIRST:
        assert 'class="card empty"' in desk.manager.get(path).text, path


def test_a_gap_gathers_wordings_and_one_step_closes_it(desk, page):
    for text in (UNKNOWN, "Can I set up a wedding registry with you?", "Do you sell bicycles?"):
        thread = desk.slack.thread_for(chat_of(desk, text, "Can I talk to a person?"))
        if "wedding" in text:
            thread.press("take", "U1")
            thread.reply("Hi Maria! We have no wedding registry, but we do sell gift cards.", "U1")
    gaps.group(desk.db, Knowledge(desk.db, SHIPPED))
    page.goto(f"{desk.url}/admin/gaps")
    expect(page.locator(".gap summary").first).to_contain_text(re.compile(r"2 handoffs\s+Do you have a wedding"))
    page.get_by_role("button", name="Add this answer").first.click()
    expect(page.get_by_role("status")).to_contain_text("Can I set up a wedding registry with you?")
    expect(page.locator(".gap", has_text="wedding")).to_have_count(0)
    for wording in (UNKNOWN, "Can I set up a wedding registry with you?"):
        assert chat_of(desk, wording).last["text"] == "We have no wedding registry, but we do sell gift cards."
    desk.manager.post("/answers/1/retire")


def test_a_thumb_down_is_reviewed_by_keyboard_with_no_score_in_sight(desk, page):
    chat = chat_of(desk, PAYPAL)
    chat.tell("thumb", seq=2, helpful=False)
    page.goto(f"{desk.url}/admin/review/thumbs")
    expect(page.locator(".thread")).to_contain_text(PAYPAL)
    assert "%" not in page.locator("main").inner_text()
    page.keyboard.press("r")
    expect(page.get_by_text("All caught up")).to_be_visible()
    with desk.db.read() as session:
        assert dict(session.execute(select(Label.origin, Label.is_right)).all()) == {"thumb": False, "agent": True}


def test_the_slider_estimates_and_its_change_can_be_undone(with_samples, page):
    page.goto(f"{with_samples.url}/admin/trust")
    page.get_by_label("Try a budget").fill("2")
    expect(page.locator("#extra_handoffs")).to_contain_text("+")
    page.get_by_role("button", name="Save").first.click()
    expect(page.get_by_text("the budget of 2%")).to_be_visible()
    page.get_by_role("link", name="See or undo changes").click()
    expect(page.locator("#log tr").first).to_contain_text(re.compile(r"Budget: 5% → 2%\s+Manager"))
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator("#log tr").first).to_contain_text("Budget: 2% → 5%")


def test_wrong_answers_over_budget_bring_a_warning(desk):
    for number, chat in enumerate([chat_of(desk, PAYPAL) for _ in range(10)]):
        verdict = re.search(r'/admin(\S+)/right"', desk.manager.get(f"/conversations/{chat.id}").text)[1]
        assert "over budget" not in desk.manager.get("").text
        desk.manager.post(f"{verdict}/{'right' if number else 'wrong'}")
    assert all("1 of 10 were wrong" in desk.manager.get(path).text for path in ("", "/trust"))


def test_a_paused_intent_is_held_back_even_as_part_of_a_message(desk):
    desk.manager.post("/controls", shadow_percent=0, paused_intents=["shipping"])
    reply = chat_of(desk, f"{PAYPAL} {CANADA}").last
    assert (reply["decision"], "PayPal" in reply["text"], "$19" in reply["text"]) == ("escalate", True, False)


def test_in_shadow_mode_every_draft_goes_to_an_agent_first(desk):
    desk.manager.post("/controls", shadow_percent=100)
    chat = chat_of(desk, PAYPAL, CANADA, f"Does the kettle have bluetooth? {CANADA}")
    assert not any(fact in text for text in chat.texts("bot") for fact in ("PayPal", "$19"))
    thread = desk.slack.thread_for(chat)
    eventually(lambda: "$19" in thread.text())
    first = next(block for block in thread.card["blocks"] if block["type"] == "actions")["elements"][0]
    thread.press("send_draft", "U1", first)
    assert "PayPal" in chat.texts("agent")[0]


def test_shadow_mode_takes_its_share_of_conversations(desk):
    desk.set(shadow_percent=50)
    decisions = {chat_of(desk, PAYPAL).last["decision"] for _ in range(25)}
    assert decisions == {"answer", "escalate"}


def test_people_sign_in_with_passwords_until_they_guess_too_often_or_are_removed(desk):
    def sign_in(password):
        return call("POST", f"{desk.url}/admin/sign-in", data={"name": "Colleague", "password": password}).status_code

    colleague = Staff(desk.db, desk.url, "Colleague", is_manager=False)
    assert (sign_in(""), colleague.post("/account", password="short").status_code) == (401, 422)
    colleague.post("/account", password=(secret := "three long words"))
    assert [sign_in(each) for each in (secret, *["wrong"] * 10, secret)] == [303, *[401] * 10, 429]

    form = re.search(r'/admin(/people/\d+)"(?:(?!/people/).)*of Colleague', desk.manager.get("/people").text, re.S)[1]
    desk.manager.post(form, role="removed")
    desk.age(timedelta(hours=2))
    assert (colleague.get("/inbox").status_code, sign_in(secret)) == (401, 401)


def test_only_wrong_passwords_count_against_an_address(desk, monkeypatch):
    def sign_in(password):
        given = {"data": {"name": "Colleague", "password": password}, "headers": {"X-Forwarded-For": "11.2.2.2"}}
        return call("POST", f"{desk.url}/admin/sign-in", **given).status_code

    monkeypatch.setitem(identities.MOST_GUESSES, "signing_in_from", 2)
    Staff(desk.db, desk.url, "Colleague").post("/account", password=(secret := "three long words"))
    assert [sign_in(each) for each in ("wrong", secret, secret, "wrong", secret)] == [401, 303, 303, 401, 429]


def test_every_page_is_accessible_and_every_link_from_a_figure_works(with_samples, page):
    links = set()
    for path in PAGES:
        page.goto(f"{with_samples.url}/admin{path}")
        found = Axe().run(page).response["violations"]
        assert [(path, v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")] == []
        links |= set(re.findall(r'href="/admin(/conversations\?[^"]+)"', page.content()))
    for link in links:
        assert call("GET", f"{with_samples.url}/admin{unescape(link)}", cookies=with_samples.manager.cookies).is_success


def test_on_a_phone_nothing_is_off_the_screen(with_samples, new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(sign_in_link(with_samples.db, with_samples.url))
    chat, _ = with_samples.request()
    beyond = """() => [...document.querySelectorAll("main *, .side *")]
        .filter((each) => each.checkVisibility() && each.getBoundingClientRect().right > innerWidth)
        .map((each) => each.outerHTML.slice(0, 80))"""
    for path in (*PAGES, f"/conversations/{chat.id}"):
        page.goto(f"{with_samples.url}/admin{path}")
        assert (path, page.evaluate(beyond)) == (path, [])


def test_samples_are_marked_never_fitted_on_and_gone_from_a_real_shop(with_samples):
    assert "Sample data" in with_samples.manager.get("").text
    real = chat_of(with_samples, PAYPAL)
    assert "Sample" not in with_samples.manager.get(f"/conversations/{real.id}").text
    assert "Sample" not in with_samples.manager.get("/conversations", q=real.id).text
    with with_samples.db.read() as session:
        assert session.scalar(select(func.count()).select_from(Label)) > 100
        assert labels.fair_ones(session, LOCAL_MODEL) == []
    leave_the_demo(with_samples.db)
    with with_samples.db.read() as session:
        assert (session.scalars(select(Conversation.id)).all(), session.scalars(select(Label)).all()) == ([real.id], [])


def test_a_hosted_models_calls_are_priced_samples_included(db, tmp_path, hosted):
    load_demo_shop(db)
    hosted.reply, hosted.cites, hosted.ignores = "Shipping to Canada is $19.", "Canada", {"n"}
    settings = Settings(
        home=tmp_path, model_prices=(1000, 9000), daily_cap=1000, **hosted.settings() | {"audit_share": 1}
    )
    with serving(db, settings) as url:
        Chat(url).say(CANADA)
        assert len(hosted.requests) == 6  # Each of one token in and one out, so a cent.
        assert "$0.0600" in Staff(db, url).get("").text


def test_the_digest_counts_unanswered_questions_and_quotes_none(desk):
    for _ in range(gaps_report.SEVERAL):
        chat_of(desk, "Does the kettle have bluetooth, asks Zebulon of Mill Lane?", "Can I talk to a person?")
    gaps.group(desk.db, Knowledge(desk.db, SHIPPED))
    with desk.db.read() as session:
        said = str(digest(session, now().date()).blocks)
    assert ("A question that caused" in said, "bluetooth" in said) == (True, False)
