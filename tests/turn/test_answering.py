import pytest


@pytest.mark.parametrize(
    ("question", "fact", "title"),
    [
        ("What's the delivery time to Japan?", "10 to 16 business days", "Shipping"),
        ("how long do I have to return an item?", "45 days", "Returns and refunds"),
        ("What's your returns window?", "45 days", "Returns and refunds"),
        ("Do you accept PayPal?", "PayPal", "Which payment methods do you accept?"),
        ("How much is the 12-inch skillet?", "$110.00", "Forge Cast Iron Skillet"),
        ("Where is the dutch oven made?", "France", "Hearth Dutch Oven"),
    ],
)
def test_an_answer_states_the_fact_and_cites_its_source(talk, question, fact, title):
    reply = talk.say(question)
    assert reply.decision == "answer"
    assert fact in reply.text
    assert reply.cited()[0]["title"] == title
    assert fact in reply.cited()[0]["quote"]


def test_a_draft_has_its_fact_and_source_whether_or_not_it_is_sent(talk):
    draft = talk.say("Do you have gift cards?").attempt
    assert "$20 to $300" in draft.text
    assert draft.sources[0].title == "Do you sell gift cards?"


@pytest.mark.parametrize(("page", "country"), [("harbor-teapot", "Portugal"), ("kestrel-chefs-knife", "Japan")])
def test_it_means_the_product_on_the_page(talk, page, country):
    assert country in talk.say("Where is it made?", on=page).text


def test_a_question_about_the_shop_is_answered_from_any_products_page(talk):
    assert "6 to 10 business days" in talk.say("how long does shipping to Canada take", on="morning-mug").text


def test_a_broad_question_gets_the_main_rule(talk):
    assert "45 days" in talk.say("what's your return policy?").text


def test_it_with_no_product_in_view_gets_a_question_back(talk):
    assert talk.say("Is it dishwasher safe?").text == "Which product do you mean?"


def test_what_the_shop_never_says_is_handed_off(talk):
    assert talk.say("Does the kettle have bluetooth?").decision == "escalate"


def test_off_topic_is_declined_and_a_greeting_is_returned(talk):
    assert talk.say("What is the capital of Mongolia?").decision == "decline"
    assert talk.say("hi there").decision == "clarify"


def test_an_error_anywhere_in_a_turn_ends_in_a_handoff(talk, shop, monkeypatch, crashes):
    monkeypatch.setattr(shop.knowledge, "understand", lambda *message: 1 / 0)
    reply = talk.say("Do you take PayPal?")
    assert (reply.decision, reply.reason) == ("escalate", "turn_failed")
    assert "ZeroDivisionError" not in reply.text
    assert isinstance(crashes.pop(), ZeroDivisionError)
