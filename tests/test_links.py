"""A link in a shop's page can be pressed wherever its line is quoted."""

import pytest
from playwright.sync_api import expect

from bot.core.settings import Settings
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.mail.writing import letter
from bot.slack import cards
from models.conversations import Message, Role
from tests.clients import Shopper, serving
from tests.standins.website import Website

PORTAL = "https://shop.example/apps/returns?a=1&b=2"
PAGE = f"""<h1>Gift wrapping</h1><p>Gift wrapping costs $6, and you can add it <a href="{PORTAL}">here</a> or
<a href="javascript:alert(1)">there</a>.</p>"""


def said(text, *links):
    source = {"title": "Returns", "url": "", "quote": text, "links": [{"text": t, "url": url} for t, url in links]}
    return Message(role=Role.BOT, text=text, extras={"sources": [source]})


def test_in_the_widget(db, tmp_path, new_page):
    import_documents(db, [read("wrapping.html", PAGE.encode())])
    with serving(db, Settings(home=tmp_path)) as url, Website() as site:
        site.pages["/"] = f'<!doctype html><script src="{url}/widget.js"></script>'
        shopper = Shopper(new_page(), site.url)
        shopper.type("How much does gift wrapping cost?")
        reply = shopper.texts("bot").last
        expect(reply).to_have_text("Gift wrapping costs $6, and you can add it here or there.")
        expect(reply.get_by_role("link")).to_have_text(["here"])
        expect(reply.get_by_role("link")).to_have_attribute("href", PORTAL)


@pytest.mark.parametrize(("url", "shown"), [(PORTAL, PORTAL), ("/apps/returns", "https://shop.example/apps/returns")])
def test_in_a_letter(url, shown):
    assert f"Click here.\n\nhere: {shown}\n" in letter(
        {said("Click here.", ("here", url)): "Click here."}, "Loft", "https://shop.example", []
    )


def test_in_slack_where_its_words_stay_words():
    post = cards.mirror(said("Click.", ("<!channel>", "https://shop.example/a|b"), ("us", "mailto:a@shop.example")))
    assert post.blocks[-1]["elements"][0]["text"] == "<https://shop.example/a%7Cb|&lt;!channel&gt;>"
