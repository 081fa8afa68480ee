"""Questions about a product, a range or a pair, with no hosted model."""

import pytest

from bot.core.settings import Settings
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.locales.grammar import the
from bot.turn.shop import Shop
from tests.conftest import opened

FILLING = "<li>Filled with organic buckwheat hulls</li>"
PRODUCTS = f"""Name,Type,Price,Description
Lotus Bolster,Bolsters,60,"<ul>{FILLING}<li>Measures 24 x 9 inches</li><li>Loved by teachers</li></ul>"
Moon Bolster,Bolsters,70,"<ul>{FILLING}<li>Measures 28 x 11 inches</li><li>Loved by teachers</li></ul>"
River Bolster,Bolsters,65,"<ul>{FILLING}<li>Measures 26 x 10 inches</li></ul>"
Stone Bolster,Bolsters,65,"<ul>{FILLING}<li>Measures 20 x 8 inches</li></ul>"
Flow Leggings,Clothes,48,"<ul><li>A wide waistband</li><li>78% nylon</li><li>22% elastane</li></ul>"
Cork Roller,Massage,30,"<ul><li>Eases sore calves after a run</li><li>Removable cotton strap</li></ul>"
Rain Mat,Mats,80,"<ul><li>Five millimetres thick</li></ul>"
Studio Gift Card,,25,
Sun Mat,Mats,90,"<ul><li>Five millimetres thick</li></ul>"
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    db = opened(settings := Settings(home=tmp_path_factory.mktemp("yoga")))
    import_documents(db, [read("products.csv", PRODUCTS.encode())], currency="USD")
    yield Shop(db, settings)
    db.engine.dispose()


def test_a_blend_is_given_whole(talk):
    text = talk.say("what are they made of", on="flow-leggings").attempt.text
    assert ("78% nylon" in text, "22% elastane" in text, "waistband" in text) == (True, True, False)


def test_a_part_is_not_what_the_product_is_made_of(talk):
    assert talk.say("what is it made of", on="cork-roller").decision != "answer"


def test_a_question_about_a_range_is_answered_for_the_range(talk):
    reply = talk.say("what are your bolsters filled with?")
    assert (reply.attempt.text, reply.choices[1:]) == ("For all of them: Filled with organic buckwheat hulls.", ())


def test_a_range_has_a_range_of_prices(talk):
    assert talk.say("how much are the bolsters?").text == "They cost from $60.00 to $70.00."


def test_a_comparison_gives_what_differs_and_nothing_else(talk):
    text = talk.say("what's the difference between the Lotus bolster and the Moon bolster?").attempt.text
    assert ("24 x 9" in text, "28 x 11" in text, "buckwheat" in text) == (True, True, False)


def test_a_pair_whose_pages_show_no_difference_is_handed_off(talk):
    assert talk.say("what's the difference between the Rain mat and the Sun mat?").decision == "escalate"


def test_a_recommendation_gives_its_reason(talk):
    assert "Eases sore calves" in talk.say("can you recommend something for sore calves?").attempt.text


def test_a_gift_card_is_found_in_the_catalogue(talk):
    assert talk.say("do you sell gift cards?").text == "We have the Studio Gift Card ($25.00)."


def test_what_the_catalogue_lacks_is_not_listed(talk):
    assert talk.say("do you sell kettlebells?").text == "Sorry, we don't list that."
    assert "don't list" not in talk.say("do you sell anything with buckwheat?").text


@pytest.mark.quick
def test_a_title_that_goes_on_as_an_advertisement_is_cut_to_the_name():
    assert (
        the("Northfield Night Cream - Rich Moisturiser for Dry Skin, 50 ml Glass Jar") == "the Northfield Night Cream"
    )
    assert the("Night Cream - 50 ml") == "the Night Cream - 50 ml"
