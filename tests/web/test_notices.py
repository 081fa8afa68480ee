"""Which replies a notice leads, and what a paused intent holds back."""

import pytest

from bot.cli.demo import load_demo_shop
from bot.core.settings import Settings
from tests.clients import Chat, serving
from tests.web.conftest import SmallShop

LATE = "Our carrier is running three days late."
DELIVERY = (
    "How long does delivery take?",
    "when will my stuff get here if I order today",
    "How long does shipping to Canada take?",
    "how soon do you dispatch?",
    "Do you have express shipping?",
)


@pytest.fixture
def shop(db, tmp_path):
    load_demo_shop(db)
    with serving(db, Settings(home=tmp_path)) as url:
        yield SmallShop(db, url, [])


def test_a_delay_leads_every_delivery_answer_until_the_manager_says_otherwise(shop):
    def led(*questions):
        return [LATE in shop.ask(each).last["text"] for each in questions]

    shop.follow("/notices", text=LATE, days=2)
    assert led(*DELIVERY, "Do you accept PayPal?") == [True] * 5 + [False]
    assert "“How long does delivery take?”" in shop.page("/notices")
    shop.follow("/notices/1/subjects", subjects=["payment_methods", "no such question"])
    assert led(DELIVERY[0], "Do you accept PayPal?") == [False, True]


def test_a_notice_about_one_country_is_shown_to_no_other(shop):
    shop.follow("/notices", text="Deliveries to Australia are delayed by a week.", days=2)
    places = (" to Australia", " to Sydney", " to the US", " to Texas", "")
    said = [shop.ask(f"How long does delivery{each} take?").last["text"] for each in places]
    assert ["delayed" in each for each in said] == [True, True, False, False, False]


def test_news_from_abroad_leads_home_answers_once_the_manager_says_so(shop):
    shop.follow("/notices", text="Our factory in Vietnam is closed, so all orders ship two weeks late.", days=2)
    assert "Show it there too" in shop.page("/notices")
    shop.follow("/notices/1/subjects", subjects=["delivery_time"])
    assert "Vietnam" in shop.ask("How long does delivery take?").last["text"]


def test_with_price_paused_no_reply_or_card_has_a_products_price(shop):
    shop.follow("/controls", shadow_percent=0, paused_intents="price")
    asked = (
        "Compare the wok and the skillet",
        "Can you recommend a pan for induction?",
        "Is the wok in stock?",
        "the wok",
    )
    replies = [Chat(shop.url).say(each) for each in asked]
    assert ["$" in str([each["text"], each["products"]]) for each in replies] == [False] * 4
    assert (replies[2]["decision"], "$19" in shop.ask("How much is shipping to Canada?").last["text"]) == (
        "answer",
        True,
    )
