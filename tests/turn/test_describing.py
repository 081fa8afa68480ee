"""A shopper describes a product of the demo shop, and does not name it."""

import pytest

from bot.knowledge import questions


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("is the chopping block in stock", "End-Grain Cutting Board is in stock"),
        ("how much is the cast iron frying pan", "Forge Cast Iron Skillet"),
    ],
)
def test_other_words_for_a_product_find_it(talk, question, words):
    assert words in talk.say(question).attempt.text


@pytest.mark.parametrize(
    "question",
    [
        "how much is the toaster",
        "how much is the copper jam pan",
        "how much is the dutch oven lid",
        "is the air fryer dishwasher safe",
    ],
)
def test_what_the_shop_does_not_sell_gets_no_other_products_answer(talk, question):
    assert talk.say(question).decision != "answer"


def test_a_doubtful_match_is_offered_and_not_assumed(talk, monkeypatch):
    monkeypatch.setattr(questions, "A_RIVAL", 0.4)  # Its chance is 0.25, on either side of the limit by processor.
    assert talk.say("how much is the wooden spoon pack").text.endswith("Do you mean the Beech Spoon Set?")


def test_a_rule_that_takes_two_lines_is_no_less_sure_for_that(talk):
    reply = talk.say("Is there a warranty?")
    assert (reply.decision, "lifetime warranty" in reply.text) == ("answer", True)


def test_a_question_about_any_order_asks_for_no_order_number(talk):
    assert talk.say("can i pay for my order by bank transfer").reason != "order_details"
