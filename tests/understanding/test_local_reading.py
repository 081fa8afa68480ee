"""How the local model's predictions become commands. How often it predicts rightly is in benchmarks/interpreter.py."""

import pytest

from bot.runtime.asking import Asking
from bot.runtime.message_model import LABELS, Prediction
from bot.turn.inquiry import Inquiry
from bot.turn.pipeline import read
from bot.understanding.commands import Topic, intent_of
from bot.understanding.local.details import count_in
from bot.understanding.local.labels import commands_for
from bot.understanding.local.language_detection import language_of
from bot.understanding.situation import Situation, Slot
from models.approvals import Kind


def given(chances, **state):
    prediction = Prediction(dict.fromkeys(LABELS["label"], 0.0) | chances, (), Asking())
    return commands_for("Words.", prediction, Situation("Words.", **state))


@pytest.mark.quick
@pytest.mark.parametrize(
    ("chances", "state", "commands"),
    [
        ({"returns": 0.6, "return": 0.25, "refund": 0.15}, {}, ["start_request"]),
        ({"returns": 0.8, "return": 0.2}, {}, ["question"]),
        ({"greeting": 0.6, "product": 0.4}, {}, ["question"]),
        ({"lost": 1}, {}, ["want_person", "track_order"]),
        ({"proceed": 1}, {"topic": Topic.RETURNS}, ["want_person"]),
        ({"proceed": 1}, {"topic": Topic.PRICE}, ["confirm"]),
        ({"proceed": 1}, {"withdrawn": Kind.REFUND}, ["start_request"]),
        ({"damaged_missing": 1}, {"awaited": Slot.REASON}, ["set_details"]),
        ({"safety_health": 1}, {"awaited": Slot.REASON}, ["want_person", "set_details"]),
        ({"human": 1}, {"awaited": Slot.REASON}, ["want_person"]),
        ({"sizing": 1}, {"awaited": Slot.FORM}, ["set_details"]),
    ],
)
def test_a_label_is_read_in_its_situation(chances, state, commands):
    assert [command.do for command in given(chances, **state)] == commands


@pytest.mark.quick
@pytest.mark.parametrize("label", LABELS["label"])
def test_every_label_gives_a_command_that_keeps_the_shoppers_words(label):
    assert {command.words for command in given({label: 1})} == {"Words."}


def is_for_a_person(message, shop):
    intents = shop.house_rules().intents()
    return any(intents[intent_of(each)].risk == "high" for each in read(Inquiry(message), shop).commands)


def test_the_riskiest_part_sets_the_risk(shop):
    chatter = "Love the new range. What is the mug made of? Does it come in green? " * 8
    assert not is_for_a_person(chatter, shop)
    assert is_for_a_person(chatter + "Also the plate you sent arrived cracked.", shop)


@pytest.mark.parametrize(
    ("message", "is_risky"),
    [
        ("Quiero cancelar mi compra", True),
        ("Ich möchte sofort mein Geld zurück", True),
        ("商品が壊れて届きました", True),
        ("What colours do you have? Je voudrais parler à un conseiller.", True),
        ("¿De qué material es esta taza?", False),
    ],
)
def test_risk_is_judged_in_any_language(shop, message, is_risky):
    assert is_for_a_person(message, shop) is is_risky


@pytest.mark.quick
@pytest.mark.parametrize(
    ("message", "language"),
    [
        ("Combien coûte la livraison en Belgique ?", "fr"),
        ("这个多少钱", "zh"),
        ("waht is teh retrun polcy", "en"),
        ("any espresso macchiato cups?", "en"),
        ("order1042@example.com", "en"),
    ],
)
def test_typos_and_borrowed_words_are_still_english(message, language):
    assert language_of(message) == language


def test_a_reason_keeps_the_last_word_of_its_clause(shop):
    (command,) = read(Inquiry("hi the tshirt i got is a bit tight, can i swap it for a size up"), shop).commands
    assert command.reason.endswith("a bit tight")


@pytest.mark.quick
@pytest.mark.parametrize(("text", "count"), [("just one pair", 1), ("three pairs", 3), ("the pair of them", 2)])
def test_a_pair_is_two_unless_it_is_what_is_counted(text, count):
    assert count_in(text) == count
