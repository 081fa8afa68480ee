"""The desk by keyboard, and at a phone's width."""

import pytest
from playwright.sync_api import expect

from tests.clients import sign_in_link
from tests.standins.mail import mail
from tests.triage.lists import in_slack


@pytest.fixture
def signed_in(desk, new_page):
    def open_at(path, **options):
        page = new_page(**options)
        page.goto(sign_in_link(desk.db, desk.url, "Inbox agent", is_manager=False))
        page.goto(f"{desk.url}/admin{path}")
        return page

    return open_at


def test_keys_select_and_open_and_stray_words_set_nothing_off(desk, signed_in):
    first, second = desk.hand_off(), desk.hand_off()
    page = signed_in("/inbox")
    page.keyboard.type("jjx")
    desk.hand_off()
    expect(page.locator(".listed")).to_have_count(3)
    page.get_by_label("What to do with those selected").select_option("take")
    with page.expect_navigation():
        page.get_by_role("button", name="Apply").click()
    with page.expect_navigation():
        page.keyboard.type("j\n")
    page.get_by_label("Your reply").blur()
    page.keyboard.type("can we snooze")
    page.keyboard.type("rWhich kettle?")
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    assert (first.read()["state"], second.texts("agent"), in_slack(desk, "snoozed")) == (
        "waiting",
        ["Which kettle?"],
        [],
    )


def test_the_shoppers_orders_are_fetched_once_and_fit_a_phone(desk, signed_in):
    desk.answer_to(mail("Let me speak to a manager.", "order1042@example.com", "x" * 150))
    page = signed_in("/inbox", viewport={"width": 360, "height": 700})
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator(".entry").click()
    expect(page.locator("#history .order")).to_contain_text("Heron Gooseneck Kettle")
    desk.card().press("take", "U1")
    expect(page.locator("#heading")).to_contain_text("With Agent One")
    assert (sum(url.endswith("/history") for url in asked), page.evaluate("document.documentElement.scrollWidth")) == (
        1,
        360,
    )
