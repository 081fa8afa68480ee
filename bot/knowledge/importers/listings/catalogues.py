"""Fetch a storefront's whole catalogue, from whichever public list it has."""

from dataclasses import dataclass
from itertools import islice
from typing import Any
from urllib.parse import urljoin

from bot.knowledge.importers import feeds, links, sections
from bot.knowledge.importers.catalogues import GOOGLE, LISTED, listed
from bot.knowledge.importers.catalogues.entries import changed
from bot.knowledge.importers.conventions import Conventions
from bot.knowledge.importers.fetching import Fetcher
from bot.knowledge.importers.listings import shopify, woocommerce
from bot.knowledge.importers.markup import Element
from bot.knowledge.importers.products import read_products
from bot.knowledge.importers.table import Row
from bot.knowledge.records import Document, Progress, Unreadable

FEEDS = "//link[@rel='alternate'][contains(@type, 'xml')]/@href | //a[contains(@href, '.xml')]/@href"
MOST_FEEDS = 4


@dataclass(frozen=True)
class PublicLists:
    """Each method gives None if the site has no such list."""

    fetcher: Fetcher
    home: str
    conventions: Conventions
    progress: Progress

    def shopifys(self, converted_to: str) -> Document | None:
        address = urljoin(self.home, "/products.json")
        products = self._paged(f"{address}?limit={shopify.PAGE}", shopify.MOST_PAGES, inside="products")
        if products is None:
            return None
        rows = shopify.rows_of(address, products, self.home)
        return self.from_rows([changed(row, currency=converted_to) for row in rows])

    def woocommerces(self) -> Document | None:
        address = urljoin(self.home, f"/wp-json/wc/store/v1/products?per_page={woocommerce.PAGE}&orderby=id&order=asc")
        if not (products := self._paged(f"{address}&catalog_visibility=catalog", woocommerce.MOST_PAGES)):
            return None
        varies = any(product.get("variations") for product in products)
        variations = self._paged(f"{address}&type=variation", woocommerce.MOST_PAGES) if varies else None
        return self.from_rows(list(woocommerce.rows_of(self.home, products, variations or [])))

    def feed(self, home_page: Element) -> Document | None:
        addresses = dict.fromkeys(links.target(href, self.home) for href in home_page.xpath(FEEDS))
        own = (address for address in addresses if sections.site_of(address) == sections.site_of(self.home))
        for address in islice(own, MOST_FEEDS):
            download = self.fetcher.find(address)
            if download and b"base.google.com" in download.data[:2000]:
                table = feeds.read_feed(address, feeds.parse_xml(address, download.text()))
                return read_products(address, GOOGLE, table, self.conventions)
        return None

    def from_rows(self, rows: list[Row]) -> Document:
        return read_products(self.home, LISTED, listed.table_of(self.home, rows), self.conventions)

    def _paged(self, address: str, most_pages: int, inside: str = "") -> list[dict[str, Any]] | None:
        """A later page that fails stops the import, or its products would be taken for withdrawn."""
        first = self.fetcher.find(f"{address}&page=1")
        if (items := _list_in(first and first.json(), inside)) is None:
            return None
        found: dict[str, dict[str, Any]] = {}
        for page in range(1, most_pages + 1):
            if page > 1:
                items = _list_in(self.fetcher.get(f"{address}&page={page}").json(), inside)
            if items is None:
                raise Unreadable(f"{address}&page={page}: the site did not answer with its products.")
            count = len(found)
            found |= {str(item.get("id", item)): item for item in items}
            if len(found) == count:  # The page is empty, or the site answers any number with its first page.
                return list(found.values())
            self.progress(page, page + 1)
        raise Unreadable(f"{self.home}: it lists over {len(found):,} products. Import an export, or connect the store.")


def _list_in(whole: Any, inside: str) -> list[dict[str, Any]] | None:
    if inside:
        whole = whole.get(inside) if isinstance(whole, dict) else None
    return [item for item in whole if isinstance(item, dict)] if isinstance(whole, list) else None
