"""A request is collected, can be corrected at any step, and is filed only on a bare yes."""

from dataclasses import replace

import pytest

from actions.stores import Address
from bot.turn.offline import OfflineChat
from bot.turn.pipeline import respond
from bot.understanding.commands import (
    Chat,
    Confirm,
    Item,
    LeaveEmail,
    Reject,
    SetDetails,
    StartRequest,
    TrackOrder,
    WantPerson,
)
from bot.understanding.local import LocalInterpreter
from bot.understanding.situation import Reading
from tests.turn.flows.conftest import EVERYTHING, KETTLE, KNOWN, WHICH, WHOLE_ORDER, items, last, quantities, who

pytestmark = pytest.mark.quick

REFUND = StartRequest(kind="refund")
ASKING = "Shall I send it for approval?"
EXCHANGE = [
    StartRequest(kind="exchange"),
    SetDetails(**who(1042)),
    SetDetails(**items("the coffee")),
    SetDetails(items=[Item(count=1)]),
    SetDetails(wanted="the ground one"),
    SetDetails(reason="it is stale"),
]


def test_the_handoff_comes_first_and_nothing_is_filed_before_the_yes(talk):
    assert [talk.run(command).decision for command in WHOLE_ORDER] == ["escalate", "clarify", "clarify", "clarify"]
    assert talk.filed == []
    assert talk.say("yes").proposal.approval.amount == 153
    assert [(each.kind, each.order, each.items) for each in talk.filed] == [
        ("refund", "#1042", ("WF-105-BLA", "WF-109-WHO", "WF-109-WHO"))
    ]


@pytest.mark.parametrize("aside", [None, KNOWN, Chat(kind="thanks"), Chat(kind="wait"), Chat(kind="noise")])
def test_a_photo_a_question_thanks_or_a_typo_leaves_every_step_as_it_was(shop, aside):
    for taken in range(1, len(EXCHANGE) + 1):
        asked = last(talk := OfflineChat(shop), *EXCHANGE[:taken])
        reply = talk.run(aside) if aside else talk.say("", has_file=True)
        assert reply.memory.task == asked.memory.task
        assert reply.text.endswith(asked.text.rpartition("for them. ")[2])
    assert talk.say("yes").proposal.approval.reason == "it is stale (wants instead: the ground one)"


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        (items("the coffee", edit="keep"), {"Kettle": 1}),
        (items("the coffee", edit="keep", count=1), {"Kettle": 1, "Coffee": 1}),
        (items("the kettle", edit="only"), {"Kettle": 1}),
        (items("the ketle"), {"Kettle": 1}),
        (items("the coffee", edit="only", count=1), {"Coffee": 1}),
        (items("the kettle") | {"reason": "it clashes with the kettle"}, {"Kettle": 1, "Coffee": 2}),
        ({"items": [Item(words="la bouilloire", in_english="the kettle")]}, {"Kettle": 1}),
    ],
)
def test_items_are_corrected_at_the_last_step(talk, correction, expected):
    assert last(talk, *WHOLE_ORDER, SetDetails(**correction)).proposal is None
    assert quantities(talk.say("yes")) == expected


def test_an_item_is_added_and_its_count_corrected(talk):
    assert "How many of the coffee" in last(talk, KETTLE, SetDetails(**items("coffee", edit="add"))).text
    counts = (SetDetails(items=[Item(count=count)]) for count in (2, 1))
    assert "the kettle and 1 of the coffee" in last(talk, *counts).text
    assert quantities(talk.say("yes")) == {"Kettle": 1, "Coffee": 1}


def test_the_summary_names_what_is_left_out(talk):
    reply = last(talk, *WHOLE_ORDER, SetDetails(**items("the coffee", edit="keep")))
    assert "refund of everything except the coffee," in reply.text


def test_an_item_that_is_not_in_the_order_is_named_and_changes_nothing(talk):
    assert "you mean by “the boots”" in last(talk, *WHOLE_ORDER, SetDetails(**items("the boots", edit="only"))).text
    assert quantities(talk.say("yes")) == {"Kettle": 1, "Coffee": 2}


def test_an_email_and_a_number_are_corrected_and_a_digression_costs_no_try(talk):
    assert "couldn't find" in last(talk, REFUND, "1074, oder1042@example.com", "thanks", KNOWN).text
    assert "couldn't find" in talk.say("order1042@example.com").text
    assert ("Which items" in talk.say("#1042").text, talk.memory.failed_lookups) == (True, 2)


def test_the_reason_and_the_kind_are_corrected(talk):
    approval = last(
        talk, *WHOLE_ORDER, SetDetails(reason="a duplicate"), StartRequest(kind="return"), "yes"
    ).proposal.approval
    assert (approval.kind, approval.reason, len(approval.items)) == ("return", "a duplicate", 2)


def test_a_number_and_an_email_are_told_nothing_of_what_was_ordered(talk):
    replies = [talk.run(each) for each in (*WHOLE_ORDER[:2], SetDetails(**items("kettle")), SetDetails(reason="leaks"))]
    told = " ".join(f"{reply.text} {reply.choices}" for reply in replies)
    assert not any(secret in told for secret in ("Heron", "Coffee", "119"))


def test_a_proved_shopper_is_offered_the_items_as_buttons(shop):
    talk = OfflineChat(shop, signed_in="order1042@example.com")
    kettle, coffee, everything = (choice.text for choice in talk.run(REFUND).choices)
    assert (kettle, everything) == ("Heron Gooseneck Kettle - Black", "Everything")
    assert coffee in [each.text for each in last(talk, f"{kettle}\n{kettle}", SetDetails(reason="leaks"), "No").choices]
    assert quantities(last(talk, "the second one", SetDetails(items=[Item(count=2)]), "Yes, send it")) == {"Coffee": 2}


@pytest.mark.parametrize(
    "turns",
    [
        [SetDetails(gap="lacks")],
        [WantPerson()],
        [SetDetails(**who(1042)), SetDetails(**items("the teapot")), SetDetails(**items("the teapot"))],
    ],
)
def test_a_shopper_who_cannot_give_details_is_with_the_team_anyway(talk, turns):
    reply = last(talk, REFUND, *turns)
    assert (reply.decision, reply.proposal, reply.memory.request) == ("escalate", None, None)


def test_a_reason_may_be_refused(talk):
    refusal = SetDetails(gap="refuses", words="I'd rather not say")
    assert last(talk, *WHOLE_ORDER[:3], refusal, "yes").proposal.approval.reason == refusal.words


def test_a_request_means_the_order_just_looked_up(talk):
    reply = last(talk, TrackOrder(**who(1046)), KNOWN, StartRequest(kind="cancel", reason="too dear"), "ok")
    assert (reply.proposal.approval.kind, reply.proposal.approval.order_name) == ("cancel", "#1046")


def test_cancelling_one_item_never_cancels_the_order(talk):
    reply = talk.run(StartRequest(kind="cancel", **who(1047), **items("the grinder")))
    assert (reply.decision, reply.memory.request) == ("escalate", None)


def test_a_request_that_gives_way_to_another_is_said_to_be_unsent(talk):
    reply = last(talk, KETTLE, StartRequest(kind="return", order_number="42"))
    assert ("haven't sent your refund yet" in reply.text, reply.memory.request.number) == (True, "42")


def test_of_two_requests_in_one_message_the_first_is_collected_first(talk):
    reply = talk.run(KETTLE, StartRequest(kind="cancel", order_number="1047"))
    assert (reply.decision, reply.text.endswith(ASKING), reply.memory.request.kind) == ("escalate", True, "refund")


def test_a_reason_that_a_person_must_hear_of_is_still_the_reason(talk):
    last(talk, *WHOLE_ORDER[:3])
    reply = talk.run(WantPerson(intent="safety_health"), SetDetails(reason="it smoked"))
    assert (reply.tag.intent, reply.text.endswith(ASKING)) == ("safety_health", True)


def test_the_status_is_told_in_the_middle_of_a_request(talk):
    reply = last(talk, KETTLE, TrackOrder())
    assert (reply.text.startswith("Order #1042 shipped"), reply.text.endswith(ASKING)) == (True, True)


@pytest.mark.parametrize(
    "said", ["Yes, send it", "yes\nyes", "Yes, thank you!", "That\u2019s right", "\U0001f44d", "oui"]
)
def test_a_bare_yes_is_consent_however_polite(talk, said):
    assert last(talk, *WHOLE_ORDER, said).proposal.approval.amount == 153


@pytest.mark.parametrize(
    "said", ["ok?", "yes but wait", "ok thanks", "yeah right", "please correct", "yes\nthe kettle"]
)
def test_a_yes_that_only_a_model_hears_is_no_consent(talk, monkeypatch, said):
    monkeypatch.setattr(LocalInterpreter, "read", lambda *_: Reading((Confirm(),)))
    reply = last(talk, *WHOLE_ORDER, said)
    assert (reply.proposal, reply.text.endswith(ASKING)) == (None, True)


def test_a_yes_to_another_question_is_no_consent(talk):
    reply = last(talk, *WHOLE_ORDER, WHICH, "yes")
    assert (reply.proposal, reply.text.startswith("It is so."), reply.text.endswith(ASKING)) == (None, True, True)


def test_a_yes_after_a_no_asks_again(talk):
    assert [each.proposal for each in (last(talk, *WHOLE_ORDER, Reject()), talk.say("yes"))] == [None, None]
    assert talk.say("yes").proposal


def test_a_crashed_turn_keeps_the_request_and_asks_again_before_filing(talk, crashes):
    assert last(talk, *WHOLE_ORDER, KNOWN.model_copy(update={"words": "crash"})).reason == "turn_failed"
    crashes.clear()
    assert [talk.say("yes").reason for _ in range(2)] == ["request_details", "request_filed"]


def test_an_address_needs_a_code_and_is_corrected_in_part(mailing):
    assert "six-digit code" in mailing.run(StartRequest(kind="address_change", **who(1047))).text
    assert "isn't right" in mailing.say("000000" if mailing.memory.code.digits != "000000" else "111111").text
    assert mailing.say(mailing.memory.code.digits).form
    last(mailing, "5 New St, Austin TX 78701", SetDetails(address="78702"), SetDetails(address="Apt 4"), "yes")
    assert mailing.filed[0].postcode == "78702"


def test_the_address_form_needs_no_reading(shop):
    talk, address = (
        OfflineChat(shop, signed_in="order1047@example.com"),
        Address("1 A St", "", "Leeds", "", "LS1 4AB", "GB"),
    )
    talk.run(StartRequest(kind="address_change"))
    assert "LS1 4AB" in respond(replace(talk.inquiry("…"), pressed=(SetDetails(filled_in=address),)), shop).text


def test_everything_is_a_button_for_any_shopper(talk):
    assert last(talk, *WHOLE_ORDER[:2], "Everything").memory.request.picks == (tuple(EVERYTHING["items"]),)


def test_the_orders_email_is_not_taken_for_a_correction_of_the_one_that_was_left(talk):
    reply = last(talk, StartRequest(kind="refund", order_number="1042"), LeaveEmail(email="jo@example.com"))
    assert "jo@example.com" in reply.text
    assert talk.say("order1042@example.com").memory.awaited == "items"


def test_a_reason_that_never_comes_is_left_to_a_person(talk):
    request = StartRequest(kind="refund", **who(1042), **items("the kettle"))
    assert last(talk, request, SetDetails(), SetDetails()).reason == "request_unfinished"


def test_a_models_translation_tells_a_shopper_nothing_of_the_order(talk):
    item = Item(words="le truc", in_english="lamp kettle gooseneck blanket")
    reply = talk.run(StartRequest(kind="refund", reason="cassé", **who(1042), items=[item]))
    assert ("le truc" in reply.text, "gooseneck" in reply.text.lower()) == (True, False)


def test_a_wish_that_names_no_item_turns_the_filed_refund_into_an_exchange(talk):
    last(talk, KETTLE, "yes", StartRequest(kind="exchange", items=[Item(wish="same")]), "yes")
    assert [(each.kind, each.items) for each in talk.filed] == [("exchange", ("WF-105-BLA",))]
