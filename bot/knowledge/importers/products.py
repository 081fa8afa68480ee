"""Gather a catalogue's rows into products with their variants."""

import re
from collections import defaultdict
from html import escape, unescape
from itertools import takewhile

from bot.knowledge.importers import cells, markup
from bot.knowledge.importers.catalogues import Catalogue, Entry, slug
from bot.knowledge.importers.pages import safe_url
from bot.knowledge.importers.table import Row, Table, is_internal, key
from bot.knowledge.records import Document, Line, ProductRecord, Unreadable, VariantRecord
from models.knowledge import Stock

PRICE_FIELDS = ("price", "sale_price", "compare_at")
AVAILABILITY = {
    word: stock
    for stock, spellings in {
        Stock.IN_STOCK: "instock available lowstock limitedavailability " + " ".join(cells.YES),
        Stock.SOLD_OUT: "outofstock soldout unavailable " + " ".join(cells.NO),
        Stock.BACKORDER: "backorder onbackorder preorder",
    }.items()
    for word in spellings.split()
}


def read_products(name: str, catalogue: Catalogue, table: Table, decimal: str | None) -> Document:
    prices = cells.Prices((row[field] for row in table.rows for field in PRICE_FIELDS), decimal)
    named = {cells.currency(row["price"]) for row in table.rows} - {None}
    currency = cells.currency(table.headers.get("price", "")) or (named.pop() if len(named) == 1 else None)
    document = Document(name, catalogue.name)
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in catalogue.entries(table):
        if entry.group:
            groups[entry.group].append(entry)
        else:
            document.skipped.append(f"{entry.row.where}: it names no product")

    handles: set[str] = set()
    for group, entries in groups.items():
        heads = [entry for entry in entries if entry.describes]
        head = next((entry for entry in heads if not entry.hidden), None)
        if not head or not (title := _title(heads)):
            why = (heads[0].hidden or "it has no title") if heads else "its parent product is not in the file"
            document.withdrawn.extend(entry.row["handle"] for entry in heads[:1] if entry.hidden)
            document.skipped.append(f'{entries[0].row.where}: "{entries[0].row["title"] or group}": {why}')
            continue
        row = head.row
        handle = row["handle"] if row["handle"] not in handles else f"{row['handle']}-{slug(group)}"
        handles.add(handle)
        attributes = _public(head.attributes)
        document.products.append(
            ProductRecord(
                handle=handle or group,
                title=title,
                brand=row["brand"],
                category=row["category"],
                tags=[tag.strip() for tag in row["tags"].split(",") if tag.strip()],
                attributes=attributes,
                url=safe_url(row["url"]),
                image=safe_url(row["image"].split(", ")[0]),
                variants=[_variant(entry, prices, currency) for entry in entries if entry.sells and not entry.hidden],
                lines=_lines(row, attributes),
            )
        )
    # A file of drafts rightly empties the shelf. One whose names are missing must not.
    if document.skipped and not document.products and not document.withdrawn:
        raise Unreadable(f"{document.skipped[0]}, and no other row holds a product either.")
    return document


def _title(heads: list[Entry]) -> str:
    """Feeds repeat the variant in each title ("Jeans - Size 8 Tall"), so the product's is the part that they share."""
    written = (re.sub(r"</?(b|i|em|strong|span|br|p)\b[^<>]*>", " ", entry.row["title"]) for entry in heads)
    titles = list(dict.fromkeys(" ".join(unescape(title).split()) for title in written))
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*titles, strict=False))
    shared = re.match(r"(.+)(?: - |, | / )", "".join(letters[0] for letters in alike)) if len(titles) > 1 else None
    return shared[1] if shared else titles[0]


def _public(attributes: dict[str, str]) -> dict[str, str]:
    return {
        name.replace("_", " ").capitalize(): " ".join(value.split())
        for name, value in attributes.items()
        if not (is_internal(name) or "price" in key(name))
        and not value.startswith(("{", "[", "gid://"))
        and not cells.blank(value)
    }


def _lines(row: Row, attributes: dict[str, str]) -> list[Line]:
    lines = []
    for text in (row["summary"], row["description"]):
        text = text.replace("\\n", "\n")  # WooCommerce's way to write a line break.
        if not re.search(r"</?[a-zA-Z][^<>]*>", text):
            text = escape(unescape(text)).replace("\n", "<br>")
        root = markup.parse(row.where, text)
        lines += markup.lines_of(root)
    lines += [
        Line("", f"{name}: {markup.text_of(markup.parse(row.where, value))}") for name, value in attributes.items()
    ]
    return list(dict.fromkeys(lines))


def _variant(entry: Entry, prices: cells.Prices, currency: str | None) -> VariantRecord:
    row = entry.row
    price, sale_price, compare_at = (prices.read(row, field) for field in PRICE_FIELDS)
    if price is not None and compare_at is not None and compare_at > price:
        price, sale_price = compare_at, price
    quantity = cells.count(row, "quantity")
    return VariantRecord(
        sku=row["sku"].lstrip("'"),  # Shopify guards a numeric SKU from spreadsheets with an apostrophe.
        options=entry.options,
        price=price,
        sale_price=sale_price or None,  # Spreadsheets write 0 for "not on sale".
        sale_starts=cells.moment(row, "sale_starts"),
        sale_ends=cells.moment(row, "sale_ends", end_of_day=True),
        currency=cells.currency(f"{row['currency'].upper()} {row['price']}") or currency,
        stock=_stock(row, quantity),
        quantity=quantity,
    )


def _stock(row: Row, quantity: int | None) -> Stock:
    stated = AVAILABILITY.get(key(row["availability"]), Stock.UNKNOWN)
    if quantity is None or stated in (Stock.SOLD_OUT, Stock.BACKORDER):
        return stated
    if quantity > 0:
        return Stock.IN_STOCK
    return Stock.BACKORDER if row["backorder"] == "yes" else Stock.SOLD_OUT
