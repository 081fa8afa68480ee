"""Starter questions, the logo, and the cart."""

import json

import pytest
from playwright.sync_api import expect

from tests.clients import Shopper, call, photo
from tests.standins.loopback import Loopback

MUG = "How much is the Morning Mug?"
MARKS = {
    "shopify": '<script>window.Shopify = { routes: { root: "/en-ca/" } }</script><body>',
    "woocommerce": '<link rel="https://api.w.org/" href="/?rest_route=/"><body class="woocommerce-js">',
    "other": "<body>",
}


class Carts(Loopback):
    """A storefront with either platform's cart. Its second version has just sold out."""

    def __init__(self, candor):
        self.candor, self.added = candor, []

    def handle(self, path, headers, body):
        if path[1:] in MARKS:
            page = f'<!doctype html>{MARKS[path[1:]]}<script src="{self.candor}/widget.js"></script>'
            return 200, page.encode(), {"Content-Type": "text/html"}
        match path.removeprefix("/?rest_route=/wc/store/v1/"):
            case "/en-ca/products/morning-mug.js":
                return 200, {"variants": [{"id": n, "title": f"v{n}", "available": True} for n in (11, 12)]}
            case "products&slug=morning-mug":
                variations = [{"id": n, "attributes": [{"name": "Colour", "value": f"v{n}"}]} for n in (11, 12)]
                return 200, [{"id": 1, "slug": "morning-mug", "variations": variations}]
            case "cart":
                return 200, {}, {"Nonce": "fresh"}
            case "/en-ca/cart/add.js":
                return self._add(json.loads(body)["items"][0])
            case "cart/add-item" if headers["Nonce"] == "fresh":
                return self._add(json.loads(body))
        return 404, {}

    def _add(self, item):
        if item["id"] == 12:
            return 422, {}
        self.added.append(item)
        return 200, {}


@pytest.mark.parametrize("platform", ["shopify", "woocommerce"])
def test_a_card_adds_the_chosen_version_to_the_cart_and_never_claims_to_when_it_has_not(front, new_page, platform):
    with Carts(front.url) as store:
        shopper = Shopper(new_page(), f"{store.url}/{platform}")
        shopper.type(MUG)
        shopper.press("Add to cart")
        for version, said in {"v12": "wasn't added", "v11": "Added"}.items():
            shopper.page.get_by_label("Choose one").select_option(label=version)
            shopper.press("Add to cart")
            expect(shopper.page.locator(".cart small")).to_contain_text(said)
    assert store.added == [{"id": 11, "quantity": 1}]


def test_another_storefront_gets_no_button(front, new_page):
    with Carts(front.url) as store:
        shopper = Shopper(new_page(), f"{store.url}/other")
        shopper.type(MUG)
        expect(shopper.page.locator(".card")).to_have_count(1)
        expect(shopper.page.locator(".cart")).to_have_count(0)


def test_a_starter_is_answered_and_the_starters_then_go(shopper):
    starters = shopper.page.locator(".starters button")
    expect(starters).to_have_count(3)
    starters.last.click()
    expect(shopper.page.locator(".message.answer")).to_have_count(1)
    expect(starters.first).to_be_hidden()


def test_a_paused_bot_offers_no_starters(front):
    front.set(is_paused=True)
    offered = call("GET", f"{front.url}/v1/widget/starters").json()
    front.set(is_paused=False)
    assert offered == []


def test_the_logo_shows_under_a_strict_policy_and_must_be_a_picture(front, visit):
    manager = front.manager()
    assert "must be a whole PNG" in manager.post("/settings/logo", files={"file": ("logo.png", b"<svg/>")}).text
    manager.post("/settings/logo", files={"file": ("logo.png", photo())})
    expect(visit().page.locator(".avatar canvas")).to_be_visible()
    manager.post("/settings/logo")
    assert call("GET", f"{front.url}/v1/widget/logo").status_code == 404
