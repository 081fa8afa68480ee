"""The audit, from the answers that were sent to the claim."""

import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from bot.runtime import SHIPPED
from bot.teaching import topics
from tests.clients import sign_in_link
from tests.desk import Desk
from tests.standins.loopback import eventually
from tests.standins.slack import Slack, Thread
from tests.web.conftest import WRAPPING, small_shop
from tests.web.test_recalls import mark

QUESTIONS = (WRAPPING, "How much is the Oak Tray?", "Can I collect in person?")


@pytest.fixture
def yesterday(db, tmp_path):
    """A quotation, a computed answer and a taught one were sent yesterday."""
    with Slack() as slack:
        for shop in small_shop(db, home=tmp_path, **slack.settings()):
            shop.follow("/answers/new", question=QUESTIONS[2], text="Yes, on Sundays.")
            shop.chats, shop.desk = [shop.ask(each) for each in QUESTIONS], Desk(db, shop.url, slack)
            shop.desk.age(timedelta(days=2))
            eventually(lambda: len(slack.posts) == 3)
            shop.desk.settle()
            yield shop
    assert slack.rejected == []


def post_of(shop, words):
    return Thread(shop.desk.slack, next(each for each in shop.desk.slack.posts if words in str(each["blocks"])))


def test_every_kind_of_answer_is_labelled_in_slack_and_the_command_gives_the_claim(
    yesterday, candor, monkeypatch, tmp_path
):
    wrapping, price, taught = (post_of(yesterday, each) for each in QUESTIONS)
    assert ("Source: Shipping: Gift wrapping costs $6." in wrapping.text(), "%" in wrapping.text()) == (True, False)
    for post, action in ((wrapping, "draw_wrong"), (price, "draw_right"), (taught, "draw_right")):
        post.press(action, "U1")
    eventually(lambda: "Agent One marked it: Wrong fact" in wrapping.text())
    eventually(lambda: [each for each in yesterday.desk.slack.hints if "/admin/recalls/1" in each["text"]])
    assert yesterday.ask(WRAPPING).last["decision"] == "escalate"

    monkeypatch.setenv("CANDOR_HOME", str(tmp_path))
    claim = json.loads(candor("audit", "--json"))
    assert [claim[name] for name in ("answers", "labels", "wrong", "at_most")] == [3, 3, 1, pytest.approx(1 / 3)]
    assert "at most 33.4% were wrong" in candor("audit")


def test_a_draw_that_is_later_found_wrong_no_longer_counts_as_right(yesterday):
    for turn in (1, 2, 3):
        yesterday.follow(f"/review/{turn}/right")
    mark(yesterday, yesterday.chats[0])
    assert "marked 1 of 3 drawn answers as wrong" in yesterday.page("/trust")


def test_erasing_a_conversation_deletes_its_draws_post(yesterday):
    yesterday.follow(f"/privacy/{yesterday.chats[0].id}/erase")
    yesterday.desk.settle()
    assert [WRAPPING in str(each) for each in yesterday.desk.slack.posts] == [False, False]


def test_on_the_dashboard_a_slip_is_corrected_and_wrong_leads_to_the_recall(yesterday, new_page):
    page = new_page()
    page.goto(sign_in_link(yesterday.db, yesterday.url))
    page.get_by_text("3 answers to mark").click()
    for key, shown in [("r", WRAPPING), ("b", "Oak Tray"), ("w", "This one is marked: Right")]:
        expect(page.locator("main")).to_contain_text(shown)
        page.wait_for_load_state()
        with page.expect_navigation():
            page.keyboard.press(key)
    expect(page.get_by_role("link", name="Mend it")).to_be_visible()
    eventually(lambda: "Manager marked it: Wrong fact" in post_of(yesterday, WRAPPING).text())


def test_the_overview_says_what_was_finished_and_asked_and_each_figure_is_its_list(yesterday):
    yesterday.ask("How long does delivery take?")
    yesterday.ask("I want my money back")
    yesterday.desk.age(timedelta(minutes=2))
    topics.read_some(yesterday.db, SHIPPED)
    page = yesterday.page("")
    wanted = [
        "4 of 5",
        "<b>0.3</b>",
        "How long does delivery take?",
        "refund request",
        "Oak Tray",
        "No question stands out",
    ]
    assert [each for each in wanted if each not in page] == []
    lists = {"finished": "true", "topic": "delivery_time", "tag": "refund request", "product": "oak-tray"}
    sizes = [
        yesterday.page("/conversations", **{name: value}).count('href="/admin/conversations/')
        for name, value in lists.items()
    ]
    assert sizes == [4, 1, 1, 1]


def test_a_reason_that_has_fallen_to_nothing_is_still_compared(small):
    small.ask("I want my money back")
    Desk(small.db, small.url, Slack()).age(timedelta(days=8))
    small.ask(WRAPPING)
    assert "Refund request" in small.page("", days=7).partition("Why they were handed off")[2].partition("</table>")[0]
    assert "Why they were handed off,Refund request,0,1" in small.page("/report.csv", days=7)
