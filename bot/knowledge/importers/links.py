"""A page's links: where each leads, and which line it stands in."""

import re
from contextlib import suppress
from urllib.parse import quote, unquote, urljoin

from bot.core.text import is_address
from bot.knowledge.importers import markup
from bot.knowledge.importers.markup import Element
from bot.knowledge.records import Link

LONGEST_ADDRESS, LONGEST_LABEL = 2000, 120
FIRST_MARK, MOST_LINKS = 0xF0000, 0xFFFE
MARK = re.compile("[\U000f0000-\U000ffffd]")
"""Characters for private use. Each stands for one link while the text around it is cut into lines."""
HIDDEN_ADDRESS = "/cdn-cgi/l/email-protection#"


def safe_url(url: str) -> str:
    """The address if a browser may be sent to it; never javascript: or the like."""
    return url if re.match(r"https?://\S+$|/(?![/\\])\S*$", url, re.I) else ""


def target(href: str, base: str) -> str:
    """Where a link leads: a web address, a mailbox or a phone. Empty for anything else."""
    href = href.strip()
    scheme, _, rest = href.partition(":")
    recipient = unquote(rest.partition("?")[0]).strip(" /")
    if scheme.lower() == "mailto":
        return f"mailto:{recipient}" if is_address(recipient) else ""
    if scheme.lower() == "tel":
        number = re.sub(r"[^+0-9]", "", recipient)
        return f"tel:{number}" if 5 <= len(number) <= 20 else ""
    if href and not href.startswith("#") and len(href) <= LONGEST_ADDRESS:
        with suppress(ValueError):
            return safe_url(quote(urljoin(base or "https:" * href.startswith("//"), href), safe="%/:?#[]@!$&'()*+,;="))
    return ""


def is_contact(anchor: Element) -> bool:
    return target(anchor.get("href", ""), "").startswith(("mailto:", "tel:"))


def spell_out_contacts(root: Element) -> None:
    """Put in the text each mailbox and phone number that only a link holds, or that Cloudflare has hidden."""
    for hidden in root.xpath(".//*[@data-cfemail]"):
        address = _revealed(hidden.get("data-cfemail"))
        hidden.clear(keep_tail=True)
        hidden.text = address
        hidden.set("href", f"mailto:{address}")
    for anchor in root.xpath(".//a[@href]"):
        if code := anchor.get("href").partition(HIDDEN_ADDRESS)[2]:
            anchor.set("href", f"mailto:{_revealed(code)}")
        label = markup.text_of(anchor)
        if is_contact(anchor) and not re.search(r"@|\d\d", label):
            recipient = unquote(anchor.get("href").partition(":")[2].partition("?")[0]).strip(" /")
            anchor.tail = f" ({recipient}){anchor.tail or ''}" if label else f" {recipient} {anchor.tail or ''}"


def _revealed(code: str) -> str:
    """Cloudflare writes it in hex, each byte XORed with the first."""
    with suppress(ValueError):
        key, *hidden = bytes.fromhex(code)
        address = bytes(byte ^ key for byte in hidden).decode().partition("?")[0]
        return address if is_address(address) else ""
    return ""


class Marks:
    """Puts a mark inside each link's first word, so that of two links called "here" each line keeps its own."""

    def __init__(self, root: Element, base: str) -> None:
        self._links: dict[str, Link] = {}
        for anchor in root.xpath(".//a[@href]")[:MOST_LINKS]:
            label, url = MARK.sub("", markup.text_of(anchor)), target(anchor.get("href"), base)
            mark = chr(FIRST_MARK + len(self._links))
            if url and _insert(mark, anchor):
                self._links[mark] = Link(label[:LONGEST_LABEL].strip(), url)

    def links_in(self, text: str) -> tuple[Link, ...]:
        return tuple(dict.fromkeys(self._links[mark] for mark in MARK.findall(text) if mark in self._links))


def unmarked(text: str) -> str:
    return MARK.sub("", text)


def _insert(mark: str, anchor: Element) -> bool:
    for piece in anchor.xpath(".//text()[not(ancestor::svg)]"):
        if first := re.search(r"\w{1,3}", piece):
            marked = piece[: first.end()] + mark + piece[first.end() :]
            setattr(piece.getparent(), "tail" if piece.is_tail else "text", marked)
            return True
    return False
