"""Mail holds a link to the whole chat, so it goes only to an address that matched an order or was left for it."""

import pytest


def test_an_email_that_fails_a_lookup_is_not_mailed_and_the_one_that_matches_is(chat):
    chat.say("I want my money back")
    assert "couldn't find" in chat.say("1036, stranger@example.com", pressed=True)["text"]
    assert not chat.read()["has_email"]
    chat.say("order1036@example.com", pressed=True)
    assert chat.read()["email"] == "order1036@example.com"


@pytest.mark.parametrize("said", ["Where is order 1037? another@example.com", "My wife, wife@example.com, is upset."])
def test_an_email_in_passing_is_not_taken_for_the_shoppers_own(chat, said):
    chat.say("Talk to a person", wants_person=True)
    assert chat.say(said)["text"]
    assert not chat.read()["has_email"]


def test_the_shopper_sees_changes_and_withdraws_the_address(chat):
    chat.say("Talk to a person", wants_person=True)
    assert "first@example.com" in chat.say("first@example.com", pressed=True)["text"]
    assert chat.read()["email"] == "first@example.com"
    chat.tell("email", email="second@example.com")
    chat.say("Where is order 1038? order1038@example.com")
    assert chat.read()["email"] == "second@example.com"
    assert [chat.tell("email/withdraw").status_code for _ in range(2)] == [204, 204]
    assert (chat.read()["has_email"], chat.texts("system").count("OK, we won't email you about this chat.")) == (
        False,
        1,
    )
    chat.say("Where is order 1038? order1038@example.com")
    assert not chat.read()["has_email"]
