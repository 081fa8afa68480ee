import pytest

from bot.core.profile import change_profile, load_profile
from bot.knowledge.importers import sections, storefronts
from bot.knowledge.importers.website import read_address
from bot.knowledge.library import import_documents, refreshing, stored
from bot.knowledge.records import Unreadable
from bot.reports.knowledge import documents
from bot.reports.previews import preview
from tests.standins.storefronts import FeedStorefront, PlainStorefront, ShopifyStorefront, WooStorefront


@pytest.fixture
def site():
    with ShopifyStorefront() as standin:
        yield standin


def titles(document):
    return sorted(page.title for page in document.pages)


@pytest.mark.parametrize("kind", [ShopifyStorefront, WooStorefront, PlainStorefront, FeedStorefront])
def test_an_address_gives_the_same_shop_whatever_it_runs_on(db, kind):
    with kind() as site:
        document = read_address(site.url)
    import_documents(db, [document])
    with db.read() as session:
        profile = load_profile(session)

    assert (profile.name, profile.quoted_currency) == ("Juniper Loft", "GBP")
    said = {title: " ".join(sentences) for title, sentences in preview(document, "GBP")}
    assert "£40.00 in Short; £65.00 in Tall" in said["Oak Lamp"]
    assert "sold out in Tall" in said["Oak Lamp"]
    assert all(price in said["Oak Stool"] for price in ("£28.50", "£35.00"))
    assert "£1,250.00" in said["Oak Tray"]
    assert [product.handle for product in document.products] == ["oak-lamp", "oak-stool", "oak-tray"]
    assert all(product.url.startswith(site.url) for product in document.products)
    assert {"Delivery", "Shop details"} <= set(titles(document))
    assert "now £5" not in repr(document.pages)


def test_help_is_found_in_policies_sitemap_and_footer_and_the_rest_is_named(site):
    document = read_address(f"{site.url}/")
    assert titles(document) == ["Care", "Delivery", "Refund policy", "Shop details"]
    assert f"{site.url}/pages/privacy-policy: legal text is read only if you ask" in document.skipped
    assert not [path for path in site.asked if path.startswith(("/products/", "/blogs", "/fr", "/cart"))]


def test_blogs_and_legal_text_are_read_when_asked_for_and_at_every_refresh(db, site):
    import_documents(db, [read_address(site.url, includes=("blogs", "legal"))])
    refreshing.refresh(db, site.url)
    with db.read() as session:
        assert {"Spring", "Privacy", "Terms"} <= {page.title for page in stored.pages(session, site.url)}


def test_the_banner_and_footer_are_kept_once_without_their_menus(site):
    (details,) = [page for page in read_address(site.url).pages if page.title == "Shop details"]
    assert [(line.heading, line.text) for line in details.lines] == [
        ("", "Free delivery on orders over £60. Use code LOFT60."),
        ("Talk to us", "Ring 020 7946 0188, Monday to Friday."),
    ]


def test_a_429_is_waited_out(site):
    site.throttles = 5
    assert len(read_address(site.url).products) == 3


def test_a_site_that_asks_for_a_long_wait_is_refused_at_once(site):
    site.pages["/pages/care"] = (429, b"", {"Retry-After": "3600"})
    with pytest.raises(Unreadable, match="429"):
        read_address(site.url)
    assert site.asked.count("/pages/care") == 1


def test_the_crawl_is_bounded_and_takes_the_policies_first(site, monkeypatch):
    monkeypatch.setattr(storefronts, "MOST_HELP_PAGES", 8)
    site.pages["/sitemap_pages_1.xml"] = site.sitemap(*(f"/pages/{number}" for number in range(50)))
    steps = []
    document = read_address(site.url, progress=lambda *step: steps.append(step))
    assert titles(document) == ["Delivery", "Refund policy", "Shop details"]
    assert "only 8 are read" in document.skipped[0]
    assert steps[-1] == (8, 8)


def test_a_shop_behind_a_password_says_so(site):
    site.pages |= {"/": (302, b"", {"Location": "/password"}), "/password": "<h1>Opening soon</h1>"}
    with pytest.raises(Unreadable, match="behind a password"):
        read_address(site.url)


def test_prices_that_the_site_converted_keep_their_own_currency(site):
    site.pages["/"] = site.pages["/"].replace('"GBP","rate":"1.0"', '"EUR","rate":"1.17"')
    assert {variant.currency for each in read_address(site.url).products for variant in each.variants} == {"EUR"}


def test_what_a_manager_has_set_stays(db, site):
    with db.write() as session:
        change_profile(session, name="The Loft", currency="EUR")
    import_documents(db, [read_address(site.url)])
    with db.read() as session:
        assert (load_profile(session).name, load_profile(session).quoted_currency) == ("The Loft", "EUR")


@pytest.mark.parametrize(
    "broken",
    ["<h1>Refund policy</h1><p>Back soon.</p>", "<img src=soon.png>", (500, b""), (302, b"", {"Location": "/"})],
)
def test_one_page_that_loses_its_text_keeps_its_policy_while_the_rest_stays_fresh(db, site, broken):
    import_documents(db, [read_address(site.url)])
    site.pages["/policies/refund-policy"] = broken
    site.products[1]["variants"][0]["price"] = "30.00"

    refreshing.refresh(db, site.url)

    with db.read() as session:
        assert "45 days" in repr(stored.pages(session, site.url))
        assert "Back soon" not in repr(stored.pages(session, site.url))
        assert stored.products(session, site.url)[1].variants[0].sale_price == 30
        assert "refund-policy has lost its text" in documents(session)[0].error


def test_a_page_that_is_deleted_is_forgotten(db, site):
    import_documents(db, [read_address(site.url)])
    del site.pages["/pages/care"]
    refreshing.refresh(db, site.url)
    with db.read() as session:
        assert "Care" not in {page.title for page in stored.pages(session, site.url)}


def test_a_policy_stays_a_page_beside_a_featured_product(site):
    featured = '{"@type": "Product", "name": "Oak Lamp", "offers": {"price": "40"}}'
    site.pages["/pages/care"] = f'<script type="application/ld+json">{featured}</script><h1>Care</h1><p>Oil it.</p>'
    assert "Care" in titles(read_address(site.url))


def test_a_post_at_a_pages_address_is_a_blog(site):
    site.pages["/pages/care"] = '<body class="single-post"><h1>Care</h1><p>Oil is half price.</p></body>'
    assert "Care" not in titles(read_address(site.url))
    assert "Care" in titles(read_address(site.url, includes=("blogs",)))


@pytest.mark.parametrize(
    ("path", "section"),
    [
        ("/help/category/returns", "help"),
        ("/p/shipping", "help"),
        ("/p/shipping-box", "product"),
        ("/shop/page/2/", "listing"),
        ("/offers?add-to-cart=12", "checkout"),
    ],
)
def test_an_address_is_placed_in_its_part_of_the_site(path, section):
    assert sections.of(f"https://shop.example{path}") == section
