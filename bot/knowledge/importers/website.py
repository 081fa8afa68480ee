"""The shop's own website: its home page for all of it, a sitemap, or one page or file."""

import re
from dataclasses import replace
from itertools import islice

from bot.knowledge import importers
from bot.knowledge.importers import crawling, feeds, fetching, sections, sitemaps, sites
from bot.knowledge.importers.conventions import DEFAULTS, Conventions
from bot.knowledge.importers.crawling import Crawl
from bot.knowledge.importers.fetching import Download, Fetcher
from bot.knowledge.importers.limits import MOST_SITEMAP_PAGES
from bot.knowledge.importers.sections import Section
from bot.knowledge.importers.storefronts import Storefront, is_a_home_page
from bot.knowledge.records import Document, Fetched, NothingToRead, Progress, Unreadable, left_out, no_progress

SELLING = (Section.PRODUCT, Section.LISTING, Section.CHECKOUT)


def is_address(text: str) -> bool:
    return bool(re.match("https?://", text, re.I))


def read_address(
    address: str,
    decimal: str | None = None,
    *,
    public_only: bool = False,
    includes: tuple[str, ...] = (),
    progress: Progress = no_progress,
    conventions: Conventions = DEFAULTS,
) -> Document:
    """`includes` names the sections of a storefront that are left out unless they are asked for."""
    with fetching.client(public_only=public_only) as client:
        fetcher = Fetcher(client)
        download = sitemaps.unzipped(fetcher.get(address))
        if feeds.is_sitemap(download.data):
            document = _from_sitemap(address, download, fetcher, progress)
        elif is_a_home_page(address) and "html" in download.content_type:
            document = importers.not_empty(
                Storefront(fetcher, download, includes, progress).document(address, conventions)
            )
        else:
            document = _from_download(address, download, decimal, conventions)
    return replace(document, name=address, fetched=Fetched(decimal, public_only, includes))


def _from_download(address: str, download: Download, decimal: str | None, conventions: Conventions) -> Document:
    try:
        if not (page := crawling.page_of(download)):
            return importers.read(address, download.data, decimal, replace(conventions, charset=download.charset))
        if sections.of(download.url) in SELLING:
            raise Unreadable(f"{address}: this page sells products. Import the shop's home page or its catalogue.")
        document = importers.from_page(address, "web page", page)
    except NothingToRead as cause:
        return left_out(address, str(cause))
    return replace(document, pages=[page, *filter(None, [sites.banner_and_footer([page])])])


def _from_sitemap(name: str, sitemap: Download, fetcher: Fetcher, progress: Progress) -> Document:
    crawl = Crawl(fetcher, sitemap.url)

    def is_wanted(address: str) -> bool:
        if not crawl.is_on_the_site(address):
            crawl.skipped.append(f"{address}: it is on another site")
        elif sections.of(address) in SELLING:
            crawl.skipped.append(f"{address}: products come from the catalogue")
        else:
            return True
        return False

    addresses = list(islice(sitemaps.addresses_in(sitemap, fetcher, is_wanted), MOST_SITEMAP_PAGES + 1))
    if len(addresses) > MOST_SITEMAP_PAGES:
        raise Unreadable(f"{sitemap.url}: more than {MOST_SITEMAP_PAGES:,} pages. Use a narrower one.")
    for done, address in enumerate(addresses, 1):
        crawl.read(address)
        progress(done, len(addresses))
    crawl.skipped += [f"{address}: products come from the catalogue" for address in crawl.products]
    if not crawl.pages:
        raise Unreadable(f"{name}: none of its pages could be imported. {' '.join(crawl.skipped[:1])}".strip())
    return crawl.document(name, "sitemap")
