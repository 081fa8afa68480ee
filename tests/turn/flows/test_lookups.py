import pytest

from bot.core.settings import Settings
from bot.knowledge.importers import read
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop
from bot.understanding.commands import Reject, SetDetails, TrackOrder, Withdraw
from tests.turn.flows.conftest import KNOWN, NO_MODELS, import_orders, last, who

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("number", "status"),
    [
        (1042, "Order #1042 shipped on December 15."),
        (1039, "was canceled"),
        (1037, "was refunded"),
        (1043, "has partly shipped"),
        (1045, "waiting for its payment"),
        (1046, "hasn't shipped yet"),
    ],
)
def test_a_number_and_its_email_get_the_status(talk, number, status):
    assert status in talk.run(TrackOrder(order_number=str(number), email=f"ORDER{number}@example.com")).text


def test_the_details_can_come_one_at_a_time_around_a_question_and_be_corrected(talk):
    assert "order number" in talk.run(TrackOrder()).text
    assert "email" in talk.say("1064").text
    assert "couldn't find" in last(talk, KNOWN, "order1046@example.com").text
    assert "Order #1046" in talk.say("1046").text


def test_the_order_is_remembered(talk):
    assert "Order #1046" in last(talk, TrackOrder(**who(1046)), "thanks", KNOWN, TrackOrder()).text


def test_a_wrong_email_and_an_unknown_order_get_the_same_words(talk):
    wrong, unknown = (talk.say(f"{number}, order1041@example.com").text for number in (1042, 9999))
    assert (wrong, "couldn't find" in wrong) == (unknown, True)


def test_guessing_stops_after_three_tries(talk):
    replies = [talk.say(f"1042, {guess}@example.com") for guess in ("a", "b", "c", "order1042")]
    assert ["no more tries" in reply.text for reply in replies] == [False, False, True, True]


@pytest.mark.parametrize("leaving", [Withdraw(), Reject()])
def test_a_lookup_can_be_left(talk, leaving):
    assert last(talk, TrackOrder(), leaving).memory.awaited is None


def test_without_the_number_or_mail_a_person_looks_it_up(talk):
    reply = last(talk, TrackOrder(), SetDetails(gap="lacks"))
    assert (reply.decision, reply.tag.risk, reply.reason) == ("escalate", "medium", "order_details")


def test_without_the_number_a_code_finds_the_order(mailing):
    assert "six-digit code" in last(mailing, TrackOrder(), SetDetails(gap="lacks"), "order1042@example.com").text
    assert "Order #1042 shipped" in mailing.say(mailing.memory.code.digits).text


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("birch2210", "BIRCH2210"),
        ("2210", "BIRCH2210"),
        ("2211-DE", "#2211-DE"),
        ("2211", "#2211-DE"),
        ("WC-2026-0077", "WC-2026-0077"),
        ("0077", "WC-2026-0077"),
        ("58", "#58"),
    ],
)
def test_an_order_is_found_by_its_name_or_only_its_digits(db, tmp_path, typed, name):
    names = ("BIRCH2210", "#2211-DE", "WC-2026-0077", "#58", "#2026")
    rows = "".join(f"{name},ann@example.com,paid,fulfilled,2026-12-20 10:00:00 +0000,1,Jug\n" for name in names)
    header = "Name,Email,Financial Status,Fulfillment Status,Fulfilled at,Lineitem quantity,Lineitem name\n"
    import_orders(db, read("orders.csv", (header + rows).encode()))
    talk = OfflineChat(Shop(db, Settings(home=tmp_path), NO_MODELS))
    assert (
        talk.run(TrackOrder(order_number=typed, email="ann@example.com")).text
        == f"Order {name} shipped on December 20."
    )


def test_the_same_wrong_number_and_email_reach_a_person_in_the_end(talk):
    talk.run(TrackOrder())
    assert [talk.say("9999, ann@example.com").decision for _ in range(3)] == ["clarify", "clarify", "escalate"]
