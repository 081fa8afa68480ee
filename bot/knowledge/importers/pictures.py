"""What a page says only in a logo or a picture, taken from the text that stands in for it."""

import re

from lxml.html import builder

from bot.knowledge.importers import markup
from bot.knowledge.importers.decoding import printable
from bot.knowledge.importers.markup import Element

PAYMENT_METHODS = "Payment methods"
PAYMENT = re.compile(
    r"\b(visa|master ?card|amex|american express|paypal|(apple|google|shop|amazon) ?pay|klarna|afterpay|clearpay)\b",
    re.I,
)
FILE_NAME = re.compile(r"\.(jpe?g|png|gif|webp|svg)\b|\d{3}x\d|^(img|dsc|image|screen ?shot)", re.I)
OFFER = re.compile(r"[$€£₹] ?\d|\d ?% off|\bfree (ship|deliver|return|gift)|\b(use|with|promo) code\b", re.I)
PICTURES = ".//img | .//svg"
SPELLINGS = {"master": "Mastercard", "shopify pay": "Shop Pay", "paypal": "PayPal"}
"""For the names that Shopify gives its icons."""


def put_into_words(root: Element) -> None:
    """A photo's description says nothing about the shop, so only logos and offers are kept."""
    for row in root.xpath(".//*[self::div or self::ul or self::p or self::span][.//img or .//svg]"):
        if not markup.names_of(row).count("payment") and len(row) < 2:
            continue
        names = [_label(picture) for picture in row.xpath(PICTURES)]
        if _are_payment_logos(row, names):
            listed = ", ".join(dict.fromkeys(SPELLINGS.get(name.lower(), name.title()) for name in names if name))
            row.clear(keep_tail=True)
            row.tag = "div"
            row.append(builder.P(f"{PAYMENT_METHODS}: {listed}."))
    for picture in root.xpath(PICTURES):
        if PAYMENT.search(label := _label(picture)) or OFFER.search(label):
            picture.clear(keep_tail=True)
            picture.tag, picture.text = "span", f" {re.sub(r'(?i) (logo|icon)$', '', label)} "


def _are_payment_logos(row: Element, names: list[str]) -> bool:
    known = sum(bool(PAYMENT.search(name)) for name in names)
    is_a_row = known and ("payment" in markup.names_of(row) or known > max(1, len(names) / 2))
    # Beside each icon, a theme may repeat its name for screen readers.
    return bool(is_a_row) and set(markup.text_of(row).lower().split()) <= set(" ".join(names).lower().split())


def _label(picture: Element) -> str:
    label = picture.get("alt") or picture.get("aria-label") or picture.findtext("title") or ""
    return "" if FILE_NAME.search(label) else printable(" ".join(label.replace("_", " ").split()))[:200]
