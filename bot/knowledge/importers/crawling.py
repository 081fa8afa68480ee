"""Fetch a website's pages, one at a time. A page that fails is named, and the others go in."""

import time
from urllib.parse import urlsplit

from bot.knowledge.importers import markup, pages, sections, sites
from bot.knowledge.importers.fetching import Download, Fetcher, Gone, Throttled, Unavailable
from bot.knowledge.importers.limits import LONGEST_CRAWL
from bot.knowledge.importers.listings import json_ld
from bot.knowledge.importers.sections import Section
from bot.knowledge.importers.table import Row
from bot.knowledge.records import Document, PageRecord, Unreadable

MOST_FAILURES_IN_A_ROW = 3
A_POST = """//body[contains(@class, 'single-post')] | //script[contains(., '"BlogPosting"')]"""
"""WordPress gives a post an address like any page's."""


class Crawl:
    def __init__(self, fetcher: Fetcher, start: str, *, reads_blogs: bool = True) -> None:
        self._fetcher, self._start, self._deadline = fetcher, start, time.monotonic() + LONGEST_CRAWL
        self._reads_blogs = reads_blogs
        self._titles: dict[str, str] = {}
        self._failures = 0
        self._unread: list[str] = []
        self.pages: dict[str, PageRecord] = {}
        self.products: dict[str, list[Row]] = {}
        """By the address of each page that describes one."""
        self.skipped: list[str] = []

    def is_on_the_site(self, address: str) -> bool:
        return sections.site_of(address) == sections.site_of(self._start)

    def read(self, address: str, *, is_a_guess: bool = False) -> markup.Element | None:
        """Keep its text or its product, and return its HTML. Of an address that is a guess, a 404 is no news."""
        if time.monotonic() > self._deadline:
            raise Unreadable(f"{self._start}: its pages take over {LONGEST_CRAWL // 60} minutes to fetch.")
        try:
            root = self._keep(address, self._fetcher.get(address))
        except Gone as gone:
            self.skipped += [] if is_a_guess else [str(gone).rstrip(".")]
            return None
        except Unreadable as failure:
            self._failures += isinstance(failure, Unavailable)
            if isinstance(failure, Throttled) or self._failures == MOST_FAILURES_IN_A_ROW:
                raise
            self._leave_unread(address, str(failure).rstrip("."))
            return None
        self._failures = 0
        return root

    def document(self, name: str, format: str, home: PageRecord | None = None) -> Document:
        """Of the `home` page only the banner and footer are kept. The rest is offers and prices, which go stale."""
        found = list(self.pages.values())
        every = [home, *found] if home else found
        kept = [page for page in [*sites.without_repeats(found), sites.banner_and_footer(every)] if page and page.lines]
        currency = (home and home.site.currency) or sites.currency_of(every)
        return Document(name, format, pages=kept, skipped=self.skipped, unread=self._unread, currency=currency)

    def _keep(self, address: str, download: Download) -> markup.Element | None:
        if not self.is_on_the_site(download.url):
            self.skipped.append(f"{address}: it leads to another site")
            return None
        is_turned_away = urlsplit(download.url).path == "/" or sections.of(download.url) is Section.CHECKOUT
        if is_turned_away and download.url != address:
            self._leave_unread(address, f"{address}: it leads to {download.url}")
            return None
        root = html_of(download)
        may_sell = root is not None and not sections.is_surely_help(download.url)
        if root is not None and may_sell and (rows := json_ld.rows_of(download.url, root, self._titles)):
            self.products[download.url] = rows
        elif sections.of(download.url) in (Section.PRODUCT, Section.LISTING):
            return root
        elif root is not None and may_sell and json_ld.is_a_listing(root):
            self.skipped.append(f"{address}: it lists products")
        elif root is not None and not self._reads_blogs and root.xpath(A_POST):
            self.skipped.append(f"{address}: {sections.WHY_NOT[Section.BLOG]}")
        elif (page := page_of(download)) and page.lines:
            self.pages[page.url] = page
        else:
            self._leave_unread(download.url, f"{address}: it has no text to quote")
        return root

    def _leave_unread(self, address: str, why: str) -> None:
        self._unread.append(address)
        self.skipped.append(why)


def html_of(download: Download) -> markup.Element | None:
    return markup.parse(download.url, download.text()) if "html" in download.content_type else None


def page_of(download: Download) -> PageRecord | None:
    if download.data.startswith(b"%PDF"):
        return pages.from_pdf(download.url, download.data, download.url)
    if "html" in download.content_type:
        return pages.from_html(download.url, download.text(), download.url)
    return None
