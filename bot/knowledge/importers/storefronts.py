"""A whole shop from its home page: its products, its help pages, its name and its currency."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any
from urllib.parse import urldefrag, urljoin, urlsplit

from babel import localedata
from babel.numbers import is_currency

from bot.knowledge.importers import feeds, links, markup, pages, sections, sitemaps, sites
from bot.knowledge.importers.conventions import Conventions
from bot.knowledge.importers.crawling import Crawl
from bot.knowledge.importers.fetching import Download, Fetcher, Unavailable
from bot.knowledge.importers.limits import MOST_HELP_PAGES, MOST_SITEMAP_PAGES
from bot.knowledge.importers.listings.catalogues import PublicLists
from bot.knowledge.importers.sections import ON_REQUEST, Section
from bot.knowledge.records import Document, Progress, SiteDetails, Unreadable

FORMAT = "storefront"
POLICIES = """refund-policy shipping-policy contact-information subscription-policy terms-of-sale terms-of-service
    privacy-policy legal-notice""".split()
"""Shopify leaves these out of its sitemap."""
SITEMAPS = ("/sitemap.xml", "/sitemap_index.xml", "/wp-sitemap.xml")
FOOTER_LINKS = "//footer//a/@href | //*[contains(@class, 'footer')]//a/@href"
LANGUAGE = re.compile(r"^/[a-z]{2}(?:-[a-zA-Z]{2})?(?=/|$)")
NAMES_NO_PAGE = re.compile(r"(utm_\w+|ref|variant|_pos|_sid|_ss)=")
MOST_LISTED = 50_000
NO_PRODUCTS = "No products were found on the site. Import your store's product export too."


def is_a_home_page(address: str) -> bool:
    """In any language. WordPress can name a page in the query alone."""
    parts = urlsplit(address)
    return not LANGUAGE.sub("", parts.path).strip("/") and not re.search(r"\b(p|page_id)=", parts.query)


class Storefront:
    def __init__(self, fetcher: Fetcher, home: Download, includes: tuple[str, ...], progress: Progress) -> None:
        if urlsplit(home.url).path == "/password":
            raise Unreadable(f"{home.url}: the shop is behind a password. Remove it, or import the shop's files.")
        self._fetcher, self._url, self._includes, self._progress = fetcher, home.url, includes, progress
        text = home.text()
        self._root, self._home = markup.parse(home.url, text), pages.from_html(home.url, text, home.url)
        self._crawl = Crawl(fetcher, home.url, reads_blogs=Section.BLOG in includes)
        self._passed_over: dict[str, str] = {}
        self._of_products: set[str] = set()

    def document(self, name: str, conventions: Conventions) -> Document:
        lists = PublicLists(self._fetcher, self._url, replace(conventions, decimal="."), self._progress)
        on_shopify = lists.shopifys(self._home.site.converted_to)
        catalogue = on_shopify or lists.woocommerces() or lists.feed(self._root)
        self._of_products = {product.url for product in catalogue.products} if catalogue else set()
        self._read_pages([f"/policies/{each}" for each in POLICIES if on_shopify], for_products=not catalogue)
        catalogue = catalogue or lists.from_rows([row for rows in self._crawl.products.values() for row in rows])
        if not (catalogue.products or self._crawl.pages):
            self._crawl.pages[self._url] = self._home  # The site has only this page.
        site = self._as_shopify_has_it() if on_shopify else self._home.site
        document = self._crawl.document(name, FORMAT, self._home)
        passed_over = [f"{address}: {why}" for address, why in self._passed_over.items()]
        return replace(
            document,
            products=catalogue.products,
            withdrawn=catalogue.withdrawn,
            skipped=[*document.skipped, *passed_over, *catalogue.skipped],
            notes=catalogue.notes if catalogue.products else [NO_PRODUCTS],
            currency=site.currency or document.currency,
            shop_name=site.name,
        )

    def _as_shopify_has_it(self) -> SiteDetails:
        """For a theme that does not say."""
        site = self._home.site
        if site.name and (site.currency or site.converted_to):
            return site
        about = self._object("/meta.json")
        currency = str(site.currency or about.get("currency") or self._object("/cart.js").get("currency"))
        return SiteDetails(site.name or sites.tidy_name(about.get("name")), currency if is_currency(currency) else "")

    def _object(self, path: str) -> dict[str, Any]:
        download = self._fetcher.find(urljoin(self._url, path))
        return found if download and isinstance(found := download.json(), dict) else {}

    def _read_pages(self, likely_paths: list[str], *, for_products: bool) -> None:
        wanted = {Section.HELP, *map(Section, self._includes)}
        wanted |= {Section.PRODUCT, Section.LISTING} if for_products else set()
        linked, mapped = list(self._links(self._root, self._url, wanted)), self._mapped(wanted)
        guesses = [urljoin(self._url, path) for path in likely_paths if sections.of(path) in wanted]
        known = dict.fromkeys([*guesses, *linked, *mapped])
        # A site's listings are needed only to find the products that no sitemap has.
        needs_listings = for_products and not any(sections.of(address) is Section.PRODUCT for address in mapped)
        waiting = [each for each in known if needs_listings or sections.of(each) is not Section.LISTING]
        waiting.sort(key=lambda address: sections.of(address) is not Section.HELP)
        most = MOST_SITEMAP_PAGES if for_products else MOST_HELP_PAGES
        for done, address in enumerate(islice(waiting, most), 1):
            root = self._crawl.read(address, is_a_guess=address in guesses and address not in linked)
            if root is not None and needs_listings:
                further = [each for each in self._links(root, address, {Section.PRODUCT}) if each not in known]
                known |= dict.fromkeys(further)
                waiting += further
            self._progress(done, min(len(waiting), most))
        if rest := waiting[most:]:
            self._crawl.skipped.insert(0, f"{len(rest):,} pages, from {rest[0]} on: only {most:,} are read")

    def _links(self, root: markup.Element, base: str, wanted: set[Section]) -> Iterator[str]:
        """The footer's first, since that is where a shop keeps its help."""
        addresses = (_plain(links.target(href, base)) for href in [*root.xpath(FOOTER_LINKS), *root.xpath("//a/@href")])
        return (address for address in dict.fromkeys(addresses) if self._is_wanted(address, wanted))

    def _mapped(self, wanted: set[Section]) -> list[str]:
        robots = None
        with suppress(Unavailable):
            robots = self._fetcher.find(urljoin(self._url, "/robots.txt"))
        named = re.findall(r"(?im)^sitemap: ?(\S+)", robots.data.decode("latin-1")) if robots else []
        for address in dict.fromkeys([*named[:3], *(urljoin(self._url, path) for path in SITEMAPS)]):
            download = self._fetcher.find(address) if self._crawl.is_on_the_site(address) else None
            if download and feeds.is_sitemap((sitemap := sitemaps.unzipped(download)).data):
                return self._addresses_in(sitemap, wanted)
        return []

    def _addresses_in(self, sitemap: Download, wanted: set[Section]) -> list[str]:
        found: list[str] = []
        addresses = sitemaps.addresses_in(sitemap, self._fetcher, lambda address: self._is_wanted(address, wanted))
        try:
            found.extend(islice(addresses, MOST_LISTED))
        except Unavailable:
            raise
        except Unreadable as fault:  # The home page's links may be enough.
            self._crawl.skipped.append(str(fault).rstrip("."))
        return found

    def _is_wanted(self, address: str, wanted: set[Section]) -> bool:
        if not self._crawl.is_on_the_site(address) or _language(address) not in ("", _language(self._url)):
            return False
        section = sections.of(address)
        if section in ON_REQUEST and section not in self._includes:
            self._passed_over[address] = sections.WHY_NOT[section]
        return section in wanted and address not in self._of_products and not is_a_home_page(address)


def _language(address: str) -> str:
    found = LANGUAGE.match(urlsplit(address).path)
    return found[0].lower() if found and localedata.exists(found[0][1:3]) else ""


def _plain(address: str) -> str:
    """Without what tracks a click or picks a variant, and without the collection that Shopify puts before a product."""
    page, _, query = urldefrag(address).url.partition("?")
    page = re.sub(r"/collections/[^/]+(?=/products/)", "", page)
    query = "&".join(pair for pair in query.split("&") if not NAMES_NO_PAGE.match(pair))
    return f"{page}?{query}" if query else page
