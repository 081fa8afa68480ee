"""Which part of a shop's website an address belongs to."""

import re
from contextlib import suppress
from enum import StrEnum
from urllib.parse import urlsplit


class Section(StrEnum):
    HELP = "help"
    PRODUCT = "product"
    """As a page, a product's text could be quoted about any other product, and its price would go stale."""
    LISTING = "listing"
    CHECKOUT = "checkout"
    BLOG = "blogs"
    LEGAL = "legal"
    FILE = "file"


ON_REQUEST = (Section.BLOG, Section.LEGAL)
WHY_NOT = {Section.BLOG: "blogs are read only if you ask", Section.LEGAL: "legal text is read only if you ask"}
PATHS = {
    Section.FILE: r"\.(jpe?g|png|gif|webp|svg|ico|css|js|json|zip|mp4|atom|rss)$|/(cdn-cgi|wp-json|feed)(/|$)",
    Section.CHECKOUT: r"/(cart|basket|checkouts?|(my-)?account|login|password|search|wishlist)(/|$)"
    r"|/customer_authentication/",
    Section.PRODUCT: r"/(products?|product-page|p)/.|sitemap[_-](posts-)?products?|/product-sitemap",
    Section.LISTING: r"/(products|collections|product-(category|tag))(/|$)|^/(shop|store)/?$|/page/\d+/?$"
    r"|sitemap[_-](taxonomies-product|collections)|/product_(cat|tag)-sitemap",
    Section.BLOG: r"/(blogs?|news|journal|posts?|category|tag|author|20\d\d/\d\d)(/|$)"
    r"|sitemap[_-](blogs|posts-post|taxonomies|users)|/(post|post_tag|category|author|blog-\w{1,12})-sitemap",
}
SURELY_HELP = re.compile(
    r"^(/[a-z-]{2,5})?/(pages|policies|help|faqs?|support)/."
    r"|/(shipping|delivery|returns?|refunds?|faqs?|contact|warranty)(-(us|policy))?/?$"
)
LEGAL = re.compile(
    r"\b(privacy|terms|tos|cookies?-(policy|notice)|legal|disclaimer|gdpr|ccpa|do-not-sell|data-sharing)\b"
)
OF_SERVICE = re.compile(r"ship|deliver|return|refund|exchange|warrant|payment|gift|sale|wholesale|faq")
"""With one of these, "terms" are what shoppers ask about: "/delivery-terms"."""


def of(address: str) -> Section:
    path = _path(address)
    found = next((section for section, pattern in PATHS.items() if re.search(pattern, path)), None)
    if found is Section.FILE or (found and not is_surely_help(address)):
        return found
    if "add-to-cart=" in address:
        return Section.CHECKOUT
    last = path.rstrip("/").rpartition("/")[2].replace("_", "-")
    return Section.LEGAL if LEGAL.search(last) and not OF_SERVICE.search(last) else Section.HELP


def is_surely_help(address: str) -> bool:
    """Whatever else the address says, and whichever products a theme shows beside the text."""
    return bool(SURELY_HELP.search(_path(address)))


def _path(address: str) -> str:
    with suppress(ValueError):
        return urlsplit(address).path.lower()
    return ""


def site_of(address: str) -> str:
    with suppress(ValueError):
        return urlsplit(address).netloc.lower().removeprefix("www.")
    return ""
