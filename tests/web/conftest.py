import html

import pytest

from bot.core.settings import Settings
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from tests.clients import Chat, Staff, serving
from tests.standins.mail import Mailbox

SHIPPING = b"""# Shipping

Standard delivery takes 4 days. Gift wrapping costs $6.

| Country | Shipping rate |
|---|---|
| Canada | $19 |
| Australia | $31 |
"""
PRODUCTS = b"Name,Price,Description\nOak Tray,20,Oiled by hand.\nTin Cup,5,Holds a pint."
WRAPPING = "How much does gift wrapping cost?"


class SmallShop:
    """One page and two products, on a running server that can send mail."""

    def __init__(self, db, url, letters):
        self.db, self.url, self.letters = db, url, letters
        self.manager = Staff(db, url)

    def ask(self, text, **fields):
        chat = Chat(self.url)
        chat.last = chat.say(text, **fields)
        return chat

    def page(self, path, **params):
        return html.unescape(self.manager.get(path, **params).text)

    def follow(self, path, **fields):
        """Send a form, and return where it led."""
        return self.manager.post(path, **fields).headers["Location"].removeprefix("/admin")

    def import_page(self, text):
        import_documents(self.db, [read("shipping.md", text)])


def small_shop(db, **settings):
    import_documents(db, [read("shipping.md", SHIPPING), read("products.csv", PRODUCTS)])
    with (
        Mailbox() as mailbox,
        serving(db, Settings(**mailbox.settings() | settings | {"public_url": "http://127.0.0.1"})) as url,
    ):
        yield SmallShop(db, url, mailbox.letters)


@pytest.fixture
def small(db, tmp_path):
    yield from small_shop(db, home=tmp_path)


@pytest.fixture
def small_on_any_db(any_db, tmp_path):
    yield from small_shop(any_db, home=tmp_path)
