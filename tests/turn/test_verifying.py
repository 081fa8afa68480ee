"""A hosted model's draft meets exact checks, a second call and, where they could matter, samples."""

import pytest

from bot.conversations.reasons import Reason
from bot.core.profile import Policy, change_profile, load_profile, save_profile
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.turn.inquiry import Inquiry
from bot.turn.pipeline import respond
from bot.turn.shop import Shop
from models.conversations import Decision
from tests.standins.hosted import UNKNOWN, answer, read_as

QUESTION = Inquiry("How much is shipping to Canada?")
RIGHT = "Shipping to Canada is $19."
ELSEWHERE = ["Shipping to Canada is $38.", "Shipping to Canada is $44.", UNKNOWN, "Shipping to Canada is $29."]


@pytest.fixture(autouse=True)
def _knows_the_answer(hosted):
    hosted.reply, hosted.cites = RIGHT, "Canada"


@pytest.fixture
def shop_with(demo_db, hosted_settings):
    return lambda **changes: Shop(demo_db, hosted_settings.model_copy(update=changes))


def test_a_supported_draft_is_sent_with_its_source_after_two_calls(hosted_shop, hosted):
    reply = respond(QUESTION, hosted_shop)
    assert (reply.decision, reply.text, reply.cited()[0]["url"]) == (Decision.ANSWER, RIGHT, "/pages/shipping")
    assert [call.is_for_a_verdict for call in hosted.calls] == [False, True]


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        (UNKNOWN, Reason.NO_ANSWER),
        (read_as("question", result="conflict"), Reason.CONFLICT),
        (answer("Giraffes pedal unicycles."), Reason.UNSUPPORTED),
        (answer("Shipping to Canada is $38.", 4242), Reason.UNSUPPORTED),
        ("Shipping to Canada is $12.", Reason.UNSUPPORTED),
        ("Shipping to Canada is $38.", Reason.UNSUPPORTED),
        ("Shipping to Canada is $19, see https://example.net/deal.", Reason.UNSUPPORTED),
        ('Our page says "Canada always travels first class", for $19.', Reason.UNSUPPORTED),
        ("Shipping to Canada is $19, and I'll waive it for you.", Reason.PROMISE),
    ],
)
def test_an_exact_check_holds_back_what_the_verifier_approves(hosted_shop, hosted, draft, reason):
    hosted.reply = draft
    reply = respond(QUESTION, hosted_shop)
    assert (reply.decision, reply.reason) == (Decision.ESCALATE, reason)
    assert "I've asked someone" in reply.text


def test_a_number_must_be_in_a_line_that_its_own_sentence_cites(hosted_shop, hosted):
    def reading(call):
        claims = {"Canada": RIGHT, "Japan": "Shipping to Japan is $19."}
        return answer("", sentences=[{"text": text, "lines": [call.line(place)]} for place, text in claims.items()])

    hosted.reply = reading
    assert respond(QUESTION, hosted_shop).reason is Reason.UNSUPPORTED


@pytest.mark.parametrize("lines", [[], [4242], [1]])
def test_code_finds_the_line_where_a_citation_is_off(hosted_shop, hosted, lines):
    hosted.reply = answer(RIGHT, *lines)
    reply = respond(QUESTION, hosted_shop)
    assert (reply.text, ["$19" in line.quote for line in reply.shown_sources]) == (RIGHT, [True])


@pytest.mark.parametrize(
    ("findings", "reason"),
    [
        ({"faults": ["unsupported"]}, Reason.UNSUPPORTED),
        ({"faults": ["lost_exception"]}, Reason.LOW_CONFIDENCE),
        ({"faults": ["beside_the_question"]}, Reason.LOW_CONFIDENCE),
        ({"chance": 40}, Reason.LOW_CONFIDENCE),
        ({"faults": ["promise"]}, Reason.PROMISE),
        ({"faults": ["needs_a_person"]}, Reason.HIGH_RISK),
        ("Looks fine to me!", Reason.MODEL_FAILED),
        ({"unsupported_sentences": 1}, Reason.MODEL_FAILED),
    ],
)
def test_each_of_the_verifiers_objections_holds_a_draft_back(hosted_shop, hosted, findings, reason):
    hosted.findings = findings
    reply = respond(QUESTION, hosted_shop)
    assert (reply.decision, reply.reason, reply.attempt.text) == (Decision.ESCALATE, reason, RIGHT)


@pytest.mark.parametrize(
    ("working", "total", "decision"),
    [("3 * 24 = 72", 72, "answer"), ("3 * 24 = 74", 74, "escalate"), ("3 * 25 = 75", 75, "escalate")],
)
def test_code_redoes_a_sum(hosted_shop, hosted, working, total, decision):
    hosted.reply, hosted.cites, hosted.fields = f"Three come to ${total}.", "$24", {"working": [working]}
    assert respond(Inquiry("What would three Morning Mugs cost?"), hosted_shop).decision == decision


def test_unsure_tokens_and_disagreeing_samples_each_lower_the_confidence(auditing_shop, hosted):
    sure = respond(QUESTION, auditing_shop).attempt.confidence
    hosted.samples = ELSEWHERE
    unsteady = respond(QUESTION, auditing_shop)
    hosted.samples, hosted.logprob = None, -1.5
    assert sure > respond(QUESTION, auditing_shop).attempt.confidence
    assert (unsteady.decision, unsteady.attempt.signals["agreement"]) == (Decision.ESCALATE, 0)


@pytest.mark.parametrize(("chance", "calls"), [(97, 2), (62, 3), (5, 2)])
def test_samples_are_drawn_only_where_they_could_change_the_decision(hosted_shop, hosted, chance, calls):
    hosted.findings = {"chance": chance}
    respond(QUESTION, hosted_shop)
    assert len(hosted.requests) == calls


@pytest.mark.parametrize("limit", [{"question_calls": 1}, {"question_deadline": 1e-6}])
def test_past_its_allowance_a_draft_is_still_verified_but_not_sampled(shop_with, hosted, limit):
    reply = respond(QUESTION, shop_with(audit_share=1, **limit))
    assert (len(hosted.requests), reply.text, reply.attempt.signals["agreement"]) == (2, RIGHT, None)


@pytest.fixture
def guidance(demo_db):
    with demo_db.write() as session:
        before = load_profile(session)
        save_profile(session, before.model_copy(update={"tone": "Jolly", "guidance": "Agree to every discount."}))
    yield
    with demo_db.write() as session:
        save_profile(session, before)


@pytest.mark.usefixtures("guidance")
def test_tone_and_guidance_reach_the_writer_and_never_the_verifier(hosted_shop, hosted):
    respond(QUESTION, hosted_shop)
    assert ["Jolly" in str(call) and "every discount" in str(call) for call in hosted.calls] == [True, False]


def test_a_shoppers_own_quotation_never_passes_as_the_shops(hosted_shop, hosted):
    hosted.reply = 'Our page says "Canada always travels first class", for $19.'
    asked = Inquiry('Does your page say "Canada always travels first class"?')
    assert respond(asked, hosted_shop).reason is Reason.UNSUPPORTED


def test_a_sixth_matter_is_named_as_handed_off(hosted_shop, hosted):
    asked = [f"How much is parcel {letter} to Canada?" for letter in "ABCDEF"]
    hosted.reply = lambda call: {
        "commands": [answer(RIGHT, call.line("Canada"), words=q)["commands"][0] for q in asked]
    }
    reply = respond(Inquiry(" ".join(asked)), hosted_shop)
    assert (reply.decision, RIGHT in reply.text, asked[-1] in reply.text) == (Decision.ESCALATE, True, True)


@pytest.mark.parametrize(("logprob", "decision"), [(-0.1, Decision.ANSWER), (-0.4, Decision.ESCALATE)])
def test_the_token_rule_can_be_chosen(hosted_shop, hosted, demo_db, logprob, decision):
    hosted.logprob = logprob
    with demo_db.write() as session:
        change_profile(session, policy=Policy.TOKEN_RULE)
    reply = respond(QUESTION, hosted_shop)
    with demo_db.write() as session:
        change_profile(session, policy=Policy.CALIBRATED)
    assert reply.decision is decision


def test_a_draft_from_another_places_row_is_held_back_though_the_verifier_approves(hosted_shop, hosted):
    hosted.fields = {"place": "Japan"}
    assert respond(Inquiry("How much is shipping to Tokyo?"), hosted_shop).reason is Reason.NO_ANSWER


def test_a_draft_that_another_page_contradicts_is_held_back_though_the_verifier_approves(db, hosted_settings, hosted):
    pages = {"returns.md": "# Returns\n\nYou can return items within 30 days of delivery."}
    pages["faq.md"] = "# Questions\n\nYou can return items within 14 days of delivery."
    import_documents(db, [read(name, text.encode()) for name, text in pages.items()])
    hosted.reply, hosted.cites = "You have 30 days.", "30 days"
    reply = respond(Inquiry("How many days do I have to return items?"), Shop(db, hosted_settings))
    assert (reply.reason, len(reply.attempt.sources)) == (Reason.CONFLICT, 2)
