"""A proved shopper's orders: finding one, asking about it, swapping its items, and several requests at once."""

from datetime import timedelta

import pytest

from bot.core.settings import Settings
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop
from bot.understanding.commands import Item, SetDetails, StartRequest, TrackOrder, WantPerson, Withdraw
from models.base import now
from tests import clothes
from tests.clothes import ANN, asking
from tests.conftest import opened
from tests.turn.flows.conftest import MAIL, last

pytestmark = pytest.mark.quick


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("clothes"), **MAIL)
    clothes.stock(db := opened(settings))
    yield Shop(db, settings, clothes.MODELS)
    db.engine.dispose()


@pytest.fixture
def ann(shop):
    return OfflineChat(shop, signed_in=ANN)


def filed(chat):
    return [(each.kind, each.order, each.items, each.new_items) for each in chat.filed]


def buttons(reply):
    return [choice.text for choice in reply.choices]


@pytest.mark.parametrize(
    ("clue", "order"),
    [
        ({"items": [Item(words="the hat")]}, "#1"),
        ({"words": "the one with the flask"}, "#7"),
        ({"items": [Item(words="the shirt"), Item(words="socks")]}, "#8"),
        ({"reference": "latest"}, "#9"),
        ({"reference": "earliest", "items": [Item(words="shirt")]}, "#7"),
        ({"words": "from yesterday"}, "#8"),
        ({"words": f"the {(then := now() - timedelta(days=200)).day} of {then:%b} one"}, "#1"),
    ],
)
def test_an_order_is_found_among_all_of_them_by_an_item_a_date_or_its_place(ann, clue, order):
    assert ann.run(TrackOrder(**clue)).text.startswith(f"Order {order} ")


def test_an_item_that_points_out_an_offered_order_is_not_added_to_the_request(ann):
    assert len(ann.run(asking("exchange", "", "shirt", wanted="navy")).choices) == 2
    ann.run(SetDetails(items=[Item(words="the one with the flask")]))
    ann.say("yes")
    assert filed(ann) == [("exchange", "#7", ("SH-W-S",), ("SH-N-S",))]


def test_only_the_orders_that_allow_a_request_are_offered_as_cards(ann):
    newest, older = ann.run(asking("cancel")).choices
    assert (newest.card[0], older.card[2]) == ("Order #9", "Linen Shirt and Wool Socks")
    assert "not shipped yet" in older.text
    assert last(ann, older.text, SetDetails(reason="too dear"), "yes").proposal.approval.order_name == "#8"


def test_the_latest_order_is_meant_even_if_an_older_one_would_allow_the_request(ann):
    reply = ann.run(StartRequest(kind="return", reference="latest"))
    assert "Order #9 is being prepared and hasn't shipped yet, so there is nothing to send back" in reply.text


@pytest.mark.parametrize(
    ("about", "told"),
    [
        ("paid", "You paid $60.00 for order #7. The Steel Flask - 500ml / Screw came to $20.00."),
        ("items", "1 \u00d7 Linen Shirt - White / S and 1 \u00d7 Steel Flask"),
        ("address", "4 Elm St, Suite 21, Salem, OR, 97301, US"),
    ],
)
def test_the_record_is_told_only_as_far_as_the_proof_allows(shop, ann, about, told):
    question = TrackOrder(about=about, order_number="7", email=ANN, items=[Item(words="flask")])
    assert told in ann.run(question).text
    guest = OfflineChat(shop)
    assert "check that it's you" in guest.run(question).text
    guest.say("Email me a code")
    assert told in guest.say(guest.memory.code.digits).text


def test_a_question_about_the_record_files_nothing_and_news_of_a_request_is_told(ann):
    assert ann.run(TrackOrder(about="request", order_number="7")).decision == "escalate"
    last(ann, asking("return", "", "flask", reason="leaks"), "yes")
    assert "waiting for a person's approval" in ann.run(TrackOrder(about="request")).text
    assert "Once it is approved" in ann.run(TrackOrder(about="sending")).text


@pytest.mark.parametrize(
    ("item", "wish", "new", "told"),
    [
        ("shirt", {"wish": "bigger"}, "SH-W-M", "no difference in price"),
        ("shirt", {"wish": "bigger", "wanted": "the same in blue"}, "SH-N-M", "$5.00 more"),
        ("shirt", {"wanted": "navy instead of white, in large"}, "SH-N-L", "$5.00 more"),
        ("shirt", {"version": "Navy Blue / S"}, "SH-N-S", "$5.00 more"),
        ("flask", {"wish": "bigger"}, "FL-7-S", "$4.00 more"),
        ("flask", {"wanted": "750 ml with a straw"}, "FL-7-T", "$2.00 more"),
        ("flask", {"wish": "cheapest"}, "FL-5-T", "$2.00 less"),
        ("flask", {"wish": "dearest", "wanted": "with a straw"}, "FL-7-T", "$2.00 more"),
    ],
)
def test_an_exchange_names_a_real_variant_and_its_difference_in_price(ann, item, wish, new, told):
    assert told in ann.run(asking("exchange", 7, item, **wish)).text
    assert ann.say("yes").proposal
    assert filed(ann)[0][3] == (new,)


@pytest.mark.parametrize(
    ("wish", "told"),
    [
        ({"wanted": "a large"}, "sold out"),
        ({"wish": "smaller"}, "don't have exactly"),
        ({"version": "Red / S"}, "What"),
    ],
)
def test_what_is_not_to_be_had_gets_the_nearest_in_stock(ann, wish, told):
    reply = ann.run(asking("exchange", 7, "shirt", **wish))
    assert told in reply.text
    assert [each for each in buttons(reply) if each.startswith(("White / L", "White / S"))] == []
    last(ann, "Navy Blue / L ($5.00 more)", "yes")
    assert filed(ann) == [("exchange", "#7", ("SH-W-S",), ("SH-N-L",))]


def test_each_item_is_asked_about_in_turn_and_one_can_be_left(ann):
    last(ann, asking("exchange", 7, "shirt", "flask"), SetDetails(wanted="medium"), "Leave this one as it is", "yes")
    assert filed(ann) == [("exchange", "#7", ("SH-W-S",), ("SH-W-M",))]


def test_a_version_is_chosen_again_after_a_no(ann):
    last(ann, asking("exchange", 7, "shirt", wish="bigger"), "No", "Choose again for Linen Shirt - White / S")
    last(ann, SetDetails(wanted="navy"), "yes")
    assert filed(ann)[0][3] == ("SH-N-S",)


def test_another_product_is_left_in_the_shoppers_words(ann):
    reply = last(
        ann, asking("exchange", 7, "shirt"), "Something else", SetDetails(wanted="a hat", reason="gift"), "yes"
    )
    assert (reply.proposal.approval.reason, filed(ann)[0][3]) == ("gift (wants instead: a hat)", ())


def test_a_number_and_an_email_are_shown_no_version_until_a_code_is_entered(shop):
    guest = OfflineChat(shop)
    reply = guest.run(asking("exchange", 7, "shirt").model_copy(update={"email": ANN}))
    assert "Linen" not in f"{reply.text} {reply.choices}"
    guest.say("Email me a code to see what's in stock")
    assert "White / M (same price)" in buttons(guest.say(guest.memory.code.digits))


@pytest.mark.parametrize(
    ("asked", "off", "new", "told"),
    [
        (asking("exchange", 8, "shirt", wanted="navy"), ("SH-W-M",), ("SH-N-M",), "$5.00 more"),
        (asking("edit", 8, "socks", wish="remove"), ("SO",), (), "$9.00 less"),
        (asking("edit", 8, "socks", wish="more", count=2), (), ("SO", "SO"), "$18.00 more"),
        (asking("edit", 9, "socks", wish="total", count=1), ("SO",), (), "$9.00 less"),
        (asking("edit", 9, "socks", wish="total", count=3), (), ("SO",), "$9.00 more"),
    ],
)
def test_an_unshipped_order_is_edited_and_the_money_is_told_first(ann, asked, off, new, told):
    assert told in ann.run(asked).text
    ann.say("yes")
    assert filed(ann) == [("edit", f"#{asked.order_number}", off, new)]


def test_taking_everything_out_is_a_cancellation(ann):
    last(ann, asking("edit", 9, "socks", wish="remove", count=2, reason="too dear"), "yes")
    assert filed(ann) == [("cancel", "#9", (), ())]


@pytest.mark.parametrize(("button", "kind"), [("Cancel the whole order", "cancel"), ("Take out only that", "edit")])
def test_cancelling_by_an_item_asks_whether_the_whole_order_is_meant(ann, button, kind):
    assert "also has Wool Socks" in ann.run(asking("cancel", 8, "shirt", reason="too dear")).text
    assert last(ann, button, "yes").proposal.approval.kind == kind


@pytest.mark.parametrize(
    ("details", "address"),
    [
        ({"address": "it's suite 12, not 21"}, "4 Elm St, Suite 12, Salem, OR, 97301, US"),
        ({"address": "not number 4 but 44"}, "44 Elm St, Suite 21, Salem, OR, 97301, US"),
        ({"address": "97302"}, "4 Elm St, Suite 21, Salem, OR, 97302, US"),
        ({"address_from": "1"}, "9 Dock Rd, Austin, TX, 78701, US"),
        ({"address_from": "another"}, "9 Dock Rd, Austin, TX, 78701, US"),
    ],
)
def test_an_address_is_corrected_in_part_or_copied(ann, details, address):
    assert f"to {address}." in ann.run(StartRequest(kind="address_change", order_number="8", **details)).text


@pytest.mark.parametrize(
    ("asked", "told", "offered"),
    [
        (asking("cancel", 7), "has shipped, so it can't be canceled", "Return items"),
        (asking("cancel", 2), "was canceled, so it can't be canceled", "Talk to a person"),
        (asking("return", 8, "shirt"), "nothing to send back", "Cancel the order"),
    ],
)
def test_what_cannot_be_done_is_said_with_what_can_and_pages_nobody(ann, asked, told, offered):
    reply = ann.run(asked)
    assert (told in reply.text, buttons(reply)[0], reply.decision) == (True, offered, "clarify")
    assert (ann.say("yes").proposal, ann.filed) == (None, [])


def test_requests_in_one_message_are_confirmed_one_at_a_time(ann):
    ann.run(asking("cancel", 9, reason="too dear"), asking("cancel", 7), asking("return", 1, "hat", reason="big"))
    reply = ann.say("yes")
    assert ("#7 has shipped" in reply.text, "Rain Hat" in reply.text, len(ann.filed)) == (True, True, 1)
    ann.say("yes")
    assert [each[:2] for each in filed(ann)] == [("cancel", "#9"), ("return", "#1")]


def test_items_of_two_orders_make_two_requests(ann):
    last(ann, asking("return", "", "flask", "hat", reason="gifts"), "yes", "yes")
    assert filed(ann) == [("return", "#7", ("FL-5-S",), ()), ("return", "#1", ("HA",), ())]


def test_a_request_that_was_interrupted_is_taken_up_again_and_can_be_dropped(ann):
    reply = last(ann, asking("return", 1, reason="big"), asking("cancel", 9, reason="dear"), "yes")
    assert "Next is your return" in reply.text
    ann.run(Withdraw())
    assert ([each[0] for each in filed(ann)], ann.memory.request) == (["cancel"], None)


def test_asking_for_a_person_ends_the_requests_that_wait(ann):
    ann.run(asking("cancel", 9), asking("cancel", 8))
    assert ann.run(WantPerson()).memory.request is None


SWAP, RETURN = asking("edit", 8, "shirt", wanted="navy"), asking("return", 7, "shirt", "flask", reason="no")
MOVE = StartRequest(kind="address_change", order_number="8", address_from="1")
MORE = asking("edit", 8, "socks", wish="more")


@pytest.mark.parametrize(
    ("first", "then", "standing"),
    [
        (SWAP, MOVE, [("edit", ("SH-W-M",), ("SH-N-M",)), ("address_change", (), ())]),
        (SWAP, MORE, [("edit", ("SH-W-M",), ("SH-N-M", "SO"))]),
        (SWAP, asking("edit", 8, "shirt", wish="bigger"), [("edit", ("SH-W-M",), ("SH-N-L",))]),
        (SWAP, asking("cancel", 8, reason="no"), [("cancel", (), ())]),
        (asking("cancel", 8, reason="no"), SWAP, [("edit", ("SH-W-M",), ("SH-N-M",))]),
        (RETURN, SetDetails(items=[Item(words="flask", edit="keep")]), [("return", ("SH-W-S",), ())]),
        (
            RETURN,
            asking("exchange", 7, "shirt", wish="bigger"),
            [("return", ("FL-5-S",), ()), ("exchange", ("SH-W-S",), ("SH-W-M",))],
        ),
    ],
)
def test_a_later_request_replaces_only_what_it_contradicts(ann, first, then, standing):
    last(ann, first, "yes", then, "yes")
    assert [(kind, items, new) for kind, _, items, new in filed(ann)] == standing


def test_a_request_for_every_order_takes_each_that_allows_it(ann):
    last(ann, StartRequest(kind="cancel", reference="every", reason="too dear"), "yes", "yes")
    assert [each[:2] for each in filed(ann)] == [("cancel", "#9"), ("cancel", "#8")]


def test_the_shopper_can_turn_to_another_order(ann):
    last(ann, asking("return", "", "flask", reason="no"), "No", "It's another order", "yes")
    assert filed(ann) == [("return", "#1", ("HA",), ())]


def test_a_list_of_items_that_was_read_as_one_is_taken_apart(ann):
    last(ann, asking("return", 7, "the shirt and flask", reason="no"), "yes")
    assert filed(ann)[0][2] == ("SH-W-S", "FL-5-S")


def test_a_second_press_does_not_file_the_next_request(ann):
    both = asking("cancel", 9, reason="dear"), asking("cancel", 8, reason="dear")
    ann.run(*both)
    last(ann, "Yes, send it", "Yes, send it")
    assert [each[1] for each in filed(ann)] == ["#9"]


@pytest.mark.parametrize(("other", "items"), [("shirt", [("SH-W-S", "FL-5-S")]), ("hat", [("FL-5-S",), ("HA",)])])
def test_two_like_requests_in_one_message_are_both_kept(ann, other, items):
    ann.run(asking("return", "", "flask", reason="leaks"), asking("return", "", other, reason="too big"))
    last(ann, "yes", "yes")
    assert [each[2] for each in filed(ann)] == items


def test_another_kind_for_another_orders_item_does_not_replace_the_request_in_hand(ann):
    last(ann, asking("return", 7), asking("refund", "", "hat", reason="torn"), "yes")
    assert (filed(ann)[0][:2], ann.memory.request.kind, ann.memory.request.number) == (("refund", "#1"), "return", "#7")


@pytest.mark.parametrize("clue", [{"reference": "other"}, {"words": "cancel the one with the shirt"}])
def test_a_request_for_another_order_does_not_bring_back_a_withdrawn_one(ann, clue):
    reply = last(ann, asking("cancel", 9, reason="dear"), "yes", Withdraw(), StartRequest(kind="cancel", **clue))
    assert ("back on" in reply.text, ann.memory.request.number) == (False, "#8")


def test_a_correction_builds_on_the_address_that_was_asked_for(ann):
    reply = last(ann, MOVE, "yes", StartRequest(kind="address_change", order_number="8", address="suite 5"))
    assert "9 Dock Rd, suite 5, Austin".casefold() in reply.text.casefold()


def test_what_is_left_of_an_exchange_has_its_price_told(ann):
    items = [Item(words="shirt", wanted="navy"), Item(words="flask", wish="cheapest")]
    assert "$3.00 more" in ann.run(StartRequest(kind="exchange", order_number="7", items=items)).text
    reply = last(ann, "yes", asking("return", 7, "flask", reason="leaks"))
    assert "The rest of your exchange still stands. That comes to $5.00 more" in reply.text


def test_more_than_is_in_stock_goes_to_a_person(ann):
    assert (ann.run(asking("edit", 8, "shirt", wish="more", count=4)).decision, ann.memory.request) == (
        "escalate",
        None,
    )
