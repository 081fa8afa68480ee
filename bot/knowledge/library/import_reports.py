"""What importing one document does, and what its manager should know."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from sqlalchemy.orm import Session

from bot.knowledge import vectors
from bot.knowledge.library import stored
from bot.knowledge.records import LEFT_OUT, Document, PageRecord
from bot.locales import chat

FEWEST_WORDS = 15
MOST_CHANGES, MOST_EXTRAS = 200, 200


@dataclass(frozen=True)
class Report:
    """Added, changed and removed count products, pages, orders and macros."""

    document: str
    format: str
    products: int
    variants: int
    pages: int
    orders: int
    added: int
    changed: int
    removed: int
    skipped: list[str]
    embedded: int
    notes: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    """The first of them, in words. A first import has none."""
    extras: dict[str, str] = field(default_factory=dict)
    """The products' extra fields, each with an example."""
    macros: int = 0

    @property
    def is_left_out(self) -> bool:
        return self.format == LEFT_OUT

    def summary(self) -> str:
        counts = {"product": self.products, "variant": self.variants, "page": self.pages, "order": self.orders}
        counts["macro"] = self.macros
        held = ", ".join(f"{count:,} {thing}{'s' * (count != 1)}" for thing, count in counts.items() if count)
        changes = (
            f"{self.added:,} added, {self.changed:,} changed, {self.removed:,} removed, {len(self.skipped):,} skipped"
        )
        return f"{held or 'nothing to quote'}; {changes}"


def fingerprints(document: Document) -> dict[str, str]:
    records = chain(
        ((f"product {product.handle}", f"{product!r}{product.extras or ''}") for product in document.products),
        ((f"page {page.url} {page.title}", repr(page)) for page in document.pages),
        ((f"order {order.name}", repr(order)) for order in document.orders),
        ((f"macro {macro.title}", macro.text) for macro in document.macros),
    )
    return {name: vectors.digest(text) for name, text in records}


def report_on(session: Session, document: Document, embedded: int) -> Report:
    before = {} if document.is_left_out else stored.fingerprints(session, document.name)
    after = fingerprints(document)
    extras = {name: value[:80] for product in reversed(document.products) for name, value in product.extras.items()}
    return Report(
        document=document.name,
        format=document.format,
        products=len(document.products),
        variants=sum(len(product.variants) for product in document.products),
        pages=len(document.pages),
        orders=len(document.orders),
        added=len(after.keys() - before.keys()),
        changed=sum(before[name] != after[name] for name in before.keys() & after.keys()),
        removed=len(before.keys() - after.keys()),
        skipped=document.skipped,
        embedded=embedded,
        notes=[*document.notes, *_thin_pages(document)],
        changes=list(islice(_changes(session, document, before, after), MOST_CHANGES)) if before else [],
        extras=dict(sorted(extras.items())[:MOST_EXTRAS]),
        macros=len(document.macros),
    )


def _thin_pages(document: Document) -> Iterator[str]:
    """The answers in a sheet are meant to be short."""
    for page in [] if "answers" in document.format or "articles" in document.format else document.pages:
        count = sum(len(line.text.split()) for line in page.lines)
        if count < FEWEST_WORDS and page.title != chat.SHOP_DETAILS:
            yield (
                f'"{page.title}" gave almost no text: {count} word{"s" * (count != 1)}. '
                "Text in pictures, or loaded by script, is not read."
            )


def _changes(session: Session, document: Document, before: dict[str, str], after: dict[str, str]) -> Iterator[str]:
    old, new = _said_in(stored.pages(session, document.name)), _said_in(document.pages)
    yield from (f"{title} no longer says: “{text}”" for title, text in old if (title, text) not in new)
    yield from (f"{title} now says: “{text}”" for title, text in new if (title, text) not in old)
    for product in document.products:
        if (was := before.get(name := f"product {product.handle}")) != after[name]:
            yield f"{product.title} {'has changed' if was else 'is new'}."
    yield from (f"The {name} is gone." for name in before if name not in after and name.startswith("product "))


def _said_in(pages: list[PageRecord]) -> dict[tuple[str, str], None]:
    return dict.fromkeys((page.title, line.text) for page in pages for line in page.lines)
