"""The contract that every store keeps, and what the live ones do when things go wrong."""

from decimal import Decimal

import pytest

from actions.identity import Identity, Proof, own_orders
from actions.stores import Address, Change, OutcomeUnknown, Progress, Result, StoreDown, StoreRefused, calling
from models.approvals import Kind
from tests.standins.shopify import Shopify
from tests.standins.stores import CRASH, DOWN, DROP, HANG, LOST, REFUSE, THROTTLE, Line

NEW_ADDRESS = Address("5 New Street", "Apt 2", "Portland", "OR", "97201", "US")


def change(store, kind=Kind.REFUND):
    order = store.find_order("1042" if kind.is_about_items else "1046")
    items = {order.lines[1].id: 1} if kind.is_about_items else {}
    amount = {Kind.REFUND: Decimal("17.00"), Kind.CANCEL: order.refundable}.get(kind)
    return Change("a-key", kind, order, items, amount, NEW_ADDRESS if kind is Kind.ADDRESS else None)


def test_every_store_reads_orders_alike(any_store, client_of):
    store = client_of(any_store)
    order = store.find_order("1042")
    assert (order.name, order.email, order.currency) == ("#1042", "order1042@example.com", "USD")
    assert [(line.sku, line.quantity, line.price) for line in order.lines] == [
        ("WF-105-BLA", 1, 119),
        ("WF-109-WHO", 2, 17),
    ]
    assert (store.find_order("1040").refundable, store.find_order("1045").refundable) == (72, 0)
    assert [store.find_order(str(number)).progress for number in (1037, 1039, 1042, 1045, 1046)] == [
        Progress.REFUNDED,
        Progress.CANCELLED,
        Progress.SHIPPED,
        Progress.AWAITING_PAYMENT,
        Progress.PREPARING,
    ]
    assert [each.name for each in store.orders_of("ORDER1042@example.com")] == ["#1042"]
    assert store.check()


@pytest.mark.parametrize("near", ["104", "9999", "6042", '" OR name:"1042', "42@example.com"])
def test_no_store_takes_a_near_match_for_an_order(any_store, client_of, near):
    store = client_of(any_store)
    assert (store.find_order(near), store.orders_of(near)) == (None, [])


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind is not Kind.CUSTOM])
def test_every_store_makes_a_change_and_finds_it_again_or_leaves_it_to_staff(any_store, client_of, kind):
    store = client_of(any_store)
    wanted = change(store, kind)
    assert store.look_up(wanted) is None
    result = store.apply(wanted)
    if any_store and any_store.writes:
        assert store.look_up(wanted) is (Result.BY_HAND if kind is Kind.EXCHANGE else Result.DONE)
    else:
        assert (result, store.look_up(wanted)) == (Result.BY_HAND, None)


def test_changes_show_in_the_order(live, client_of):
    store = client_of(live)
    for kind in (Kind.REFUND, Kind.ADDRESS, Kind.CANCEL):
        store.apply(change(store, kind))
    refunded, cancelled = store.find_order("1042"), store.find_order("1046")
    assert (refunded.refundable, refunded.lines[1].quantity) == (136, 1)
    assert (cancelled.address, cancelled.progress, cancelled.refundable) == (NEW_ADDRESS, Progress.CANCELLED, 0)


def test_a_long_order_is_read_whole(live, client_of):
    live.orders[1042].lines += [Line(n, f"Part {n}", "", 1, Decimal(1)) for n in range(5)]
    assert len(client_of(live).find_order("1042").lines) == 7


def test_throttling_is_waited_out(live, client_of):
    store = client_of(live)
    store.check()
    live.faults, live.write_faults = [THROTTLE] * 2, [THROTTLE]
    assert (store.apply(change(store)), len(live.writes)) == (Result.DONE, 1)


@pytest.mark.parametrize("faults", [[DOWN], [None, DOWN], [HANG], [THROTTLE] * 4])
def test_an_outage_is_never_no_such_order(live, client_of, monkeypatch, faults):
    store = client_of(live)
    store.check()
    monkeypatch.setattr(calling, "READ_TIMEOUT", 0.5)
    live.faults = list(faults)
    with pytest.raises(StoreDown):
        store.find_order("1042")


@pytest.mark.parametrize(("fault", "found"), [(LOST, None), (DROP, Result.DONE), (CRASH, Result.DONE)])
def test_a_write_without_an_answer_is_unknown_until_it_is_looked_up(live, client_of, fault, found):
    store = client_of(live)
    live.write_faults = [fault]
    with pytest.raises(OutcomeUnknown):
        store.apply(wanted := change(store))
    assert store.look_up(wanted) is found


def test_a_refusal_gives_the_stores_reason(live, client_of):
    store = client_of(live)
    live.write_faults = [REFUSE]
    with pytest.raises(StoreRefused, match="declined"):
        store.apply(change(store))


def test_a_store_that_allows_a_repeat_ignores_it(live, client_of):
    store = client_of(live)
    store.apply(wanted := change(store))
    store.apply(wanted)
    assert len(live.writes) == (1 if store.may_repeat(wanted) else 2)


def test_a_payment_still_on_its_way_is_not_done_and_not_refundable(live, client_of):
    store, live.pays_slowly = client_of(live), True
    store.apply(wanted := change(store))
    assert (store.look_up(wanted), store.find_order("1042").refundable) == (Result.UNDER_WAY, 136)


def test_wrong_credentials_are_named(live, client_of):
    secret = next(name for name in live.settings() if name.endswith("secret"))
    with pytest.raises(StoreDown, match=r"credentials|client id"):
        client_of(live, **{secret: "wrong"}).check()


def test_shopify_gets_a_new_token_when_one_is_revoked_and_names_a_missing_scope(client_of):
    with Shopify() as shopify:
        store = client_of(shopify)
        store.check()
        shopify.tokens.clear()
        shopify.scopes.remove("write_returns")
        with pytest.raises(StoreDown, match="lacks write_returns"):
            store.check()


def test_a_store_that_trickles_is_down(live, client_of, monkeypatch):
    monkeypatch.setattr("actions.stores.calling.READ_TIMEOUT", 0.3)
    live.trickles = True
    with pytest.raises(StoreDown, match="TooSlow"):
        client_of(live).find_order("1042")


def test_an_account_opens_no_imported_order_by_its_email_alone(client_of):
    store, email = client_of(None), "order1042@example.com"
    assert own_orders(store, Identity(email, Proof.SIGNED, "8042")) == []
    assert [each.name for each in own_orders(store, Identity(email, Proof.CODE))] == ["#1042"]
