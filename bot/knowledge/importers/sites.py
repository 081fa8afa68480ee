"""What holds for a whole website, whichever of its pages says it: its name, its currency, its banner and footer."""

import re
from collections import Counter
from dataclasses import replace
from html import unescape
from urllib.parse import urljoin

from babel.numbers import is_currency

from bot.core.headings import HEADING_JOINT
from bot.core.text import squeezed
from bot.knowledge.importers import structured
from bot.knowledge.importers.decoding import printable
from bot.knowledge.importers.markup import Element
from bot.knowledge.importers.pictures import PAYMENT_METHODS
from bot.knowledge.records import PageRecord, SiteDetails, TextLine
from bot.locales import chat

SHOPIFYS = re.compile(r'Shopify\.currency ?= ?\{ ?"active": ?"([A-Z]{3})"(?:, ?"rate": ?"?([\d.]{1,20}))?')
DECLARED = (
    "//meta[@property='og:price:currency' or @property='product:price:currency' or @itemprop='priceCurrency']/@content"
    " | //@data-shop-currency"
)
LONGEST_NAME, MOST_FACTS = 80, 60


def site_of(root: Element, text: str) -> SiteDetails:
    nodes = structured.nodes_of(root)
    names = root.xpath("//meta[@property='og:site_name']/@content")
    names += [node.get("name") for node in nodes if structured.is_a(node, "WebSite", "OnlineStore", "Store")]
    names += [node.get("name") for node in nodes if structured.is_a(node, "Organization")]
    name = next(filter(None, map(tidy_name, names)), "")
    shown = SHOPIFYS.search(text)
    if shown and shown[2] and not re.fullmatch(r"1(\.0*)?", shown[2]):
        return SiteDetails(name, converted_to=shown[1])
    codes = [shown[1]] if shown else root.xpath(DECLARED) or [node.get("priceCurrency") for node in nodes]
    known = {str(code) for code in codes if is_currency(str(code))}
    return SiteDetails(name, known.pop() if len(known) == 1 else "")


def tidy_name(given: object) -> str:
    return " ".join(printable(unescape(given)).split())[:LONGEST_NAME] if isinstance(given, str) else ""


def currency_of(pages: list[PageRecord]) -> str:
    declared = {page.site.currency for page in pages} - {""}
    return declared.pop() if len(declared) == 1 else ""


def banner_and_footer(pages: list[PageRecord]) -> PageRecord | None:
    """Each fact once. A theme often has one copy for phones and another for laptops."""
    facts: dict[str, TextLine] = {}
    for line in (line for page in pages for line in page.site.facts):
        if len(facts) < MOST_FACTS:
            facts.setdefault(squeezed(line.text), line)
    fullest = [line for said, line in facts.items() if not any(_is_part(said, other) for other in facts)]
    home = next((urljoin(page.url, "/") for page in pages if page.url), "")
    lines = [replace(line, heading=_nearest_heading(line)) for line in fullest]
    return PageRecord(chat.SHOP_DETAILS, home, lines) if lines else None


def _is_part(said: str, other: str) -> bool:
    """ "Over $50" is no part of "over $500"."""
    return said != other and bool(re.search(rf"(?<!\d){re.escape(said)}(?!\d)", other))


def _nearest_heading(line: TextLine) -> str:
    return "" if line.text.startswith(PAYMENT_METHODS) else line.heading.rpartition(HEADING_JOINT)[2]


def without_repeats(pages: list[PageRecord]) -> list[PageRecord]:
    """A line on most pages is the theme's, or says no more for being repeated: only its first place is kept."""
    counts = Counter(text for page in pages for text in {line.text for line in page.lines})
    common = {text for text, count in counts.items() if count > max(2, len(pages) / 2)}
    seen: set[str] = set()
    kept = []
    for page in pages:
        kept.append(replace(page, lines=[line for line in page.lines if line.text not in seen]))
        seen |= common & {line.text for line in page.lines}
    return kept
