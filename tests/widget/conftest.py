"""The demo shop's widget, on a storefront of another origin that has a strict policy and the worst of styles."""

from contextlib import ExitStack, contextmanager

import pytest

from bot.cli.demo import load_demo_shop
from bot.core.settings import Settings
from tests import programs
from tests.clients import Shopper, Staff, serving
from tests.conftest import opened
from tests.desk import Desk
from tests.standins.mail import Mailbox
from tests.standins.shopify import Shopify
from tests.standins.slack import Slack
from tests.standins.website import Website

HOSTILE = b"""
* { color: lime !important; font: 60px serif !important; letter-spacing: 9px !important; visibility: hidden !important }
* { --accent: red !important; --ink: red !important; text-transform: uppercase !important }
:not(:defined), div, button, dialog { display: none !important }
body { transform: scale(0.5); height: 10px; overflow: hidden }
"""


class Storefront(Desk):
    def __init__(self, db, settings, slack, site):
        self._settings, self._port, self._running, self.site = settings, programs.free_port(), ExitStack(), site
        super().__init__(db, f"http://127.0.0.1:{self._port}", slack)
        site.pages["/hostile.css"] = (200, HOSTILE, {"Content-Type": "text/css"})
        self.is_up = False

    def start(self):
        if not self.is_up:
            self._running.enter_context(serving(self.db, self._settings, self._port))
        self.is_up = True

    def stop(self):
        self._running.close()
        self.is_up = False

    @contextmanager
    def connected_to(self, store):
        self.stop()
        usual, self._settings = self._settings, Settings(**self._settings.model_dump() | store.settings())
        self.start()
        yield
        self.stop()
        self._settings = usual

    def page(self, path="/", tag="", html=""):
        policy = (
            f"default-src 'none'; script-src 'nonce-n' 'strict-dynamic'; connect-src {self.url}; style-src 'self'; "
            "img-src 'self'; require-trusted-types-for 'script'"
        )
        content = (
            f'<!doctype html><html lang="en" {html}><meta name="viewport" content="width=device-width">'
            f'<link rel="stylesheet" href="/hostile.css"><script nonce="n" src="{self.url}/widget.js" {tag}></script>'
        )
        self.site.pages[path] = (
            200,
            content.encode(),
            {"Content-Type": "text/html", "Content-Security-Policy": policy},
        )
        return self.site.url + path

    def manager(self):
        return Staff(self.db, self.url)


@pytest.fixture(scope="package")
def _front(tmp_path_factory):
    with Slack() as slack, Website() as site, Mailbox() as mailbox:
        db = opened(
            settings := Settings(home=tmp_path_factory.mktemp("widget"), **slack.settings(), **mailbox.settings())
        )
        load_demo_shop(db)
        yield (front := Storefront(db, settings, slack, site))
        front.stop()
        db.engine.dispose()


@pytest.fixture
def front(_front):
    _front.start()
    _front.set(contact_email="help@shop.example", widget={}, is_demo=True)
    return _front


@pytest.fixture
def live_store(front):
    """Only a connected store knows which customer an order is for."""
    with Shopify() as store, front.connected_to(store):
        yield


@pytest.fixture
def visit(front, new_page):
    """Opens the widget in a new browser, and fails the test if it breaks the page's policy."""
    violations = []

    def open_widget(url=None, **options):
        page = new_page(**options)
        page.on("console", lambda said: violations.append(said.text) if "Content Security" in said.text else None)
        return Shopper(page, url or front.page())

    yield open_widget
    assert violations == []


@pytest.fixture
def shopper(visit):
    return visit()
