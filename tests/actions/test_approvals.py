"""Requests, from the shopper's first words to the store and back."""

import re
from datetime import timedelta
from decimal import Decimal

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.understanding import house_rules
from bot.worker import executing
from models.base import now
from models.conversations import Risk
from models.orders import Order
from tests.actions import own_actions
from tests.actions.conftest import EVERY, LIVE, amounts, shows
from tests.clients import Chat, Shopper, Staff, signed_identity
from tests.desk import REFUND
from tests.standins.loopback import eventually
from tests.standins.stores import CRASH, DROP, LOST, REFUSE, Refund

CANCEL = "Please cancel order #1046, order1046@example.com, because I ordered it by mistake"


@EVERY
def test_a_refund_goes_from_the_widget_through_slack_to_the_store_and_back(desk, new_page):
    page = new_page()
    page.goto(f"{desk.url}/healthz")
    page.add_script_tag(url="/widget.js")
    shopper = Shopper(page)
    for said, asked in {
        "I'd like a refund for my kettle.": "order number",
        "order no. 1042, order1042@example.com": "reason",
        "It leaks.": "refund of the kettle, order #1042",
    }.items():
        shopper.type(said)
        expect(shopper.last("bot")).to_contain_text(asked)
    page.get_by_role("button", name="Yes, send it").click()

    thread = desk.slack.thread_for(shopper)
    for words in ("Refund for #1042, $119.00", "order number and email (weak)", "✓ Amount: $153.00 is refundable"):
        shows(thread, words)
    thread.press("approve", "U1")
    if desk.store:
        expect(page.locator(".note").last).to_contain_text("We've refunded")
        assert amounts(desk) == [119]
    else:
        expect(page.locator(".note").last).to_contain_text("is approved. It hasn't been made yet")
        thread.press("mark_done", "U2")
        expect(page.locator(".note").last).to_contain_text("We've refunded")
    shows(thread, "approved by Agent One")


def test_only_a_permitted_approver_decides(desk):
    _, thread = desk.request()
    thread.press("approve", "U2")
    thread.hint("U2", "You may not decide")
    assert desk.store.writes == []


def test_an_approver_changes_the_amount_within_what_is_refundable(desk):
    chat, thread = desk.request()
    thread.press("change_amount", "U1")
    for typed, cause in {
        "153.01": "at most $153.00",
        "0": "more than nothing",
        "1,5": "digits",
        "1.001": "decimals",
    }.items():
        assert cause in desk.slack.submit("U1", typed=typed).text
    assert "give a reason" in desk.slack.submit("U1", typed="40.5").text
    desk.slack.submit("U1", typed="40.5", reason="It has been used.\n// and badly")
    desk.slack.form("Refund $40.50 for #1042, in place of $119.00?")
    assert "approve" in thread.buttons()
    desk.slack.submit("U1")
    told = chat.told("this is a partial refund")
    assert "$" not in told  # A number and an email are not enough to be told a sum.
    assert told.endswith("“It has been used.”")
    assert amounts(desk) == [Decimal("40.50")]


def test_a_denial_gives_its_reason_and_frees_the_line(desk):
    chat, thread = desk.request()
    again, _ = desk.request()
    assert "open request for that already" in again.texts("bot")[-1]

    thread.press("deny", "U1")
    desk.slack.submit("U1", typed="It was sold as seen.")
    assert (chat.told("not approved"), chat.texts("agent")) == (chat.texts("system")[-1], ["It was sold as seen."])
    assert "Nothing changes until" in desk.request()[0].texts("bot")[-1]
    assert desk.store.writes == []


def test_the_inbox_approves_too_and_a_second_click_does_nothing(desk):
    chat, _ = desk.request()
    manager = Staff(desk.db, desk.url)
    assert "Refund for #1042, $119.00" in manager.get("/inbox").text
    approve = re.search(r'action="/admin(\S+/approve)"', manager.get(f"/conversations/{chat.id}").text)[1]
    assert [manager.post(approve).status_code for _ in range(2)] == [303, 409]
    chat.told("We've refunded")
    assert (amounts(desk), chat.read()["state"]) == ([119], "bot")


def test_a_conversation_cannot_be_closed_on_an_undecided_request(desk):
    chat, thread = desk.request()
    thread.press("take", "U1")
    thread.press("close", "U1")
    thread.hint("U1", "approved or denied first")
    assert chat.read()["state"] == "human"


@pytest.mark.parametrize("desk", ["imported"], indirect=True)
def test_policy_can_be_waived_and_the_state_of_an_order_cannot(desk):
    desk.set(return_days=0, terms_corrected_at=now())
    import_documents(desk.db, [read("sale.csv", b"Name,SKU,Price,Tags\nKettle,WF-105-BLA,119,Final-Sale")])
    _, late = desk.request()
    for words in ("✗ Return window", "✗ Final sale: Heron", "Approve as an exception"):
        shows(late, words)
    _, shipped = desk.request(CANCEL)
    with desk.db.write() as session:
        session.execute(update(Order).filter_by(name="#1046").values(fulfilment="fulfilled"))
    shipped.press("approve", "U1")
    shows(shipped, "✗ State: shipped")
    assert "approve" not in shipped.buttons()


@LIVE
def test_a_refund_made_elsewhere_after_the_card_stops_the_approval(desk):
    _, thread = desk.request()
    desk.store.orders[1042].refunds.append(Refund(Decimal(20)))
    thread.press("approve", "U1")
    shows(thread, "Stopped. Earlier refunds: $20.00 names no item")
    assert "$133.00 is refundable" in thread.text()
    assert desk.store.writes == []


@LIVE
@pytest.mark.parametrize("fault", [DROP, CRASH])
def test_a_refund_whose_answer_is_lost_is_found_and_not_repeated(desk, fault):
    chat, thread = desk.request()
    desk.store.write_faults = [fault]
    thread.press("approve", "U1")
    chat.told("We've refunded")
    assert amounts(desk) == [119]


@pytest.mark.parametrize("desk", ["woocommerce"], indirect=True)
def test_an_outcome_that_cannot_be_found_goes_to_a_person(desk):
    chat, thread = desk.request()
    desk.store.write_faults = [LOST]
    thread.press("approve", "U1")
    eventually(lambda: not desk.store.write_faults)
    desk.age(timedelta(minutes=3))
    chat.told("isn't confirmed yet")
    assert (desk.store.writes, chat.read()["state"]) == ([], "waiting")
    thread.press("retry", "U1")
    chat.told("We've refunded")
    assert amounts(desk) == [119]


@LIVE
def test_refunded_is_said_only_once_the_store_has_paid(desk):
    chat, thread = desk.request()
    desk.store.pays_slowly = True
    thread.press("approve", "U1")
    chat.told("the store is processing it")
    assert "refunded" not in " ".join(chat.texts("system"))
    desk.store.orders[1042].refunds[0].is_pending = False
    chat.told("We've refunded")


@LIVE
def test_a_refusal_reaches_the_team_with_its_cause(desk):
    chat, thread = desk.request()
    desk.store.write_faults = [REFUSE]
    thread.press("approve", "U1")
    chat.told("didn't go through")
    shows(thread, "The refund was declined")


@LIVE
def test_a_cancellation_may_still_ship_until_it_is_confirmed(desk):
    chat, thread = desk.request(CANCEL)
    assert "may still ship" in chat.texts("bot")[-1]
    thread.press("approve", "U1")
    chat.told("We've canceled order #1046")
    assert (desk.store.orders[1046].is_cancelled, amounts(desk)) == (True, [Decimal("61.50")])


@pytest.mark.parametrize("desk", ["woocommerce"], indirect=True)
def test_a_cancellation_that_stops_half_way_leaves_its_refund_to_staff(desk):
    chat, thread = desk.request(CANCEL)
    desk.store.write_faults = [DROP]
    thread.press("approve", "U1")
    chat.told("Its refund hasn't been made yet")
    shows(thread, "canceled, but not refunded")
    thread.press("deny", "U1")
    desk.slack.submit("U1", typed="We sent a gift card instead.")
    assert (amounts(desk), chat.texts("agent")) == ([], ["We sent a gift card instead."])


def test_a_shoppers_second_thoughts_void_the_buttons(desk):
    chat, thread = desk.request(CANCEL)
    button = eventually(lambda: thread.buttons().get("approve"))
    chat.say("Wait, don't cancel it, I want to keep the order.")
    thread.press("approve", "U1", button)
    thread.hint("U1", "want to keep the order")
    assert desk.store.writes == []


@EVERY
def test_an_earlier_refund_that_names_no_item_is_pointed_out(desk):
    _, thread = desk.request(REFUND.replace("1042", "1040").replace("kettle", "tea towels"))
    shows(thread, "✗ Earlier refunds: $22.00 names no item")


def test_a_long_outage_hands_a_request_back(desk, monkeypatch):
    monkeypatch.setattr(executing, "LONGEST_OUTAGE", timedelta())
    _, thread = desk.request()
    desk.store.is_down = True
    thread.press("approve", "U1")
    shows(thread, "Nothing was sent")
    assert "deny" in thread.buttons()


@LIVE
def test_an_outage_is_called_one_and_an_approval_outlasts_it(desk):
    chat, thread = desk.request()
    desk.store.is_down = True
    thread.press("approve", "U1")
    for text in ("Where is order 1042? order1042@example.com", REFUND):
        reply = Chat(desk.url).say(text)
        assert (reply["decision"], "can't reach our order system" in reply["text"]) == ("escalate", True)
    desk.store.is_down = False
    chat.told("We've refunded")


@LIVE
def test_an_address_change_needs_a_mailed_code(desk):
    chat = desk.hand_off("Please change the delivery address of order 1047, order1047@example.com")
    (letter,) = eventually(lambda: desk.mailbox.letters)
    code = re.search(r"\d{6}", letter.get_content())[0]
    assert letter["To"] == "order1047@example.com"
    assert "isn't right" in chat.say(f"{(int(code) + 1) % 10**6:06}.")["text"]
    assert "new address" in chat.say(f"{code}.")["text"]
    chat.say("5 New Street, Apt 2, Portland, OR 97201")
    chat.say("Yes.")

    thread = desk.slack.thread_for(chat)
    shows(thread, "Entered a code")
    thread.press("approve", "U1")
    chat.told("changed the delivery address")
    assert desk.store.orders[1047].address == ("5 New Street", "Apt 2", "Portland", "OR", "97201", "US")


def test_an_address_is_given_in_a_form_with_its_countrys_fields(desk, new_page):
    page = new_page()
    page.goto(f"{desk.url}/healthz")
    page.add_script_tag(url="/widget.js")
    shopper = Shopper(page)
    shopper.type("Please change the delivery address of order 1047, order1047@example.com")
    (letter,) = eventually(lambda: desk.mailbox.letters)
    shopper.type(re.search(r"\d{6}", letter.get_content())[0] + ".")
    expect(page.get_by_label("ZIP code")).to_be_visible()
    page.get_by_label("Street and number").fill("Damrak 1")
    page.get_by_label("Country").select_option(label="Netherlands")
    page.get_by_label("Postal code").fill("97201")
    page.get_by_role("textbox", name="City").fill("Amsterdam")
    shopper.press("Use this address")
    expect(page.get_by_role("alert")).to_contain_text("should look like 1234 AB")
    page.get_by_label("Postal code").fill("1012 lg")
    shopper.press("Use this address")
    expect(shopper.last("bot")).to_contain_text("to Damrak 1, Amsterdam, 1012 LG, NL")
    shopper.type("Sorry, the postcode is 1012 JS.")
    expect(shopper.last("bot")).to_contain_text("to Damrak 1, Amsterdam, 1012 JS, NL")
    shopper.press("Yes, send it")
    shows(desk.slack.thread_for(shopper), "Damrak 1, Amsterdam, 1012 JS, NL")


def test_a_shopper_who_lacks_the_number_gets_on_with_a_mailed_code(desk):
    chat = desk.hand_off("I want my money back")
    assert "send a code" in chat.say("I don't have the order number")["text"]
    chat.say("order1041@example.com", pressed=True)
    (letter,) = eventually(lambda: desk.mailbox.letters)
    assert "six-digit code" in chat.say("Thanks!")["text"]
    chat.say(re.search(r"\d{6}", letter.get_content())[0], pressed=True)
    assert "refund of 1 \u00d7 Kestrel Chef's Knife, order #1041" in chat.say("It is blunt.")["text"]


@LIVE
def test_a_signed_identity_opens_its_own_orders_and_no_others(desk):
    assert "1Z1042" not in Chat(desk.url).say("Where is order 1042? order1042@example.com")["text"]
    chat = Chat(desk.url)
    assert chat.tell("identity", token=signed_identity(desk.db, 1042)).status_code == 204
    assert "UPS 1Z1042" in chat.say("Where is my order?")["text"]
    assert "shipped" not in chat.say("Where is order #1041?")["text"]
    assert chat.tell("identity", token=signed_identity(desk.db, 1041)).status_code == 409


def test_a_forged_expired_or_everlasting_identity_is_refused(desk):
    chat, good = Chat(desk.url), signed_identity(desk.db, 1042)
    bad = [good.replace("order1042", "order1041"), "é|", *(signed_identity(desk.db, 1042, n) for n in (-1, 10**6))]
    assert [chat.tell("identity", token=token).status_code for token in bad] == [422] * 4
    assert "order number" in chat.say("Where is my order?")["text"]


def test_guesses_are_counted_across_conversations(desk):
    for guess in "abcde":
        Chat(desk.url).say(f"Where is order 1042? {guess}@example.com")
    assert Chat(desk.url).say("Where is order 1042? order1042@example.com")["decision"] == "escalate"


def test_a_shops_own_action_waits_for_approval_unless_its_class_says_that_it_only_reads(desk):
    examples = {
        "Loyalty points": ("how many loyalty points do I have", "check my points balance", "what are my reward points"),
        "Invoice copy": ("resend my invoice", "I need a copy of the invoice", "send me the VAT invoice again"),
    }
    with desk.db.write() as session:
        for (label, phrases), risk in zip(examples.items(), (Risk.LOW, Risk.HIGH), strict=True):
            house_rules.save_change(session, None, house_rules.IntentChange(label=label, risk=risk, examples=phrases))
    assert Chat(desk.url).say("How many loyalty points do I have?")["text"] == "A guest has 120 points."

    chat = desk.hand_off("Resend my invoice.")
    for text in ("1042, order1042@example.com.", "Yes."):
        chat.say(text)
    assert own_actions.resent == []
    desk.slack.thread_for(chat).press("approve", "U1")
    chat.told("The invoice is on its way.")
    assert own_actions.resent == ["#1042"]
