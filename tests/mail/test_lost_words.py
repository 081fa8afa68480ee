"""Wherever a shopper puts their words, the bot or a person reads them."""

import pytest

from tests.actions.conftest import shows
from tests.mail.test_letters import CANADA, OWNER, PAYPAL
from tests.standins.mail import mail, reply_to, words_of


def reaches_a_person(desk, message, words):
    desk.post(message)
    shows(desk.card(), words)
    assert words in desk.page()


def test_second_thoughts_under_a_greeting_reach_the_approver(desk):
    asking = desk.answer_to(mail("I want a refund for the kettle because it leaks.", OWNER, "Order #1042"))
    filed = desk.answer_to(reply_to(asking, "Yes"))
    desk.post(reply_to(filed, "Hello,\nThanks, but leave it for now.\nAnn", f"Ann <{OWNER}>"))
    shows(desk.card(), "Thanks, but leave it for now.")


def test_a_forward_with_no_question_of_its_own(desk):
    text = "FYI\n\n---------- Forwarded message ---------\nFrom: Bo <bo@example.com>\nSubject: Mug\n\nIt came chipped."
    reaches_a_person(desk, mail(text, subject="Fwd: Mug"), "It came chipped.")


@pytest.mark.parametrize("prefix", ["", "Re: "])
def test_a_request_in_a_changed_subject(desk, prefix):
    letter = desk.answer_to(mail(CANADA))
    reaches_a_person(desk, reply_to(letter, "Thanks", subject=f"{prefix}I want my money back"), "my money back")


@pytest.mark.parametrize("mark", ["> ", ""])
def test_an_answer_that_is_typed_into_our_own_letter(desk, mark):
    letter = desk.answer_to(mail(CANADA))
    first, *rest = words_of(letter).splitlines()
    lines = ["From: Shop <chat@shop.example>", "Subject: Re: A question", "", first, "Mine cost double", *rest]
    answer = reply_to(letter, "")
    answer.set_content("Thanks\n\n" + "\n".join(mark + line for line in lines))
    reaches_a_person(desk, answer, "Mine cost double")


def test_two_senders_with_one_message_id_are_each_answered_once(desk):
    for sender, text in [("ann@example.com", CANADA), ("bo@example.com", PAYPAL)] * 2:
        desk.post(mail(text, sender, Message_ID="<1@localhost>"))
    desk.settle()
    assert sorted(each["To"] for each in desk.mailbox.letters) == ["ann@example.com", "bo@example.com"]


def test_a_reaction_gets_no_reply_and_no_card(desk):
    desk.post(reply_to(desk.answer_to(mail(CANADA)), "🙏\n\nAnn reacted via Gmail"))
    desk.settle()
    assert (len(desk.mailbox.letters), desk.slack.posts) == (1, [])


def test_an_unmarked_auto_responder_gets_two_replies(desk):
    letter = desk.answer_to(mail(CANADA))
    for ticket in range(4):
        desk.post(reply_to(letter, f"We have your message as ticket {ticket}. How much is shipping to Canada?"))
        desk.settle()
        letter = desk.mailbox.letters[-1]
    assert len(desk.mailbox.letters) == 2


def test_mail_that_fails_dmarc_is_only_drafted(desk):
    desk.post(mail(CANADA, Authentication_Results="mx.example.com; spf=pass; dmarc=fail header.from=example.com"))
    shows(desk.card(), "failed DMARC")
    desk.settle()
    assert desk.mailbox.letters == []
