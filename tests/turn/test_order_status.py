import pytest


@pytest.mark.parametrize(
    ("number", "status"),
    [
        (1042, "Order #1042 shipped on December 15."),
        (1039, "was canceled"),
        (1037, "was refunded"),
        (1043, "has partly shipped"),
        (1045, "waiting for its payment"),
        (1046, "hasn't shipped yet"),
    ],
)
def test_a_number_and_its_email_get_the_status(talk, number, status):
    assert status in talk.say(f"Where is order #{number}? I'm ORDER{number}@example.com").text


def test_the_details_can_come_one_at_a_time(talk):
    assert "order number" in talk.say("where's my order?").text
    assert "email" in talk.say("1042").text
    assert "shipped on" in talk.say("order1042@example.com").text


def test_a_wrong_email_and_an_unknown_order_get_the_same_words(talk):
    wrong = talk.say("status of order 1042, order1041@example.com").text
    assert wrong == talk.say("status of order 9999, order1041@example.com").text
    assert "couldn't find" in wrong


def test_guessing_stops_after_three_tries(talk):
    for guess in "abc":
        reply = talk.say(f"status of order 1042, {guess}@example.com")
    assert reply.decision == "escalate"
    assert "shipped" not in talk.say("status of order 1042, order1042@example.com").text
