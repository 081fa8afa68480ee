"""Gather a catalogue's rows into products with their variants."""

import re
from collections import defaultdict
from html import escape, unescape
from itertools import islice, takewhile

from bot.knowledge.importers import categories, cutting, facts, markup
from bot.knowledge.importers.catalogues import LISTED, SPREADSHEET, Catalogue, Entry, slug
from bot.knowledge.importers.conventions import Conventions
from bot.knowledge.importers.limits import MOST_ROWS
from bot.knowledge.importers.links import safe_url
from bot.knowledge.importers.table import Row, Table
from bot.knowledge.importers.variants import VariantReader
from bot.knowledge.records import Document, ProductRecord, TextLine, Unreadable, VariantRecord

MOST_FAULTY = 0.25
"""The share of a file's rows that may be skipped as faulty, or priced at zero, before it is taken to be misread."""


def read_products(name: str, catalogue: Catalogue, table: Table, conventions: Conventions) -> Document:
    entries = list(islice(catalogue.entries(table), MOST_ROWS + 1))
    document = Document(name, catalogue.name, doubt=catalogue.doubt(table))
    if len(entries) > MOST_ROWS:
        raise Unreadable(f"{name}: its options make more than {MOST_ROWS:,} variants.")
    variants = VariantReader(table, entries, conventions)
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[entry.group].append(entry)
    faults = [f"{entry.row.where}: it names no product" for entry in groups.pop("", [])]

    handles: set[str] = set()
    for group, own in groups.items():
        heads = [entry for entry in own if entry.describes]
        head = next((entry for entry in heads if not entry.hidden), None)
        which = f'{own[0].row.where}: "{own[0].row["title"] or group}"'
        if heads and not head:
            document.withdrawn.append(heads[0].row["handle"])
            document.skipped.append(f"{which}: {heads[0].hidden}")
        elif not head or not (title := _title(heads)):
            faults.append(f"{which}: {'it has no title' if heads else 'its parent product is not in the file'}")
        else:
            handle = head.row["handle"] if head.row["handle"] not in handles else f"{head.row['handle']}-{slug(group)}"
            handles.add(handle)
            on_sale = [variants.read(entry) for entry in own if entry.sells and not entry.hidden]
            document.products.append(_product(head, handle or group, title, on_sale))

    # A file of drafts rightly empties the shelf. One whose names are missing must not.
    readable = len(document.products) + len(document.withdrawn) if document.products else 0
    refuse_if_many(faults, len(faults) + readable)
    document.skipped.extend(faults)
    if unpriced := sum(not any(variant.price for variant in each.variants) for each in document.products):
        document.notes.append(f"There is no price for {unpriced:,} of its {len(document.products):,} products.")
    document.notes.extend(filter(None, [_about_zero_prices(variants.at_zero, document), catalogue.caveat]))
    return document


def refuse_if_many(faults: list[str], total: int) -> None:
    if faults and len(faults) == total:
        raise Unreadable(f"{faults[0]}, and no other row can be read either.")
    if len(faults) > max(1, MOST_FAULTY * total):
        raise Unreadable(f"{faults[0]}. {len(faults):,} of {total:,} would be left out, so the file may be misread.")


def _about_zero_prices(places: list[str], document: Document) -> str:
    total = sum(len(product.variants) for product in document.products)
    # A platform's zero may be a free sample, and a site's a price on request. A sheet's is a formula gone wrong.
    most = {SPREADSHEET.name: MOST_FAULTY * total, LISTED.name: total}.get(document.format, total - 1)
    if places and len(places) > most:
        raise Unreadable(
            f"{places[0]}: the price is zero, as {len(places):,} of {total:,} are. "
            "Fill in the prices, or leave empty those that are not known."
        )
    return f"A price of zero is never quoted. There are {len(places):,}, from {places[0]}." if places else ""


def _product(head: Entry, handle: str, title: str, variants: list[VariantRecord]) -> ProductRecord:
    row = head.row
    attributes, extras = facts.sorted_out(head)
    tags = [tag.strip() for tag in row["tags"].split(",") if tag.strip()]
    return ProductRecord(
        handle=handle,
        title=title,
        brand=row["brand"],
        category=categories.of(title, row["category"], tags),
        tags=tags,
        attributes=attributes,
        url=safe_url(row["url"]),
        image=safe_url(row["image"].split(", ")[0]),
        variants=variants,
        lines=_lines(row, attributes),
        extras=extras,
    )


def _title(heads: list[Entry]) -> str:
    """Feeds repeat the variant in each title ("Jeans - Size 8 Tall"), so the product's is the part that they share."""
    written = (re.sub(r"</?(b|i|em|strong|span|br|p)\b[^<>]*>", " ", entry.row["title"]) for entry in heads)
    titles = list(dict.fromkeys(" ".join(unescape(title).split()) for title in written))
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*titles, strict=False))
    shared = re.match(r"(.+)(?: - |, | / )", "".join(letters[0] for letters in alike)) if len(titles) > 1 else None
    return shared[1] if shared else titles[0]


def _lines(row: Row, attributes: dict[str, str]) -> list[TextLine]:
    lines = []
    for text in (row["summary"], row["description"]):
        text = text.replace("\\n", "\n")  # WooCommerce's way to write a line break.
        if not re.search(r"</?[a-zA-Z][^<>]*>", text):
            text = escape(unescape(text)).replace("\n", "<br>")
        root = markup.parse(row.where, text)
        lines += cutting.lines_of(root, safe_url(row["url"]))
    lines += [TextLine("", f"{name}: {value}") for name, value in attributes.items()]
    return list(dict.fromkeys(lines))
