import gzip
import socket

import pytest

from bot.knowledge.importers import fetching
from bot.knowledge.importers.website import read_address
from bot.knowledge.records import Unreadable
from tests.standins.website import Website


@pytest.fixture
def site():
    with Website() as standin:
        standin.pages["/pages/returns"] = "<h1>Returns</h1><p>Send it back within 30 days.</p>"
        yield standin


def test_a_page_is_cited_by_the_address_that_it_ended_at(site):
    site.pages["/returns"] = (301, b"", {"Location": "/pages/returns"})
    (page,) = read_address(f"{site.url}/returns").pages
    assert (page.title, page.url) == ("Returns", f"{site.url}/pages/returns")


def test_a_sitemap_gives_the_shops_own_pages_and_says_what_it_skipped(site):
    inner = site.sitemap("/pages/returns", "/products/mug", "/pages/gone", "http://127.0.0.1:1/other")
    site.pages["/pages.xml.gz"] = (200, gzip.compress(inner.encode()))
    site.pages["/sitemap.xml"] = site.sitemap("/pages.xml.gz", "/sitemap.xml", root="sitemapindex")

    document = read_address(f"{site.url}/sitemap.xml")

    assert [page.title for page in document.pages] == ["Returns"]
    assert [line.split(": ")[1] for line in document.skipped] == [
        "products come from the catalogue",
        "it is on another site",
        "the site answered 404 Not Found",
    ]
    assert "/products/mug" not in site.asked


def test_a_line_on_every_page_is_kept_once(site):
    site.pages |= {f"/{n}": f"<h1>Page {n}</h1><p>Join our club.</p><p>Fact {n}.</p>" for n in range(4)}
    site.pages["/sitemap.xml"] = site.sitemap(*(f"/{n}" for n in range(4)))
    assert repr(read_address(f"{site.url}/sitemap.xml").pages).count("Join our club") == 1


def test_a_page_that_is_down_is_named_and_a_site_that_is_down_stops_the_import(site):
    site.pages |= {f"/down/{n}": (503, b"") for n in range(3)}
    site.pages["/sitemap.xml"] = site.sitemap("/pages/returns", "/down/0")
    assert read_address(f"{site.url}/sitemap.xml").skipped == [
        f"{site.url}/down/0: the site answered 503 Service Unavailable"
    ]
    site.pages["/sitemap.xml"] = site.sitemap("/pages/returns", "/down/0", "/down/1", "/down/2")
    with pytest.raises(Unreadable, match="/down/2: the site answered 503"):
        read_address(f"{site.url}/sitemap.xml")


def test_too_many_pages_are_refused_before_any_is_fetched(site):
    site.pages["/sitemap.xml"] = site.sitemap(*(f"/{n}" for n in range(1001)))
    with pytest.raises(Unreadable, match="more than 1,000 pages"):
        read_address(f"{site.url}/sitemap.xml")
    assert site.asked == ["/sitemap.xml"]


def test_endless_redirects_are_refused(site):
    site.pages["/loop"] = (302, b"", {"Location": "/loop"})
    with pytest.raises(Unreadable, match="redirects more than"):
        read_address(f"{site.url}/loop")


def test_a_private_address_is_never_fetched_for_the_dashboard(site):
    with pytest.raises(Unreadable, match="private network"):
        read_address(f"{site.url}/pages/returns", public_only=True)
    assert site.asked == []


def test_the_address_that_was_checked_is_the_one_connected_to(site, monkeypatch):
    resolve, asked = socket.getaddrinfo, []

    def counted(host, *arguments, **options):
        asked.append(host)
        return resolve("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", counted)
    monkeypatch.setattr(fetching, "is_public", lambda address: address == "127.0.0.1")
    address = f"{site.url.replace('127.0.0.1', 'shop.test')}/pages/returns"
    assert read_address(address, public_only=True).pages[0].url == address
    assert asked.count("shop.test") == 1


def test_the_charset_of_the_response_is_heeded(site):
    site.pages["/fees"] = (200, "<p>It is 9 zł.</p>".encode("cp1257"), {"Content-Type": "text/html; charset=cp1257"})
    assert read_address(f"{site.url}/fees").pages[0].lines[0].text == "It is 9 zł."
