"""Contact forms and groups."""

import pytest

from bot.handoff import privacy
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
        assert privacy.export(session, "ann@example.com")["conversations"] == []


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
