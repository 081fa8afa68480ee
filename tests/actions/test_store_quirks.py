"""Where a store does not do what its API's names suggest, and money would be told wrongly."""

from dataclasses import replace
from decimal import Decimal

import pytest

from actions.stores import Change, Progress, Result, StoreDown, StoreRefused
from actions.stores.imported import ImportedOrders
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from models.approvals import Kind
from tests.actions.test_stores import change
from tests.standins.shopify import OTHER_REASON
from tests.standins.stores import Product
from tests.standins.woocommerce import SECRET, SHIPPING


def refund_of(store, number, count, amount):
    order = store.find_order(str(number))
    return Change(f"key-{amount}", Kind.REFUND, order, {order.lines[0].id: count}, Decimal(amount))


def test_refunded_items_that_have_not_shipped_never_will(live, client_of):
    store, order = client_of(live), live.orders[1046]
    assert store.apply(refund_of(store, 1046, 2, "36.00")) is Result.DONE
    assert order.to_ship(order.lines[0]) == 1


def test_shopify_restocks_nothing_that_has_shipped(shopify, client_of):
    store = client_of(shopify)
    store.apply(change(store))
    assert shopify.orders[1042].refunds[0].taken_off == {}


def test_a_partial_refund_leaves_the_items_on_the_order(live, client_of):
    store, order = client_of(live), live.orders[1046]
    store.apply(replace(refund_of(store, 1046, 3, "5.00"), is_partial=True))
    assert (order.to_ship(order.lines[0]), store.find_order("1046").lines[0].quantity) == (3, 3)


def test_a_refund_of_a_bank_transfer_is_left_to_staff_and_not_recorded(live, client_of):
    store, live.orders[1042].gateway = client_of(live), "bacs"
    assert (store.apply(change(store)), live.writes) == (Result.BY_HAND, [])


def test_so_is_one_through_a_plugin_that_cannot_refund(woocommerce, client_of):
    store, woocommerce.orders[1042].gateway = client_of(woocommerce), "invoice"
    assert (store.apply(change(store)), woocommerce.writes) == (Result.BY_HAND, [])


def test_a_cancelled_bank_transfer_still_has_to_be_paid_back(live, client_of):
    store, live.orders[1046].gateway = client_of(live), "bacs"
    store.apply(wanted := change(store, Kind.CANCEL))
    assert (store.look_up(wanted), live.writes) == (Result.BY_HAND, [("cancel", 1046)])


@pytest.mark.parametrize(("fault", "result"), [("fails_to_pay", Result.BY_HAND), ("pays_slowly", Result.UNDER_WAY)])
def test_a_cancellation_is_not_done_until_its_refund_is(shopify, client_of, fault, result):
    store = client_of(shopify)
    setattr(shopify, fault, True)
    store.apply(wanted := change(store, Kind.CANCEL))
    assert store.look_up(wanted) is result


def test_a_new_address_is_not_confirmed_once_the_warehouse_has_the_order(shopify, client_of):
    store, shopify.orders[1046].is_with_warehouse = client_of(shopify), True
    wanted = change(store, Kind.ADDRESS)
    assert (store.apply(wanted), store.look_up(wanted)) == (Result.BY_HAND, Result.BY_HAND)


def test_a_voided_payment_is_not_a_cancelled_order(shopify, client_of, db):
    shopify.orders[1046].is_voided = True
    export = b"Name,Email,Financial Status,Lineitem name\n#1046,a@b.example,voided,Jar"
    import_documents(db, [read("orders.csv", export)])
    found = [store.find_order("1046").progress for store in (client_of(shopify), ImportedOrders(db.read))]
    assert Progress.CANCELLED not in found


def test_shopifys_limit_of_60_days_is_named_unless_the_app_may_see_further(shopify, client_of):
    assert "60 days" in client_of(shopify).check()
    shopify.scopes.append("read_all_orders")
    assert "60 days" not in client_of(shopify).check()


def test_shopify_is_given_a_returns_reason_and_fee(shopify, client_of):
    store = client_of(shopify)
    store.apply(replace(change(store, Kind.RETURN), fee=Decimal(6)))
    (opened,) = shopify.orders[1042].returns
    assert opened["returnLineItems"]["nodes"][0]["returnReasonDefinitionId"] == OTHER_REASON
    assert opened["returnShippingFee"] == {"amount": {"amount": "6", "currencyCode": "USD"}}


def test_woocommerce_books_a_refund_on_its_lines_with_their_tax(woocommerce, client_of):
    store = client_of(woocommerce)
    store.apply(change(store))
    assert woocommerce.orders[1042].refunds[0].booked == {10421: (Decimal("13.60"), Decimal("3.40"))}


def test_woocommerce_books_a_partial_refund_and_its_rest_to_the_cent(woocommerce, client_of):
    store = client_of(woocommerce)
    store.apply(replace(refund_of(store, 1036, 2, "20.01"), is_partial=True))
    store.apply(refund_of(store, 1036, 2, "35.49"))
    part, rest = (refund.booked for refund in woocommerce.orders[1036].refunds)
    assert [sum(map(sum, each.values())) for each in (part, rest)] == [Decimal("20.01"), Decimal("35.49")]
    assert sum(part[SHIPPING]) + sum(rest[SHIPPING]) == Decimal("7.50")


def test_woocommerce_books_a_cancellation_with_its_shipping(woocommerce, client_of):
    store = client_of(woocommerce)
    store.apply(change(store, Kind.CANCEL))
    booked = woocommerce.orders[1046].refunds[0].booked
    assert {line: sum(sums) for line, sums in booked.items()} == {10460: 54, SHIPPING: Decimal("7.50")}


@pytest.mark.parametrize(
    ("charges", "entered_with_tax", "shown", "prices"),
    [
        ("yes", "no", "incl", ["119.00", "107.00"]),
        ("yes", "yes", "excl", ["84.03", "93.46"]),
        ("yes", "yes", "incl", ["100.00", "100.00"]),
        ("no", "no", "incl", ["100.00", "100.00"]),
    ],
)
def test_woocommerce_prices_are_the_storefronts(woocommerce, client_of, charges, entered_with_tax, shown, prices):
    woocommerce.options["calc_taxes"] = charges
    woocommerce.tax_options = {"prices_include_tax": entered_with_tax, "tax_display_shop": shown}
    woocommerce.rates = [
        {"country": "", "rate": "25.0000"},
        {"country": "FR", "rate": "20.0000"},
        {"country": "DE", "rate": "0.0000", "postcodes": ["27498"]},
        {"country": "DE", "rate": "19.0000"},
        {"country": "DE", "rate": "7.0000", "class": "reduced-rate"},
    ]
    woocommerce.products = [
        Product("bowl", "Bowl", "100.00"),
        Product("tea", "Tea", "100.00", sizes=("S",), tax_class="reduced-rate"),
    ]
    assert [str(each.variants[0].price) for each in client_of(woocommerce).products()] == prices


def test_the_keys_go_in_the_address_only_with_consent(woocommerce, client_of):
    woocommerce.strips_authorization = True
    with pytest.raises(StoreDown, match="CANDOR_WOOCOMMERCE_KEYS_IN_URL"):
        client_of(woocommerce).check()
    assert "consumer_" not in str(woocommerce.paths)

    store = client_of(woocommerce, woocommerce_keys_in_url=True)
    assert store.apply(change(store)) is Result.DONE
    assert len(woocommerce.writes) == 1


def test_the_keys_stay_out_of_addresses_on_any_other_host(woocommerce, client_of):
    client_of(woocommerce).check()
    with pytest.raises(StoreDown, match="credentials"):
        client_of(woocommerce, woocommerce_secret=f"{SECRET}-old").check()
    assert not any(SECRET in path for path in woocommerce.paths)


def test_without_read_locations_the_refund_is_refused_once_and_the_doctor_says_why(shopify, client_of):
    shopify.scopes.remove("read_locations")
    store = client_of(shopify)
    with pytest.raises(StoreRefused, match="read_locations"):
        store.apply(refund_of(store, 1046, 2, "36.00"))
    with pytest.raises(StoreDown, match="lacks read_locations"):
        store.check()


def test_the_doctor_reads_a_real_order(shopify, client_of):
    assert "read order #" in client_of(shopify).check()


def test_the_doctor_notices_another_api_version(shopify, client_of):
    shopify.version = "2027-01"
    with pytest.raises(StoreDown, match="answers with version 2027-01"):
        client_of(shopify).check()


def test_what_was_paid_stays_what_was_paid_when_a_new_address_changes_the_tax(live, client_of):
    store = client_of(live)
    before = store.find_order("1046")
    for region in ("WA", "CA"):
        moving = change(store, Kind.ADDRESS)
        store.apply(replace(moving, address=replace(moving.address, region=region)))
    after = store.find_order("1046")
    assert live.orders[1046].new_tax
    assert (after.paid, round(after.lines[0].price, 2)) == (before.paid, before.lines[0].price)


def test_refunded_shipping_is_booked_on_shopify(shopify, client_of):
    held = shopify.orders[1042]
    held.total += 6
    store = client_of(shopify)
    order = store.find_order("1042")
    store.apply(Change("a-key", Kind.REFUND, order, {line.id: line.quantity for line in order.lines}, order.refundable))
    assert held.refunds[0].shipping == held.shipping >= 6
