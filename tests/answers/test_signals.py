import math

import pytest

from bot.answers.drafts import Claim
from bot.answers.signals import consistency, facts, tokens
from bot.answers.signals.grounding import ground
from bot.core.text import numbers, singular
from bot.knowledge.sources import Source, SourceKind
from bot.llm.messages import Token
from bot.runtime import SHIPPED

ENTAILS = consistency.by_entailment(SHIPPED)


def agreement(text, *samples):
    return consistency.signals(text, samples, ENTAILS)["agreement"]


def support(sentence, source):
    return ground([Claim(sentence, (Source(SourceKind.PAGE, "", "", source),))], "", SHIPPED)[0]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("You have 30 days to return it.", "Returns are accepted for 30 days.", 1),
        ("Yes.", "Yes, it is dishwasher safe.", 1),
        ("It is made in Portugal.", "Portugal.", 1),
        ("The teapot is stoneware.", "The teapot is porcelain.", 0),
        ("You have 30 days to return it.", "You have 14 days to return it.", 0),
        ("You have thirty days to return it.", "You have fourteen days to return it.", 0),
        ("It takes 2 days.", "It takes 2 weeks.", 0),
        ("Yes, it is dishwasher safe.", "No, it is not dishwasher safe.", 0),
        ("It is dishwasher safe.", "It is not dishwasher safe.", 0),
        ("The teapot is made in Portugal.", "The teapot is made in Spain.", 0),
        ("Yes, it is made in Portugal.", "Yes, it is made in Spain.", 0),
        ("It holds 14 oz.", "UNKNOWN: how much it holds", 0),
    ],
)
def test_samples_agree_on_facts_and_not_on_wording(one, other, expected):
    assert agreement(one, other) == expected


def test_a_bare_yes_does_not_join_two_answers_that_differ():
    assert len(consistency.meanings("Yes", ["Yes, for 30 days.", "Yes, for 14 days."], ENTAILS)) == 2


def test_semantic_entropy_runs_from_one_meaning_to_all_different():
    same, different = (["30 days"] * 2, ["14 days", "60 days"])
    assert [
        consistency.signals("30 days", each, ENTAILS)["semantic_entropy"] for each in (same, different)
    ] == pytest.approx([0, 1])


def said(*pairs):
    return [Token(text, math.log(p), ((text, math.log(p)), ("other", math.log(1 - p)))) for text, p in pairs]


def test_doubt_about_a_fact_weighs_more_than_doubt_about_a_phrasing():
    phrasing = tokens.signals(said(("It", 0.99), (" lasts", 0.5), (" 30", 0.99), (" days", 0.99)))
    fact = tokens.signals(said(("It", 0.99), (" lasts", 0.99), (" 30", 0.5), (" days", 0.99)))
    assert (fact["token_mean"], fact["token_min"]) == pytest.approx((phrasing["token_mean"], 0.5))
    assert (fact["token_fact"], phrasing["token_fact"]) == pytest.approx((0.5, 0.99))
    assert fact["token_entropy"] > phrasing["token_entropy"]
    assert fact["token_margin"] < phrasing["token_margin"]


def test_without_top_tokens_there_is_no_entropy_or_margin():
    found = tokens.signals([Token("Yes", -0.1)])
    assert (found["token_entropy"], found["token_margin"]) == (None, None)


@pytest.mark.parametrize(
    ("sentence", "source", "invented"),
    [
        ("It costs $98.", "Price: $98.00", ()),
        ("It costs $89.", "Price: $98.00", ("89",)),
        ("Returns cost $30.", "Returns are free for 30 days.", ("$30",)),
        ("It ships on 5 March.", "Ships March 5th", ()),
        ("It ships on April 5.", "Ships March 5th", ("April 5",)),
        ("We are open on Wednesday.", "Open Monday to Friday", ()),
        ("We are open on Sunday.", "Open Monday to Friday", ("Sunday",)),
        ("It fits the XR-200.", "Fits XR200", ()),
        ("It fits the XT200.", "Fits XR200", ("XT200",)),
        ("See https://shop.example/returns.", "https://shop.example/returns-old", ("https://shop.example/returns",)),
        ("Visit bargains.com today.", "Visit our shop", ("bargains.com",)),
    ],
)
def test_a_fact_that_no_source_has_is_named(sentence, source, invented):
    assert facts.invented(sentence, [source]) == invented


@pytest.mark.parametrize(
    ("sentence", "source", "is_supported"),
    [
        ("It holds 14 oz.", "The mug holds 14 oz.", True),
        ("You have 45 days to send it back.", "Unused items can be returned within 45 days.", True),
        ("Great question!", "The mug holds 14 oz.", True),
        ("According to the page it costs $99.", "The mug holds 14 oz.", False),
        ("It glows purple.", "The mug holds 14 oz.", False),
        ("It is made of stoneware and is dishwasher safe.", "Made of stoneware.", False),
        ("It is not dishwasher safe.", "Dishwasher safe", False),
        ("Dishwasher safe", "Not dishwasher safe", False),
        ("It is machine washable.", "Hand wash only", False),
    ],
)
def test_a_sentence_is_supported_by_meaning(sentence, source, is_supported):
    assert support(sentence, source).supported is is_supported


@pytest.mark.parametrize(
    ("text", "amounts"),
    [("two hundred and fifty", {250}), ("a ten-day wait", {10}), ("one of the two, or a third party", set())],
)
def test_numbers_in_words_are_read_whole(text, amounts):
    assert numbers(text) == amounts


@pytest.mark.parametrize(
    "pair", ["battery batteries", "scarf scarves", "knife knives", "hoodie hoodies", "keycap keycaps"]
)
def test_a_word_and_its_plural_share_a_form(pair):
    assert len(set(map(singular, pair.split()))) == 1
