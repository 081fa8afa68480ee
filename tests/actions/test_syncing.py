from datetime import timedelta

import pytest

from actions.stores import StoreDown, calling
from bot.core.settings import Settings
from bot.knowledge.index import live_version
from bot.knowledge.library import syncing
from bot.knowledge.library.syncing import sync
from bot.knowledge.search import Knowledge
from bot.runtime import SHIPPED
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop
from models.base import now
from tests.standins.stores import DOWN, Product

EVERY = timedelta(minutes=15)


@pytest.fixture
def synced(db, tmp_path, live, monkeypatch):
    monkeypatch.setattr(calling, "RETRY_AFTER", (0, 0, 0))
    live.products = [
        Product("bowl", "Pebble Bowl", "12.00"),
        Product("prototype", "Secret Ladle", "1.00", is_public=False),
        Product("apron", "Canvas Apron", "40.00", sizes=("S", "M", "XL")),
    ]
    shop = Shop(db, Settings(home=tmp_path, **live.settings()))
    sync(db, shop.store, EVERY)
    return shop


def test_products_prices_and_stock_follow_the_store(synced, live):
    assert set(synced.knowledge.index().listings) == {"bowl", "apron"}
    assert "XL" in OfflineChat(synced).say("What sizes does the canvas apron come in?").attempt.text
    live.products[0].change(price="14.00", is_in_stock=False)
    sync(synced.db, synced.store, EVERY)
    reply = OfflineChat(synced).say("How much is the pebble bowl?")
    assert ("$14.00" in reply.text, reply.cards[0].stock) == (True, "Sold out")


def handles(shop):
    return set(Knowledge(shop.db, SHIPPED).index().listings)


def test_a_sync_that_fails_half_way_changes_nothing(synced, live):
    for product in live.products:
        product.change(price="99.00")
    live.faults = [None, *[DOWN] * 4]
    with pytest.raises(StoreDown):
        sync(synced.db, synced.store, EVERY)
    assert "$12.00" in OfflineChat(synced).say("How much is the pebble bowl?").text


def test_a_request_that_fails_is_tried_again_and_the_others_are_not(synced, live):
    for product in live.products:
        product.change(is_public=True)
    live.faults = [None, DOWN, None, DOWN, DOWN]
    sync(synced.db, synced.store, EVERY)
    assert handles(synced) == {"bowl", "prototype", "apron"}


def test_an_idle_sync_takes_a_few_requests_however_many_products_there_are(synced, live):
    live.products += [Product(f"draft-{number}", "Draft", "1.00", is_public=False) for number in range(60)]
    sync(synced.db, synced.store, EVERY)
    with synced.db.read() as session:
        version, live.requests = live_version(session), 0

    sync(synced.db, synced.store, EVERY)

    assert live.requests <= 4
    with synced.db.read() as session:
        assert live_version(session) == version


def test_products_that_are_renamed_hidden_or_deleted_go(synced, live):
    live.products[0].change(handle="dish")
    sync(synced.db, synced.store, EVERY)
    assert handles(synced) == {"dish", "apron"}
    live.products[0].change(is_public=False)
    sync(synced.db, synced.store, EVERY)
    assert handles(synced) == {"apron"}
    live.products[2:] = [Product("cup", "Cup", "4.00", updated_at=now())]
    sync(synced.db, synced.store, EVERY)
    assert handles(synced) == {"cup"}


def test_a_change_that_leaves_no_date_is_found_by_the_full_pass(synced, live, monkeypatch):
    live.products[1].is_public = True
    sync(synced.db, synced.store, EVERY)
    assert "prototype" not in handles(synced)
    monkeypatch.setattr(syncing, "FULL_PASS_EVERY", timedelta())
    sync(synced.db, synced.store, EVERY)
    assert "prototype" in handles(synced)


def test_shopify_gives_its_policies_and_published_pages_without_legal_text(db, shopify, client_of):
    shopify.scopes += ["read_legal_policies", "read_content"]
    shopify.policies = [
        {"type": "REFUND_POLICY", "title": "Refunds", "body": "<p>You have 45 days.</p>"},
        {"type": "PRIVACY_POLICY", "title": "Privacy", "body": "<p>We are the controller.</p>"},
    ]
    shopify.pages = [
        {"handle": handle, "title": handle, "body": body, "isPublished": handle != "soon"}
        for handle, body in {"soon": "<p>Secret.</p>", "faq": "", "care": "<p>Oil it.</p>"}.items()
    ]
    sync(db, client_of(shopify), EVERY)
    assert [(source.url, source.quote) for source in Knowledge(db, SHIPPED).index().sources] == [
        ("https://shop.example/policies/refund-policy", "You have 45 days."),
        ("https://shop.example/pages/care", "Oil it."),
    ]


@pytest.mark.parametrize("question", ["How much is the pebble bowl?", "Is the pebble bowl in stock?", "Pebble Bowl"])
def test_a_stale_figure_is_not_stated_as_current(synced, question):
    sync(synced.db, synced.store, -EVERY)
    reply = OfflineChat(synced).say(question)
    assert reply.decision != "answer" or "may have changed" in reply.text
    assert [card.price + card.stock for card in reply.cards] in ([], [""])
