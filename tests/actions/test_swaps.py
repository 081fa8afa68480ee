"""Exchanges and edits, from their approval to the store."""

import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import pytest

from bot.approvals import approver_actions, request_text
from bot.core.errors import CandorError
from bot.core.settings import Settings
from bot.understanding.commands import StartRequest, TrackOrder, WantPerson
from models.approvals import ENDED, Stage
from tests.actions.test_standing_rules import switch_on
from tests.actions.worlds import World, dress
from tests.clothes import ANN, asking
from tests.desk import age
from tests.standins.stores import CRASH, DROP, LOST, REFUSE, THROTTLE

A_SIZE_UP = asking("edit", 1047, "shirt", wish="bigger")


@pytest.fixture
def world_with(db, tmp_path):
    return lambda store=None: World(db, Settings(home=tmp_path, **store.settings() if store else {}), store)


def to_ship(store, number=1047):
    order = store.orders[number]
    return {line.name: order.to_ship(line) for line in order.lines if order.to_ship(line)}


def test_an_even_swap_is_made_in_the_store_and_the_chat_leaves_the_queue(world_with, live):
    world = world_with(live)
    done = world.approve(world.file(A_SIZE_UP))
    assert (done.stage, done.balance, to_ship(live)) == (Stage.DONE, 0, {"Wool Socks": 1, "Linen Shirt - M": 1})
    assert world.heard(done.conversation_id) == "We've changed the items of order #1047."
    assert world.state(done.conversation_id) == "bot"


def test_shopify_takes_a_line_out_and_staff_pay_the_difference(world_with, shopify):
    world = world_with(shopify)
    edit = world.approve(world.file(asking("edit", 1047, "socks", wish="remove")))
    assert (edit.note, to_ship(shopify), shopify.writes) == (
        request_text.TO_SETTLE,
        {"Linen Shirt - S": 1},
        [("edit", 1047)],
    )
    assert request_text.facts(edit)["Difference"] == "The shop owes the shopper $9.00"


def test_shopify_commits_no_edit_whose_total_is_not_what_the_shopper_was_told(world_with, shopify):
    world = world_with(shopify)
    edit = world.file(A_SIZE_UP)
    shopify.products[0].price = "60"
    assert (world.approve(edit).stage, shopify.writes) == (Stage.FAILED, [])
    assert world.state(edit.conversation_id) == "waiting"


def test_without_its_scope_an_edit_is_a_to_do(world_with, shopify):
    world = world_with(shopify)
    shopify.scopes.remove("write_order_edits")
    assert (world.approve(world.file(A_SIZE_UP)).stage, shopify.writes) == (Stage.BY_HAND, [])


def test_woocommerce_is_left_alone_where_its_total_would_change(world_with, woocommerce):
    world = world_with(woocommerce)
    edit = world.approve(world.file(asking("edit", 1047, "shirt", wanted="large")))
    assert (edit.stage, woocommerce.writes) == (Stage.BY_HAND, [])
    assert request_text.facts(edit)["Put in"] == "1 \u00d7 Linen Shirt - L (SKU shirt-L)"


def test_a_version_that_has_sold_out_since_is_not_added(world_with, live):
    world = world_with(live)
    edit = world.file(A_SIZE_UP)
    live.products[0].is_in_stock = False
    assert ("sold out" in world.approve(edit).note, live.writes) == (True, [])


def test_an_order_that_has_changed_since_goes_back_to_the_approver(world_with, live):
    world = world_with(live)
    edit = world.file(A_SIZE_UP)
    live.orders[1047].lines[0].quantity = 2
    assert (world.approve(edit).stage, live.writes) == (Stage.PENDING, [])


def test_shopify_gets_a_real_exchange_that_keeps_the_discount(world_with, shopify):
    world = world_with(shopify)
    exchange = world.approve(world.file(asking("exchange", 1042, "shirt", wanted="medium")))
    (new,) = shopify.orders[1042].returns[0]["exchangeLineItems"]
    assert (new["variantId"], new["quantity"]) == ("gid://shopify/ProductVariant/101", 1)
    assert (new["appliedDiscount"]["value"], exchange.balance) == ({"percentage": 2.5}, 0)


def test_an_imported_order_shows_an_edit_that_staff_have_made(world_with):
    world = world_with()
    world.press("mark_done", world.approve(world.file(asking("edit", 8, "shirt", wanted="navy"))))
    told = world.say(world.chat(), TrackOrder(about="items", order_number="8"))
    assert ("Navy Blue / M" in told, "White" in told) == (True, False)


def test_news_of_a_refund_reaches_its_shopper_in_a_later_chat_and_nobody_else(world_with, shopify):
    world = world_with(shopify)
    world.approve(world.file(asking("refund", 1042, "socks", reason="holes")))
    assert "We've refunded $9.00 of order #1042" in world.say(world.chat(), TrackOrder(about="request"))
    asked = TrackOrder(about="request", order_number="1042", email="ann@example.com")
    assert "$9" not in world.say(world.chat(proof=None), asked)


def test_a_chat_stays_in_the_queue_until_all_its_requests_are_decided(world_with):
    chat = (world := world_with()).chat()
    move = world.file(StartRequest(kind="address_change", order_number="8", address_from="1"), chat)
    edit = world.file(asking("exchange", 8, "shirt", wanted="navy"), chat)
    assert [(world.approve(each).stage, world.state(chat)) for each in (move, edit)] == [
        (Stage.BY_HAND, "waiting"),
        (Stage.BY_HAND, "bot"),
    ]


def test_a_chat_stays_in_the_queue_while_a_reply_is_owed(world_with):
    chat = (world := world_with()).chat()
    world.say(chat, WantPerson(intent="human"))
    world.approve(world.file(asking("cancel", 9, reason="dear"), chat))
    assert world.state(chat) == "waiting"


def test_a_request_that_is_cut_down_is_worth_only_what_is_left(world_with):
    chat = (world := world_with()).chat()
    world.file(asking("refund", 7, "shirt", "flask", reason="poor"), chat)
    world.file(asking("exchange", 7, "shirt", wish="bigger"), chat)
    assert [(each.kind, each.stage, each.amount) for each in world.requests] == [
        ("refund", "pending", 20),
        ("exchange", "pending", None),
    ]


PRESSED = ("approve", "retry", "stop_rule", "mark_done")


class Killed(BaseException):
    """No handler sees it, as none would see a SIGKILL."""


@pytest.mark.parametrize("seed", range(3))
def test_swaps_are_made_once_only_as_confirmed_and_only_by_a_person_or_a_rule(world_with, live, seed, monkeypatch):
    world, chance, confirmed, allowed = world_with(live), random.Random(seed), {}, set()
    switch_on(world, "edit", most=45)
    apply, applied = world.jobs._store.apply, []

    def ask():
        who = chance.choice(["stranger", "guest", "ann", "ann", "ann"])
        chat = world.chat(**{"stranger": {"email": "order1046@example.com"}, "guest": {"proof": None}, "ann": {}}[who])
        wish = chance.choice([{"version": size} for size in "SMMML"] + [{"wish": "more"}])
        asked = asking("exchange", chance.choice([1042, 1047, 1047]), "shirt", **wish)
        summary = world.say(chat, asked.model_copy(update={"email": ANN if who == "guest" else ""}))
        assert who == "ann" or "Linen" not in summary
        if "for approval?" in summary and chance.random() < 0.8:
            confirmed[chat] = summary
            world.say(chat, "yes")

    def click():
        for approval in chance.sample(world.requests, min(len(world.requests), 2)):
            buttons = [each for each in approver_actions.offered(approval) if each in PRESSED]
            with suppress(CandorError, IndexError):
                world.press(button := chance.choice(buttons), approval)
                allowed.update([approval.key] if button in ("approve", "retry") else [])

    def work():
        fault = chance.choice([None, None, "before", "after", DROP, CRASH, LOST, REFUSE, THROTTLE])

        def applying(change):
            before = len(live.writes)
            try:
                if fault == "before":
                    raise Killed
                result = apply(change)
            finally:
                applied.extend([change.key] * (len(live.writes) - before))
            if fault == "after":
                raise Killed
            return result

        live.write_faults = [] if fault in ("before", "after") else [fault]
        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(world.jobs._store, "apply", applying)
            world.sweep()
            world.jobs.drain()
        age(world.db, timedelta(minutes=chance.choice([1, 3, 20])))

    for step in chance.choices([ask, click, work], [2, 1, 3], k=140):
        step()
        if not any(each.stage not in ENDED for each in world.requests):
            dress(live)  # Or one early change could leave nothing that the store would edit.
    by_rule = {each.key for each in world.requests if each.approved_by_rule_at}
    assert set(Counter(applied).values()) == {1}
    assert set(applied) <= allowed | by_rule
    for approval in world.requests:
        summary = confirmed[approval.conversation_id]
        for item in approval.items:
            assert not item["quantity"] or f"{item['quantity']} \u00d7 {item['name']}" in summary
            assert "new" not in item or item["new"]["name"] in summary
        assert (f"${abs(approval.balance):.2f}" if approval.balance else "no difference in price") in summary
        assert approval.key not in by_rule or (approval.kind == "edit" and approval.price + approval.balance <= 45)


def test_an_imported_order_is_worth_what_an_edit_has_left(world_with):
    world = world_with()
    world.press("mark_done", world.approve(world.file(asking("edit", 8, "socks", wish="remove"))))
    assert world.file(asking("cancel", 8, reason="dear")).amount == 40


def test_a_refund_that_staff_have_still_to_pay_is_not_told_as_paid(world_with):
    world = world_with()
    refund = world.approve(world.file(asking("refund", 7, "flask", reason="leaks")))
    asked = TrackOrder(about="paid", order_number="7")
    assert "refunded" not in world.say(world.chat(), asked)
    world.press("mark_done", refund)
    assert "refunded" in world.say(world.chat(), asked)


def test_woocommerce_is_left_alone_where_part_of_the_line_was_refunded(world_with, woocommerce):
    world = world_with(woocommerce)
    order = woocommerce.orders[1047]
    order.lines[0].quantity, order.total = 2, order.total + 40
    world.approve(world.file(asking("refund", 1047, "shirt", count=1, reason="one too many")))
    writes = list(woocommerce.writes)
    assert (world.approve(world.file(A_SIZE_UP)).stage, woocommerce.writes) == (Stage.BY_HAND, writes)
