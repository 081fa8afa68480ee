import pytest

from bot.core.profile import change_profile
from bot.knowledge.catalogue import fields
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents, remove_document
from bot.knowledge.search import Knowledge
from bot.runtime import SHIPPED

DECLARED = '<html><script>Shopify.currency = {"active":"CAD","rate":"1.0"}</script><p>Post is $5.</p></html>'


def price(db):
    knowledge = Knowledge(db, SHIPPED)
    (product,), currency = knowledge.products(list(knowledge.index().listings.values()))
    return fields.price_tag(product, currency)


def learn(db, cell, page):
    import_documents(db, [read("a.csv", f"Name,Price\nMug,{cell}".encode()), read("post.txt", page.encode())])


@pytest.mark.parametrize(
    ("cell", "page", "shown"),
    [
        ("499", "We post daily, in 2 days, up to 20 pounds or 6 ft.", "499.00"),
        ("499", "Post is ₹50, or free over ₹999.", "₹499.00"),
        ("499", "Post is Rs. 50, or free over Rs 999.", "Rs 499.00"),
        ("499", "Post is 4,90 € in Germany.", "€499.00"),
        ("499", "Post is $5, free over $75, and $9 USD abroad.", "$499.00"),
        ("499", "Post is $5 AUD, and free over AUD $75.", "A$499.00"),
        ("499", "Post is £5 at home and €9 abroad.", "499.00"),
        ("499", DECLARED, "CA$499.00"),
        ("499 EUR", DECLARED, "€499.00"),
        ("$499", "Post is ₹50.", "$499.00"),
    ],
)
def test_a_price_has_only_the_currency_that_something_gives_it(db, cell, page, shown):
    learn(db, cell, page)
    assert price(db) == shown


def test_the_managers_currency_outlasts_every_import(db):
    with db.write() as session:
        change_profile(session, currency="gbp")
    learn(db, "499", DECLARED)
    assert price(db) == "£499.00"


def test_a_currency_goes_with_the_page_that_gave_it(db):
    learn(db, "499", "Post is ₹50.")
    remove_document(db, "post.txt")
    assert price(db) == "499.00"
