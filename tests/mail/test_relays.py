"""Contact forms and groups."""

import pytest

from bot.mail import reading
from bot.mail.machines import NOTICE
from bot.mail.relays import SHOPIFYS, Relays
from bot.privacy import shoppers_data
from tests.actions.conftest import shows
from tests.mail.test_letters import CANADA, OWNER
from tests.standins.mail import mail, words_of

GROUP = {"X_Original_Sender": "ann@example.com", "Precedence": "list", "List_Id": "<care.shop.example>"}
RELAYS = {
    "info@shop.example": {"Reply_To": "Ann <ann@example.com>"},
    "noreply@forms.example": {"Reply_To": "ann@example.com", "Auto_Submitted": "auto-generated"},
    "care@shop.example": GROUP | {"Reply_To": "ann@example.com"},
}


def through_shopify(text, email):
    fields = {"Country Code": "US", "Name": "Ann Lee", "Email": email, "Phone Number": "", "Body": text}
    body = "You have a new message.\n\n" + "\n\n".join(f"{name}:\n{value}" for name, value in fields.items())
    return mail(body, "Wrenfield <mailer@shopify.com>", "New customer message on May 4 at 9:15", Reply_To=email)


def test_shopifys_form_is_answered_to_the_shopper(desk):
    letter = desk.answer_to(through_shopify(CANADA, "ann@example.com"))
    desk.settle()
    assert (letter.recipients, "$19" in words_of(letter), desk.slack.posts) == (["ann@example.com"], True, [])
    with desk.db.read() as session:
        assert shoppers_data.export(session, "ann@example.com")["conversations"] == []


def test_a_form_opens_an_order_only_for_the_orders_own_address(desk):
    asked = f"Where is order #1042? I ordered with {OWNER}."
    assert "1Z1042" not in words_of(desk.answer_to(through_shopify(asked, "eve@example.com")))
    letter = desk.answer_to(through_shopify(asked, OWNER))
    assert ("1Z1042" in words_of(letter), letter.recipients) == (True, [OWNER])


@pytest.mark.parametrize("relay", RELAYS)
def test_an_unknown_relay_reaches_an_agent_who_answers_the_shopper(desk, relay):
    desk.post(mail(CANADA, relay, **RELAYS[relay]))
    shows(thread := desk.card(), "not among the forms and groups")
    desk.settle()
    assert desk.mailbox.letters == []
    assert desk.next_letter(lambda: thread.press("send_draft", "U1")).recipients == ["ann@example.com"]


@pytest.mark.parametrize("relay", RELAYS)
def test_a_relay_that_the_manager_names_is_answered_by_the_bot(desk, relay):
    desk.manager.post("/settings", relays=f"other@shop.example, {relay}")
    letter = desk.answer_to(mail(CANADA, relay, **RELAYS[relay]))
    assert (letter.recipients, "$19" in words_of(letter)) == (["ann@example.com"], True)


FIELDS = "Name: Ann\nEmail: ann@example.com\nWhat is it about?: Order 1042\nMessage: Thanks"


@pytest.mark.parametrize(
    ("sent", "sender", "is_held", "machine"),
    [
        (mail(FIELDS, "kontakt@laden.example"), "ann@example.com", True, ""),
        (mail("From: Ann <ann@example.com>\nMessage Body:\nHi", "named@shop.example"), "ann@example.com", False, ""),
        (mail("Hi", "eve@example.com", **GROUP | {"List_Id": "<help.shop.example>"}), "ann@example.com", True, ""),
        (
            mail(
                FIELDS, "help@shop.example", **GROUP | {"List_Id": "<help.shop.example>", "X_Original_Sender": SHOPIFYS}
            ),
            "ann@example.com",
            False,
            "",
        ),
        (
            mail("A jug, $9", "named@shop.example", "[Loft]: New order #12", Reply_To="ann@example.com"),
            "named@shop.example",
            False,
            NOTICE,
        ),
        (
            mail("Help", "named@shop.example", "My new order has been lost", Reply_To="ann@example.com"),
            "ann@example.com",
            False,
            "",
        ),
    ],
    ids=[
        "any form",
        "contact form 7",
        "a false group",
        "a form through a group",
        "an order's notice",
        "about an order",
    ],
)
def test_who_is_behind_a_mail(sent, sender, is_held, machine):
    found = Relays("help@shop.example", ["named@shop.example"]).unwrapped(reading.read(sent.as_bytes()))
    assert (found.sender, bool(found.held), found.machine) == (sender, is_held, machine)


def test_a_forms_other_fields_are_read_with_its_message():
    found = Relays("help@shop.example", []).unwrapped(reading.read(mail(FIELDS, SHOPIFYS, "New message").as_bytes()))
    assert found.said.text == "What is it about?: Order 1042"
