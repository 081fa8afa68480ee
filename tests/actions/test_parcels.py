"""Where an order is, and what happens when it has not come."""

from datetime import timedelta

import pytest

from actions.identity import Identity, Proof
from bot.core.settings import Settings
from bot.locales import chat, orders
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop
from models.base import now
from tests.standins.stores import Parcel

DETAILS = "1042, order1042@example.com"
PROVED = Identity("order1042@example.com", Proof.CODE)
MAIL = {"smtp_url": "smtp://127.0.0.1:1", "mail_from": "shop@example.com", "public_url": "https://shop.example"}


def days(count):
    return now() + timedelta(days=count)


@pytest.fixture
def talk_to(demo_db, demo_home):
    def talk(store, *parcels, identity=None, shipped=-2, **settings):
        store.orders[1042].shipped_at, store.orders[1042].parcels = days(shipped), list(parcels)
        return OfflineChat(Shop(demo_db, Settings(home=demo_home, **store.settings(), **settings)), identity)

    return talk


def test_each_parcel_is_told_with_its_carrier_link_and_estimate(shopify, talk_to):
    parcels = Parcel("DELIVERED", delivered_at=days(-1)), Parcel("IN_TRANSIT", expected_at=days(3))
    left, came, due = (orders.day(days(n)) for n in (-2, -1, 3))
    assert talk_to(shopify, *parcels, identity=PROVED).say("Where is my order?").text.splitlines() == [
        "Order #1042 has shipped.",
        f"Parcel 1 was delivered on {came} by UPS. Tracking: UPS 1Z1042 https://carrier.example/1Z1042",
        f"Parcel 2 shipped on {left} with UPS. It is in transit. It is expected by {due}. "
        "Tracking: UPS 1Z1042X https://carrier.example/1Z1042X",
    ]


def test_either_store_gives_the_tracking_link(live, talk_to):
    assert "https://carrier.example/1Z1042" in talk_to(live, Parcel(), identity=PROVED).say("Where is my order?").text


@pytest.mark.parametrize(("settings", "button"), [(MAIL, orders.CODE_FOR_TRACKING), ({}, chat.ASK_THE_TEAM)])
def test_a_number_and_an_email_get_the_state_and_are_told_what_tracking_needs(shopify, talk_to, settings, button):
    reply = talk_to(shopify, Parcel("OUT_FOR_DELIVERY"), **settings).say(f"Where is order {DETAILS}")
    assert ("out for delivery" in reply.text, "that it's you" in reply.text, "1Z" in reply.text) == (True, True, False)
    assert [choice.text for choice in reply.choices] == [button]


@pytest.mark.parametrize(
    ("parcel", "shipped", "status", "reason"),
    [
        (Parcel("IN_TRANSIT", expected_at=days(2)), -20, "is expected by", "order_found"),
        (Parcel(), -2, "shipped on", "order_found"),
        (Parcel("IN_TRANSIT", expected_at=days(-2)), -3, "was expected by", "parcel_late"),
        (Parcel("DELAYED", expected_at=days(2)), -2, "is delayed", "parcel_late"),
        (Parcel(), -9, "shipped on", "parcel_late"),
        (Parcel("DELIVERED", delivered_at=days(-1)), -2, "was delivered", "parcel_missing"),
    ],
)
def test_not_arrived_gets_the_status_and_a_person_only_if_late_or_delivered(
    shopify, talk_to, parcel, shipped, status, reason
):
    talk = talk_to(shopify, parcel, shipped=shipped)
    assert talk.say("It hasn't arrived").decision == "clarify"
    reply = talk.say(DETAILS)
    assert status in reply.text.partition("\n")[0]
    assert (reply.reason, reply.decision == "escalate") == (reason, reason != "order_found")


def test_it_may_be_said_after_the_status(shopify, talk_to):
    talk = talk_to(shopify, Parcel("DELIVERED", delivered_at=days(-1)))
    assert talk.say(f"Where is order {DETAILS}").decision == "answer"
    assert talk.say("But it hasn't arrived").decision == "escalate"


def test_a_parcel_that_is_called_lost_goes_to_a_person_at_once_and_is_still_looked_up(shopify, talk_to):
    talk = talk_to(shopify, Parcel("IN_TRANSIT"))
    reply = talk.say("I think my parcel was stolen")
    assert (reply.decision, "order number" in reply.text) == ("escalate", True)
    assert "in transit" in talk.say(DETAILS).text


@pytest.mark.parametrize("text", ["It hasn't arrived and I want my money back", "My order arrived broken"])
def test_a_remedy_or_a_fault_still_goes_straight_to_a_person(talk, text):
    assert talk.say(text).decision == "escalate"
