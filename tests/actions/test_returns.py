"""A return, from its terms to its refund."""

from datetime import timedelta

import pytest

from models.base import now
from tests.actions.conftest import EVERY, amounts, shows
from tests.clients import Staff

RETURN = "I want to return the kettle from order #1042, order1042@example.com, because it is too small"
HOW = {
    "return_instructions": "Use the original box.",
    "return_address": "Returns\n1 Depot Road",
    "return_link": "https://returns.example/{order}",
}


def terms(desk, text=RETURN):
    return desk.hand_off(text).texts("bot")[-1]


def shipped_ago(desk, days):
    order = desk.store.orders[1042]
    order.shipped_at, order.placed_at = now() - timedelta(days=days), now() - timedelta(days=days + 1)


@pytest.mark.parametrize(
    ("days", "fee", "told"),
    [
        (3, "6", ["within our 30-day return window", "A return fee of $6.00 comes off your refund"]),
        (31, "0", ["30-day return window ended", "There is no return fee"]),
        (3, "", ["The team will confirm whether a fee applies"]),
    ],
)
def test_the_window_and_the_fee_are_told_before_it_is_filed(desk, days, fee, told):
    shipped_ago(desk, days)
    desk.set(return_days=30, return_fee=fee, terms_corrected_at=now())
    said = terms(desk)
    assert [words for words in [*told, "Shall I send it"] if words not in said] == []


def test_an_order_keeps_the_terms_under_which_it_was_placed_unless_they_are_corrected(desk):
    desk.set(return_days=30, return_fee="4")
    desk.age(timedelta(days=60))
    shipped_ago(desk, 20)
    manager = Staff(desk.db, desk.url)
    for days in (10, 14):
        manager.post("/settings", return_days=days, return_fee="9")
    chat, thread = desk.request(RETURN)
    assert all(words in chat.texts("bot")[0] for words in ("within our 30-day", "$4.00"))
    shows(thread, "✓ Return window: 20 of 30 days")
    manager.post("/settings", return_days=14, corrects_terms="on")
    assert "14-day return window ended" in terms(desk)


def test_the_window_is_judged_on_the_day_that_the_shopper_asked(desk):
    shipped_ago(desk, 29)
    desk.set(return_days=30, terms_corrected_at=now(), **HOW)
    chat, thread = desk.request(RETURN)
    desk.age(timedelta(days=5))
    shipped_ago(desk, 34)
    thread.press("approve", "U1")
    chat.told("is approved")


@EVERY
def test_an_approved_return_comes_with_the_instructions_the_address_and_the_link(desk):
    desk.set(**HOW)
    chat, thread = desk.request(RETURN)
    thread.press("approve", "U1")
    assert chat.told("is approved").split("\n\n") == [
        "Your return for order #1042 is approved.",
        "Use the original box.",
        "Send it to:\nReturns\n1 Depot Road",
        "Our returns page: https://returns.example/1042",
        "We'll see to your refund once it reaches us.",
    ]
    assert chat.read()["state"] == "bot"


def test_an_approver_can_give_a_label(desk):
    chat, thread = desk.request(RETURN)
    thread.press("approve_with_label", "U1")
    assert "https://" in desk.slack.submit("U1", typed="javascript:alert(1)").text
    desk.slack.submit("U1", typed="https://carrier.example/label.pdf")
    chat.told("Your return label: https://carrier.example/label.pdf")


def test_with_no_instructions_the_shopper_stays_with_the_team(desk):
    chat, thread = desk.request(RETURN)
    thread.press("approve", "U1")
    chat.told("The team will write here with how to send it back")
    shows(thread, "Tell the shopper how to send it back")
    assert chat.read()["state"] == "waiting"


@pytest.mark.parametrize("desk", ["woocommerce"], indirect=True)
def test_a_parcel_that_comes_back_is_refunded_less_the_fee_after_an_approval(desk):
    desk.set(return_fee="6", **HOW)
    chat, thread = desk.request(RETURN)
    thread.press("approve", "U1")
    shows(thread, "Waiting for the parcel")
    thread.press("refund_return", "U2")
    shows(thread, "Refund for #1042, $113.00")
    assert desk.store.writes == []
    thread.press("approve", "U1")
    assert "The return fee of $6.00 was taken off" in chat.told("We've refunded")
    assert amounts(desk) == [113]


def test_a_refund_of_what_shopify_is_still_waiting_for_needs_an_exception(desk):
    desk.set(**HOW)
    chat, thread = desk.request(RETURN)
    thread.press("approve", "U1")
    chat.told("is approved")
    shows(desk.request()[1], "✗ Return: one was approved for these items")


def test_a_fee_that_changes_before_the_yes_is_told_and_confirmed_again(desk):
    desk.set(return_fee="6")
    chat = desk.hand_off(RETURN)
    desk.set(return_fee="7.50", terms_corrected_at=now())
    assert "$7.50" in chat.say("Yes.")["text"]
    assert "Nothing changes until" in chat.say("Yes.")["text"]


def test_no_window_is_stated_that_the_shop_has_not_given(desk):
    desk.set(return_days="", terms_corrected_at=now())
    told = terms(desk)
    assert ("still in time" in told, "-day" in told) == (True, False)
