"""An agent looks up an order and raises or amends a request, in Slack and in the inbox."""

import re

import pytest

from tests.actions.conftest import EVERY, amounts, shows
from tests.clients import Staff
from tests.standins.loopback import eventually

DETAILS = "It's order 1042, order1042@example.com"


def looked_up(desk, thread, button="look_up_order", user="U2", **fields):
    thread.press(button, user)
    desk.slack.submit(user, **fields)
    eventually(lambda: desk.slack.views[-1]["callback_id"] != "looking")
    return desk.slack.views[-1]


def lines(view):
    return [block["block_id"] for block in view["blocks"] if block.get("block_id", "").startswith("line ")]


@EVERY
def test_an_agent_who_took_the_chat_early_raises_the_request_once_and_it_waits_for_approval(desk):
    chat, thread = desk.take("U2")
    chat.post(DETAILS)
    view = looked_up(desk, thread)
    desk.slack.form("Heron Gooseneck Kettle")
    kettle, _ = lines(view)
    assert "from 0 to 1" in desk.slack.submit("U2", view, kind="refund", reason="It leaks", **{kettle: "2"}).text
    for _ in range(2):
        assert desk.slack.submit("U2", view, kind="refund", reason="It leaks", **{kettle: "1"}).text == ""
    assert [text for text in chat.texts("system") if "put in your partial refund" in text] == [chat.told("has put in")]
    for words in ("Refund for #1042, $119.00", "Raised by Agent Two: It leaks", "✓ Ownership"):
        shows(thread, words)
    thread.press("approve", "U2")
    thread.hint("U2", "You may not decide")
    thread.press("approve", "U1")
    chat.told("We've refunded" if desk.store else "is approved")


@pytest.mark.parametrize("said", ["Order 1042, order1041@example.com", "order1042@example.com", "Order 1042"])
def test_an_order_that_the_shopper_has_not_shown_to_be_theirs_gives_no_details_and_no_form(desk, said):
    chat, thread = desk.take("U2")
    chat.post(said)
    assert "submit" not in looked_up(desk, thread, number="1042")
    shown = desk.slack.form("Nothing in this chat shows")
    assert ("Kettle" in shown, "example.com" in shown) == (False, False)


def test_an_unknown_order_and_an_outage_are_named_in_the_form(desk):
    _, thread = desk.take("U2")
    looked_up(desk, thread, number="9999")
    desk.slack.form("Shopify has no order 9999")
    desk.store.is_down = True
    desk.slack.submit("U2", number="1042")
    desk.slack.form("Try again in a moment")


def test_amending_changes_the_items_and_voids_the_old_buttons(desk):
    chat, thread = desk.request()
    old = eventually(lambda: thread.buttons().get("approve"))
    view = looked_up(desk, thread, "amend_request")
    _, coffee = lines(view)
    assert "Press Take first" in desk.slack.submit("U2", view, **{coffee: "1"}).text
    thread.press("take", "U2")
    desk.slack.submit("U2", view, **{coffee: "1"})
    shows(thread, "Refund for #1042, $136.00")
    thread.press("approve", "U1", old)
    thread.hint("U1", "moved on")
    thread.press("approve", "U1")
    chat.told("We've refunded")
    assert amounts(desk) == [136]


def in_the_inbox(desk, said):
    chat, manager = desk.hand_off("Talk to a person"), Staff(desk.db, desk.url)
    manager.post(f"/conversations/{chat.id}/take")
    chat.post(said)
    path = f"/conversations/{chat.id}/order"
    key = re.search(r'name="key" value="(\w+)"', manager.get(path).text)[1]
    return chat, manager, lambda **fields: manager.post(path, key=key, **fields)


def test_a_refund_that_names_no_item_needs_a_reason_and_is_told_as_partial(desk):
    chat, _, send = in_the_inbox(desk, DETAILS)
    refused = send(kind="refund", reason="It came <late>", amount="10")
    assert (refused.status_code, "It came &lt;late&gt;" in refused.text) == (409, True)
    assert send(kind="refund", reason="Late", amount="154", explanation="Sorry.").status_code == 409
    assert send(kind="refund", reason="Late", amount="10", explanation="For the delay.").status_code == 303
    desk.slack.thread_for(chat).press("approve", "U1")
    assert "For the delay." in chat.told("We've refunded part of order #1042")
    assert amounts(desk) == [10]


def test_an_agents_request_meets_the_same_checks(desk):
    _, manager, send = in_the_inbox(desk, DETAILS.replace("1042", "1046"))
    address = {"street": "5 New Street", "city": "Portland", "region": "OR", "postcode": "97201", "country": "US"}
    assert "needs a sign-in or a code" in send(kind="address_change", reason="Moved", **address).text
    assert "Choose what" in send(kind="return", reason="Unshipped").text
    assert "Approvals and to-dos" not in manager.get("/inbox").text


def test_a_refund_that_is_amended_to_fewer_items_is_told_as_partial_with_the_agents_reason(desk):
    chat, thread = desk.request(
        "I want a refund for everything in order #1042, order1042@example.com, because it leaks"
    )
    thread.press("take", "U2")
    view = looked_up(desk, thread, "amend_request")
    kettle, coffee = lines(view)
    desk.slack.submit("U2", view, **{kettle: "0", coffee: "1"}, explanation="Only one bag was torn.")
    shows(thread, "Refund for #1042, $17.00")
    thread.press("approve", "U1")
    told = chat.told("We've refunded")
    assert ("partial refund" in told, "Only one bag was torn." in told) == (True, True)
