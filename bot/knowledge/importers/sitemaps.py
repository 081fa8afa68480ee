"""The addresses that a sitemap lists."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import urldefrag

from bot.knowledge.importers import feeds
from bot.knowledge.importers.fetching import Download, Fetcher
from bot.knowledge.importers.limits import DEEPEST_SITEMAP, LARGEST_FILE, MOST_SITEMAPS
from bot.knowledge.records import Unreadable


def addresses_in(sitemap: Download, fetcher: Fetcher, is_wanted: Callable[[str], bool]) -> Iterator[str]:
    """`is_wanted` is asked about each page, and about each sitemap that this one leads to."""
    seen, waiting, fetched = {sitemap.url}, [(sitemap, 1)], 0
    while waiting:
        current, depth = waiting.pop(0)
        root = feeds.parse_xml(current.url, current.text())
        for place in (child for entry in root for child in entry if feeds.local_name(child) == "loc"):
            address = urldefrag((place.text or "").strip()).url
            if address in seen or not is_wanted(address):
                continue
            seen.add(address)
            if feeds.local_name(root) != "sitemapindex":
                yield address
                continue
            fetched += 1
            if depth >= DEEPEST_SITEMAP or fetched > MOST_SITEMAPS:
                raise Unreadable(
                    f"{sitemap.url}: over {MOST_SITEMAPS} sitemaps, or nested over {DEEPEST_SITEMAP} deep."
                )
            waiting.append((unzipped(fetcher.get(address)), depth + 1))


def unzipped(download: Download) -> Download:
    if not download.data.startswith(b"\x1f\x8b"):
        return download
    try:
        return replace(download, data=zlib.decompressobj(wbits=31).decompress(download.data, LARGEST_FILE + 1))
    except zlib.error as error:
        raise Unreadable(f"{download.url}: the gzip file is damaged.") from error
