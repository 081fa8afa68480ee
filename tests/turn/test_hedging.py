import pytest

from bot.answers.signals.doubts import Doubt
from bot.turn.hedging import hedge
from bot.turn.inquiry import Inquiry
from bot.turn.pipeline import respond

QUESTION = Inquiry("Where is it made?", "harbor-teapot")
RIGHT = "The Harbor Teapot is made in Portugal."


@pytest.fixture(autouse=True)
def _knows_the_answer(hosted):
    hosted.reply, hosted.cites = RIGHT, "Portugal"


@pytest.mark.parametrize(("draft", "stated"), [(RIGHT, "low"), ("I think it is made in Portugal.", "high")])
def test_a_model_that_admits_doubt_is_believed(hosted_shop, hosted, draft, stated):
    hosted.reply, hosted.fields, hosted.findings = draft, {"sure": stated, "topic": "product"}, {"problem": "secret"}
    reply = respond(QUESTION, hosted_shop)
    assert (reply.decision, reply.choices[0].text) == ("hedge", "Talk to a person")
    assert "secret" not in reply.text


def test_a_doubt_about_money_is_handed_off_and_not_hedged(hosted_shop, hosted):
    hosted.reply, hosted.cites, hosted.fields = (
        "Shipping to Canada is $19.",
        "Canada",
        {"sure": "low", "topic": "shipping"},
    )
    assert respond(Inquiry("How much is shipping to Canada?"), hosted_shop).decision == "escalate"


@pytest.mark.parametrize(
    ("topic", "decision"),
    [("product", "hedge"), *((topic, "escalate") for topic in ("safety", "payment", "returns", "changes", "price"))],
)
def test_whether_a_doubt_may_be_hedged_follows_from_the_topic(hosted_shop, hosted, topic, decision):
    hosted.fields = {"sure": "low", "topic": topic}
    assert respond(QUESTION, hosted_shop).decision == decision


def test_the_wording_weakens_with_the_score():
    openings = [hedge("It is red.", score, Doubt()).split(" It is red.")[0] for score in (0.8, 0.6, 0.46)]
    assert ["probably" in openings[0], "not certain" in openings[1], "not sure" in openings[2]] == [True] * 3


def test_a_hedge_names_what_its_source_leaves_out(shop):
    doubt = respond(Inquiry("Is it made in a monastery?", "harbor-teapot"), shop).attempt.doubt
    assert "doesn't mention “monastery”" in hedge("It is made in Portugal.", 0.6, doubt)


def test_an_inference_is_labelled():
    hedged = hedge(f"{RIGHT} It is made in Europe.", 0.7, Doubt(inferred=("It is made in Europe.",)))
    assert "Portugal. Our pages don't say so, but I'd expect this: It is made in Europe." in hedged
