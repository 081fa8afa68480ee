"""What the shopper hears when a refund is partial, slow, by hand, denied or taken back."""

import re
from datetime import timedelta
from decimal import Decimal

import pytest

from tests.actions.conftest import EVERY, LIVE, amounts, shows
from tests.actions.test_approvals import CANCEL
from tests.clients import Staff
from tests.desk import REFUND
from tests.standins.loopback import eventually
from tests.standins.stores import Refund

TAKEN_BACK = "Actually, please don't refund me."


def cut_to_20(desk, thread):
    thread.press("change_amount", "U1")
    desk.slack.submit("U1", typed="20", reason="Only the lid is faulty.")
    desk.slack.submit("U1")


@EVERY
def test_the_rest_of_a_partial_refund_is_approved_later_and_once(desk):
    chat, thread = desk.request()
    cut_to_20(desk, thread)
    if not desk.store:
        thread.press("mark_done", "U2")
    assert "Only the lid is faulty" in chat.told("We've refunded part of order #1042")
    button = eventually(lambda: thread.buttons().get("refund_rest"))
    assert button["text"]["text"] == "Refund the other $99.00"
    thread.press("refund_rest", "U2", button)
    thread.hint("U2", "You may not decide")
    for _ in range(2):
        thread.press("refund_rest", "U1", button)
    thread.hint("U1", "moved on")
    if not desk.store:
        thread.press("mark_done", "U2")
    chat.told("That is the rest of your refund")
    assert "That is the rest of your refund" in chat.say("How much did you refund?")["text"]
    if desk.store:
        order = desk.store.orders[1042]
        assert (amounts(desk), order.returned(order.lines[0])) == ([20, 99], 1)


def test_the_inbox_asks_before_it_refunds_a_changed_amount(desk):
    chat, _ = desk.request()
    manager = Staff(desk.db, desk.url)
    path = re.search(r'action="/admin(\S+/change_amount)"', manager.get(f"/conversations/{chat.id}").text)[1]
    refused = manager.post(path, typed="2o", reason="Only the <lid>.")
    assert ("digits and a point" in refused.text, "Only the &lt;lid&gt;." in refused.text) == (True, True)
    assert "Refund $20.00 for #1042, in place of $119.00?" in manager.post(path, typed="20", reason="The lid.").text
    assert "Waiting for approval" in manager.get("/inbox").text
    assert [manager.post(path, typed="20", reason="The lid.", confirmed="true").status_code for _ in "12"] == [303, 409]
    chat.told("partial refund")
    assert amounts(desk) == [20]


@LIVE
def test_a_bank_transfer_is_called_refunded_only_when_a_person_has_sent_it(desk):
    desk.store.orders[1042].gateway = "bacs"
    chat, thread = desk.request()
    shows(thread, "Payment: Bank transfer, so you will have to send the money yourself")
    thread.press("approve", "U1")
    shows(thread, "Pay it back yourself")
    assert "hasn't been made yet" in chat.texts("system")[-1]
    thread.press("mark_done", "U2")
    chat.told("We've refunded")

    _, again = desk.request()  # Nobody recorded it in the store.
    shows(again, "$119.00 has been refunded")
    assert desk.store.writes == []


def test_a_cancellation_whose_refund_fails_says_so(desk):
    chat, thread = desk.request(CANCEL)
    desk.store.fails_to_pay = True
    thread.press("approve", "U1")
    chat.told("Its refund hasn't been made yet")
    chat.say("Actually, please don't cancel it.")
    shows(thread, "Withdrawn by the shopper")
    assert ("canceled, but not refunded" in thread.text(), "close_withdrawn" in thread.buttons()) == (True, False)


def test_an_order_that_reaches_the_warehouse_goes_back_to_the_approver(desk):
    _, thread = desk.request(CANCEL)
    desk.store.orders[1046].is_with_warehouse = True
    thread.press("approve", "U1")
    shows(thread, "Stopped. Warehouse")
    assert desk.store.writes == []


def test_a_refund_may_be_pending_over_a_weekend_and_through_an_outage(desk):
    chat, thread = desk.request()
    desk.store.pays_slowly = True
    thread.press("approve", "U1")
    chat.told("two business days")
    desk.store.faults = ["down"]
    desk.age(timedelta(days=4))
    eventually(lambda: not desk.store.faults)
    desk.store.orders[1042].refunds[0].is_pending = False
    desk.age(timedelta(hours=1))
    chat.told("We've refunded")
    assert "isn't confirmed" not in " ".join(chat.texts("system"))
    assert not any("Still waiting" in line for line in thread.lines())


def test_a_refund_that_stays_pending_goes_to_a_person(desk):
    chat, thread = desk.request()
    desk.store.pays_slowly = True
    thread.press("approve", "U1")
    chat.told("two business days")
    desk.age(timedelta(days=6))
    chat.told("isn't confirmed yet")


def test_a_denials_reason_reaches_a_shopper_whom_a_colleague_holds(desk):
    chat, thread = desk.request()
    thread.press("take", "U2")
    thread.press("deny", "U1")
    desk.slack.submit("U1", typed="It was sold as seen.\n// They tried this before")
    assert chat.told("not approved").endswith("“It was sold as seen.”")


def test_a_waiting_request_that_is_taken_back_is_marked_and_any_agent_closes_it(desk):
    chat, thread = desk.request()
    assert "marked your refund for order #1042 as withdrawn" in chat.say(TAKEN_BACK)["text"]
    shows(thread, "Withdrawn by the shopper")
    assert thread.buttons()["approve"]["text"]["text"] == "Approve anyway"
    thread.press("close_withdrawn", "U2")
    chat.told("is withdrawn, as you asked")
    assert (chat.read()["state"], desk.store.writes) == ("bot", [])


def test_a_shopper_may_want_it_after_all(desk):
    chat, thread = desk.request()
    chat.say(TAKEN_BACK)
    assert "is back on" in chat.say("Sorry, I do want a refund.")["text"]
    shows(thread, "I do want a refund")
    thread.press("approve", "U1")
    chat.told("We've refunded")


def test_it_is_marked_while_an_agent_has_the_chat(desk):
    chat, thread = desk.request()
    thread.press("take", "U2")
    button = eventually(lambda: thread.buttons().get("approve"))
    for text in (TAKEN_BACK, "Is that ok?"):
        chat.post(text)
    shows(thread, f"The shopper has since written “{TAKEN_BACK}” “Is that ok?”")
    thread.press("approve", "U1", button)
    thread.hint("U1", "don't refund me")


def test_an_approved_request_that_is_taken_back_is_never_sent(desk):
    chat, thread = desk.request()
    desk.store.is_down = True
    thread.press("approve", "U1")
    chat.say(TAKEN_BACK)
    desk.store.is_down = False
    shows(thread, "Stopped before it was sent")
    assert desk.store.writes == []


@pytest.mark.parametrize("how", ["by hand", "slowly"])
def test_one_that_is_under_way_is_marked_and_the_shopper_is_told_that_it_may_be_too_late(desk, how):
    desk.store.pays_slowly, desk.store.orders[1042].gateway = True, "bacs" if how == "by hand" else "card"
    chat, thread = desk.request()
    thread.press("approve", "U1")
    chat.told("is approved")
    assert "may be too late" in chat.say(TAKEN_BACK)["text"]
    shows(thread, "Withdrawn by the shopper")
    assert chat.read()["state"] == "waiting"


def test_a_manager_approves_together_only_what_passes_and_is_as_they_saw_it(desk):
    asked = {1042: "kettle", 1041: "knife", 1044: "apron", 1040: "tea towels"}  # The last was partly refunded.
    chats = {n: desk.request(REFUND.replace("1042", str(n)).replace("kettle", item))[0] for n, item in asked.items()}
    manager = Staff(desk.db, desk.url)
    shown = re.findall(r'name="request" value="(\S+)"', manager.get("/inbox").text)
    chats[1044].say(TAKEN_BACK)
    assert Staff(desk.db, desk.url, "Agent", is_manager=False).post("/inbox/approve", request=shown).status_code == 403
    results = [manager.post("/inbox/approve", request=shown).headers["location"] for _ in range(2)]
    assert results == ["/admin/inbox?approved=2&left=1", "/admin/inbox?approved=0&left=3"]
    for number in (1042, 1041):
        chats[number].told("We've refunded")
        assert "approved by Manager" in manager.get(f"/conversations/{chats[number].id}").text
    assert sorted(amounts(desk)) == [Decimal(119), Decimal(128)]


@LIVE
def test_a_refund_that_only_leaves_out_the_shipping_takes_unshipped_items_off_the_order(desk):
    chat, thread = desk.request(REFUND.replace("1042", "1046").replace("the kettle", "all three jars"))
    thread.press("change_amount", "U1")
    desk.slack.submit("U1", typed="54", reason="We don't refund shipping.")
    desk.slack.submit("U1")
    chat.told("partial refund")
    order = desk.store.orders[1046]
    assert order.to_ship(order.lines[0]) == 0
    thread.press("refund_rest", "U1")
    assert "partial" not in chat.told("That is the rest")
    assert amounts(desk) == [54, Decimal("7.50")]


def test_the_rest_is_not_paid_unasked_once_another_refund_has_been_made(desk):
    chat, thread = desk.request()
    cut_to_20(desk, thread)
    chat.told("partial refund")
    desk.store.orders[1042].refunds.append(Refund(Decimal(30)))
    thread.press("refund_rest", "U1")
    shows(thread, "Stopped. Earlier refunds: $30.00 names no item")
    assert (amounts(desk), "amend_request" in thread.buttons()) == ([20], False)
