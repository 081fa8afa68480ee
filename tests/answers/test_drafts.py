import pytest

from bot.answers.drafts import Stated, Token, parse
from bot.knowledge.sources import Source, SourceKind

ONE, TWO = SOURCES = [Source(SourceKind.PAGE, title, "", title) for title in ("One", "Two")]


@pytest.mark.parametrize(
    "reply",
    [
        "Reasoning: See [2].\nAnswer: It is red [1]. It suits you [2, inferred].\nConfidence: Low - a guess",
        "**Answer:** It is red. [1] It suits you. [2] (inferred)\n\n**Confidence:** low (a guess",
        "<think>Blue?</think>Great question! It is red [1]. It suits you [2][inferred]. Confidence: LOW, a guess",
    ],
)
def test_a_reply_is_taken_apart_however_it_is_laid_out(reply):
    draft = parse(reply, SOURCES)
    assert [(claim.text, claim.cited, claim.inferred) for claim in draft.claims] == [
        ("It is red.", (ONE,), False),
        ("It suits you.", (TWO,), True),
    ]
    assert (draft.stated, draft.stated_reason) == (Stated.LOW, "a guess")


@pytest.mark.parametrize("reply", ["Reasoning: It must be red [1].", "<think>It must be red [1]."])
def test_reasoning_with_no_answer_leaves_nothing_to_send(reply):
    assert parse(reply, SOURCES).text == ""


@pytest.mark.parametrize(
    "said",
    [
        "Great question, but it is not dishwasher safe.",
        "If you have any allergy questions, note that it contains peanuts.",
        "Buy with confidence - high quality.",
    ],
)
def test_a_sentence_that_only_looks_like_padding_or_a_label_is_kept_whole(said):
    assert (
        parse(f"Reasoning: The short answer: no.\nAnswer: {said} [1]\nConfidence level: Very low", SOURCES).text == said
    )


def test_only_the_answers_own_tokens_are_kept():
    pieces = ["Reasoning", ": hm", "\nAnswer", ":", " Red", " [", "1", "]", ".", "\nConfidence", ":", " High"]
    draft = parse("".join(pieces), SOURCES, [Token(piece, -0.1) for piece in pieces])
    assert [token.text for token in draft.tokens] == [" Red", "."]


def test_a_reply_without_a_citation_rests_on_a_source_only_if_it_is_copied_from_it():
    sources = [Source(SourceKind.PAGE, "Care", "", text) for text in ("Wash by hand.", "Oil it once a month.")]
    assert parse('"Oil it once a month."', sources).cited == (sources[1],)
    assert parse('"Oil it once a month."', sources).text == "Oil it once a month."
    assert parse("Oil it once a week.", sources).cited == ()
