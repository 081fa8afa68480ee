"""Read a file in whichever format it turns out to be."""

import re
from dataclasses import replace
from pathlib import Path, PurePath

from bot.knowledge.importers import feeds, pages
from bot.knowledge.importers.catalogues import CATALOGUES, GOOGLE, Catalogue
from bot.knowledge.importers.decoding import decode
from bot.knowledge.importers.limits import LARGEST_FILE
from bot.knowledge.importers.orders import ORDERS, read_orders
from bot.knowledge.importers.products import read_products
from bot.knowledge.importers.table import Table, read_csv, read_workbook
from bot.knowledge.records import Document, PageRecord, Unreadable

LAYOUTS = (ORDERS, pages.QUESTIONS, *CATALOGUES)
TABLE_SUFFIXES = (".csv", ".tsv")
PROSE_SUFFIXES = (".md", ".markdown", ".txt", ".text", "")
NO_HEADER = (
    "no header row was recognised. Use an export from Shopify, WooCommerce or Magento, a Google Merchant feed, "
    'or a sheet with the columns "Name" and "Price", or "Question" and "Answer".'
)


def read_file(path: Path, decimal: str | None = None, name: str | None = None) -> Document:
    return read(name or path.name, read_bytes(path), decimal)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}.") from error


def read(name: str, data: bytes, decimal: str | None = None) -> Document:
    """`decimal` is the decimal mark, for a file whose prices could be read either way."""
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"{name}: the file is over {LARGEST_FILE >> 20} MB. Split it.")
    if not data.strip():
        raise Unreadable(f"{name}: the file is empty.")
    # A browser saves the next export of products.csv as "products (1).csv".
    return replace(not_empty(_detect(name, data, decimal)), name=re.sub(r" ?\(\d{1,2}\)(?=\.\w+$)", "", name))


def not_empty(document: Document) -> Document:
    is_catalogue = document.format.endswith(tuple(catalogue.name for catalogue in CATALOGUES))
    if not (document.products or document.pages or document.orders or (is_catalogue and document.skipped)):
        raise Unreadable(f"{document.name}: there is nothing in it to import.")
    return document


def _detect(name: str, data: bytes, decimal: str | None) -> Document:
    if data.startswith(b"%PDF"):
        return _from_page(name, "PDF", pages.from_pdf(name, data))
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(name, data, decimal)
    if feeds.is_sitemap(data):
        raise Unreadable(f"{name}: this is a sitemap. Import it by its address, which starts with https://.")
    text, suffix = decode(name, data), PurePath(name.partition("?")[0]).suffix.lower()
    start = text.lstrip()[:2000].lower()
    if suffix in (".html", ".htm") or re.match(r"(<\?xml[^>]*>\s*)?<(!doctype html|html)", start):
        return _from_page(name, "HTML", pages.from_html(name, text))
    if suffix == ".xml" or start.startswith(("<?xml", "<rss", "<feed")):
        return read_products(name, GOOGLE, feeds.read_feed(name, feeds.parse_xml(name, text)), decimal)
    if suffix not in (".md", ".markdown") and (table := read_csv(name, text, LAYOUTS)):
        return _from_table(name, table, decimal)
    if suffix in PROSE_SUFFIXES and not _looks_like_a_table(text):
        return _from_page(name, "text", pages.from_markdown(name, text))
    if suffix in TABLE_SUFFIXES + PROSE_SUFFIXES:
        raise Unreadable(f"{name}: {NO_HEADER}")
    raise Unreadable(f"{name}: {suffix} files cannot be imported. Use CSV, xlsx, XML, Markdown, HTML, text or PDF.")


def _looks_like_a_table(text: str) -> bool:
    """An unknown table may hold costs, so it must not be taken for prose."""
    lines = [line for line in text.split("\n", 50)[:50] if line.strip()]
    return len(lines) > 1 and all(re.search(r"\S\t+\S", line) for line in lines)


def _from_page(name: str, format: str, page: PageRecord) -> Document:
    return Document(name, format, pages=[page] if page.lines else [])


def _from_table(name: str, table: Table, decimal: str | None) -> Document:
    if isinstance(table.layout, Catalogue):
        return read_products(name, table.layout, table, decimal)
    if table.layout is ORDERS:
        return read_orders(name, table, decimal)
    halves = [row for row in table.rows if not (row["question"] and row["answer"])]
    skipped = [f"{row.where}: it lacks its question or its answer" for row in halves]
    return Document(name, table.layout.name, pages=pages.from_questions(table), skipped=skipped)


def _from_workbook(name: str, data: bytes, decimal: str | None) -> Document:
    sheets = read_workbook(name, data, LAYOUTS)
    parts = [_from_table(name, table, decimal) for table in sheets.values() if table]
    if not parts:
        raise Unreadable(f"{name}: {NO_HEADER}")
    unread = [f'{name}, sheet "{title}": no header row was recognised' for title, table in sheets.items() if not table]
    return Document(
        name,
        ", ".join(dict.fromkeys(part.format for part in parts)),
        products=list({product.handle: product for part in parts for product in part.products}.values()),
        pages=[page for part in parts for page in part.pages],
        orders=[order for part in parts for order in part.orders],
        withdrawn=[handle for part in parts for handle in part.withdrawn],
        skipped=[line for part in parts for line in part.skipped] + unread,
    )
