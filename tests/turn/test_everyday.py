"""What any shopper asks, in a small shop that nothing was fitted on, with the local models."""

from itertools import product
from pathlib import Path

import pytest

from bot.core.settings import Settings
from bot.knowledge.importers import read, read_file
from bot.knowledge.library import import_documents
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop
from tests.conftest import opened

FILES = sorted((Path(__file__).parent / "outdoor").iterdir())


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("outdoor"))
    db = opened(settings)
    import_documents(db, [read_file(file) for file in FILES])
    yield Shop(db, settings)
    db.engine.dispose()


def answer(talk, question, **where):
    reply = talk.say(question, **where)
    assert reply.decision == "answer", reply.attempt
    return reply.text


@pytest.mark.parametrize(
    ("question", "given", "left_out"),
    [
        ("What's your cheapest helmet?", "Crag Helmet ($80.00)", "Goggles"),
        ("which is the most expensive jacket?", "Fell Jacket ($210.00)", "Moss"),
        ("Any jackets under $100?", "Moss Jacket", "Fell"),
        ("What do you have from Nimbus?", "Summit Helmet", "Crag"),
        ("Which brands do you carry?", "Tor, Nimbus and Heddle", "Helmet"),
        ("Which is cheaper, the Crag helmet or the Summit helmet?", "Crag Helmet is cheaper, by $60.00", "Goggles"),
    ],
)
def test_the_catalogue_is_queried(talk, question, given, left_out):
    text = answer(talk, question)
    assert given in text
    assert left_out not in text


@pytest.mark.parametrize(
    ("place", "price"),
    [("Denver", "$6"), ("Honolulu", "$21"), ("Portugal", "$32"), ("Munich", "$32"), ("Osaka", "$47")],
)
def test_a_place_gets_the_narrowest_row_around_it(talk, place, price):
    text = answer(talk, f"How much is shipping to {place}?")
    assert (price in text, text.count("$")) == (True, 1)


@pytest.mark.parametrize("place", ["China", "Norway", "Toronto", "South Korea"])
def test_a_place_that_is_not_listed_gets_no_neighbours_row(talk, place):
    reply = talk.say(f"How much is shipping to {place}?")
    assert (reply.decision, "$" in reply.text) == ("escalate", False)


def test_a_broad_question_gets_the_rates_at_home_and_when_it_is_free(talk):
    text = answer(talk, "How much is shipping?")
    assert text.splitlines()[0] == "United States: $6, 3 to 5 business days."
    assert ("$21" in text, "free on orders over $120" in text) == (True, True)


def test_another_place_takes_the_place_of_the_last(talk):
    talk.say("How long does delivery to Japan take?")
    assert "8 to 12" in answer(talk, "and to Spain?")


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("My basket comes to $95, is shipping free?", "At $95, you are under the $120"),
        ("Do I get free shipping on a $150 order?", "At $150, you are over the $120"),
        ("Is 40 days too late for a return?", "At 40 days, you are over the 28 days"),
    ],
)
def test_the_shoppers_own_figure_is_held_against_the_rule(talk, question, verdict):
    assert verdict in answer(talk, question)


def test_a_measurement_finds_the_row_whose_range_holds_it(talk):
    assert "Size M" in answer(talk, "My head is 57 cm around, which helmet size do I need?")
    assert talk.say("My head is 70 cm around, which helmet size do I need?").decision != "answer"


def test_a_listed_item_keeps_the_heading_that_gives_it_its_meaning(talk):
    assert talk.say("Is crash damage covered?").attempt.text == "Under “What is not covered?”, we list: Crash damage."


@pytest.mark.parametrize("question", ["does the crag helmet have mips", "Does the Crag helmet have MIPS?"])
def test_a_trade_word_is_not_respelled(talk, question):
    assert "MIPS liner" in answer(talk, question)


@pytest.mark.parametrize("question", ["when do you take the payment", "price of the glare goggles", "who do i email?"])
def test_a_plain_question_raises_no_alarm(talk, question):
    assert talk.say(question).tag.risk == "low"


@pytest.mark.parametrize(
    ("question", "frame"),
    [
        ("Wie viel kostet der Versand nach Japan?", "auf Englisch"),
        ("Combien coûte la livraison au Japon ?", "en anglais"),
        ("¿Cuánto cuesta el envío a Japón?", "en inglés"),
        ("Quanto costa la spedizione in Giappone?", "in inglese"),
    ],
)
def test_a_plain_question_in_another_language_gets_the_shops_line_in_a_frame(talk, question, frame):
    text = answer(talk, question)
    assert (frame in text, "Japan: $47" in text) == (True, True)


def test_a_rule_that_is_stated_twice_is_no_less_sure(db, tmp_path):
    shop, question = Shop(db, Settings(home=tmp_path)), "Can I pay with a cheque?"
    import_documents(db, [read("paying.md", b"# Paying\n\nWe accept payment by cheque.")])
    once = OfflineChat(shop).say(question)
    import_documents(db, [read("terms.md", b"# Terms\n\nWe accept cheques as payment.")])
    twice = OfflineChat(shop).say(question)
    assert (once.decision, twice.decision) == ("answer", "answer")
    assert twice.attempt.signals["token_mean"] >= once.attempt.signals["token_mean"]


def test_two_thousand_variants_get_a_summary(db, tmp_path):
    rows = [f"Loom Rug,Shade {colour},{size} cm,90,3\n" for colour, size in product(range(40), range(100, 150))]
    import_documents(db, [read("products.csv", "".join(["Name,Color,Size,Price,Stock\n", *rows]).encode())])
    text = answer(OfflineChat(Shop(db, Settings(home=tmp_path))), "What sizes does the loom rug come in?")
    assert "2,000 variants" in text
    assert len(text) < 500


def test_a_part_that_the_pages_leave_out_does_not_get_its_countrys_rate(db, tmp_path):
    page = b"# Shipping\n\n| Destination | Price |\n|---|---|\n| United States | $6 |\n| Canada | $15 |\n\n"
    import_documents(db, [read("shipping.md", page + b"We do not ship to Hawaii.")])
    shop = Shop(db, Settings(home=tmp_path))
    assert "$6" in OfflineChat(shop).say("How much is shipping to the US?").attempt.text
    assert "$6" not in OfflineChat(shop).say("How much is shipping to Honolulu?").text


def test_a_service_called_international_is_not_for_the_whole_world(db, tmp_path):
    page = b"# Shipping\n\n| Destination | Service | Price |\n|---|---|---|\n| Canada | International | $15 |\n"
    import_documents(db, [read("shipping.md", page + b"| Japan | International | $40 |")])
    assert "$" not in OfflineChat(Shop(db, Settings(home=tmp_path))).say("How much is shipping to China?").text


def test_the_place_is_kept_for_the_next_question(talk):
    talk.say("What does shipping to Japan cost?")
    assert answer(talk, "How long does it take to arrive?") == "Japan: $47, 11 to 15 business days."
