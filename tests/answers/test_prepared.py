"""The everyday answers, prepared from pages that are written as real shops write them."""

import pytest

from bot.core.everyday import EVERYDAY
from bot.core.profile import change_profile
from bot.core.settings import Settings
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.reports import walk
from bot.runtime.message_model import SUBJECTS
from bot.turn import preparing
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop
from bot.understanding.commands import Topic
from tests.standins.hosted import UNKNOWN, answer

RETURNS = b"""# Returns

Not quite right? No worries at all!
You can return unused items within 45 days of delivery.
Exchanges ship free. For a refund, $7 is deducted to cover the return label.
Sale items are final and cannot be returned.
"""
TERMS = b"""# Terms of service

## Disclaimer of warranties

The service is provided as is, without warranties of any kind, either express or implied.
"""
SHIPPING = b"""# Shipping

We ship to the United States and Canada. Standard shipping in the United States costs $8.
Shipping to Canada costs $22.
"""
PRODUCTS = b"""Name,Price,Tags,Description
Oak Tray,20,,Oiled by hand.
Felt Slippers,30,final sale,Soft and warm.
Cedar Oil,9,,Smells of the forest. This item cannot be shipped outside the United States.
"""


@pytest.fixture
def shop(db, tmp_path):
    files = {"returns.md": RETURNS, "terms.md": TERMS, "shipping.md": SHIPPING, "products.csv": PRODUCTS}
    import_documents(db, [read(name, data) for name, data in files.items()], currency="USD")
    return Shop(db, Settings(home=tmp_path))


def ask(shop, question, **where):
    return OfflineChat(shop).say(question, **where)


def set_up(shop, **settings):
    with shop.db.write() as session:
        change_profile(session, **settings)


@pytest.mark.quick
def test_the_model_knows_each_everyday_question_and_each_has_a_topic():
    assert set(EVERYDAY) <= set(SUBJECTS)
    assert {each.topic for each in EVERYDAY.values()} <= set(Topic)


def test_the_return_policy_is_its_rule_and_its_exception_and_not_its_opening(shop):
    text = ask(shop, "what's your return policy").text
    assert ("45 days" in text, "Sale items" in text, "No worries" in text) == (True, True, False)


def test_free_exchanges_do_not_hide_the_fee_for_a_return(shop):
    assert "$7" in ask(shop, "are returns free?").attempt.text


def test_a_legal_disclaimer_is_no_warranty(shop):
    assert ask(shop, "is there a warranty?").decision == "escalate"
    assert walk.entry_for("warranty", shop.knowledge).state == "Nothing found"


def test_a_place_gets_the_rate_that_is_for_it(shop):
    at_home, abroad = (ask(shop, f"How much is shipping to {place}?").attempt.text for place in ("Denver", "Toronto"))
    assert ("$8" in at_home, "$22" in at_home, "$8" in abroad, "$22" in abroad) == (True, False, False, True)
    assert ask(shop, "How much is shipping to Japan?").decision == "escalate"


def test_the_opening_hours_come_from_the_settings_once_they_are_set(shop):
    assert ask(shop, "what are your opening hours").decision == "escalate"
    set_up(shop, week=("9:00-17:00",) * 5 + ("", ""), time_zone="America/New_York")
    expected = "Our team is here Monday to Friday 9:00-17:00 (America/New York time)."
    assert ask(shop, "what are your opening hours").text == expected


def test_a_window_in_the_settings_outranks_another_on_the_page(shop):
    set_up(shop, return_days=20)
    assert ask(shop, "How long do I have to return something?").text == "You have 20 days to return an item."


def test_pages_that_disagree_go_to_a_person_and_are_shown_to_the_manager(shop):
    import_documents(shop.db, [read("faq.md", b"# FAQ\n\nYou can return unused items within 14 days of delivery.")])
    assert ask(shop, "How long do I have to return something?").reason == "conflict"
    assert walk.entry_for("return_window", shop.knowledge).state == "Pages disagree"


def test_a_products_own_exception_comes_with_the_general_rule(shop):
    assert "final sale" in ask(shop, "can i return these if they dont fit", on="felt-slippers").attempt.text
    assert "cannot be shipped outside" in ask(shop, "do you ship to Canada?", on="cedar-oil").attempt.text
    assert "cannot be shipped outside" not in ask(shop, "do you ship to Canada?", on="oak-tray").attempt.text


@pytest.fixture
def writing(shop, hosted):
    def reply(call):
        is_known = call.asked["message"] == EVERYDAY["return_window"].question
        return answer("You have 45 days from delivery.", call.line("45 days")) if is_known else UNKNOWN

    hosted.reply = reply
    return Shop(shop.db, Settings(**hosted.settings() | {"home": shop.settings.home, "prepares_answers": True}))


def test_a_hosted_model_writes_each_answer_once_and_it_serves_without_the_model(shop, writing, hosted):
    preparing.write_missing(writing)
    calls = len(hosted.calls)
    preparing.write_missing(writing)
    assert (len(hosted.calls), calls < len(EVERYDAY)) == (calls, True)
    assert ask(shop, "how many days do i get for a return").text == "You have 45 days from delivery."


def test_what_a_model_wrote_is_not_stated_once_its_source_has_changed(shop, writing):
    preparing.write_missing(writing)
    import_documents(shop.db, [read("returns.md", RETURNS.replace(b"45", b"21"))])
    text = ask(shop, "how many days do i get for a return").text
    assert ("45" in text, "21 days" in text) == (False, True)


def test_a_model_that_is_down_is_asked_no_further(shop, writing, hosted):
    hosted.refuses, hosted.refusal = {"messages"}, 503
    preparing.write_missing(writing)
    assert ({call.asked["message"] for call in hosted.calls}, shop.knowledge.lessons().written) == (
        {"What is your return policy?"},
        {},
    )
