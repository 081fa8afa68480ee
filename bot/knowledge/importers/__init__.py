"""Read a file in whichever format it turns out to be."""

import json
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePath

from bot.knowledge.importers import articles, feeds, mapping, pages, workbooks
from bot.knowledge.importers.articles import ARTICLES, QUESTIONS
from bot.knowledge.importers.catalogues import CATALOGUES, EXPORTS, GOOGLE, LISTED, SPREADSHEET, Catalogue, listed
from bot.knowledge.importers.conventions import DEFAULTS, ColumnMap, Conventions
from bot.knowledge.importers.decoding import decode
from bot.knowledge.importers.limits import LARGEST_FILE, MOST_ROWS
from bot.knowledge.importers.links import safe_url
from bot.knowledge.importers.listings import shopify
from bot.knowledge.importers.mapping import Sample
from bot.knowledge.importers.orders import ORDERS, read_orders
from bot.knowledge.importers.products import read_products
from bot.knowledge.importers.table import Layout, Table, read_csv, rows_of_csv, table_of
from bot.knowledge.records import Document, NothingToRead, PageRecord, Unreadable, left_out

LAYOUTS = (ORDERS, *EXPORTS, QUESTIONS, ARTICLES, SPREADSHEET)
TABLE_SUFFIXES = (".csv", ".tsv")
PROSE_SUFFIXES = (".md", ".markdown", ".txt", ".text", "")
PAGE_SUFFIXES = (".html", ".htm", ".md", ".markdown")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ico", ".heic")
FAMILIAR = 0.75
"""The share of a table's columns that a remembered map must name, so that it takes no platform's export."""
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_file(
    path: Path, decimal: str | None = None, name: str | None = None, conventions: Conventions = DEFAULTS
) -> Document:
    return read(name or path.name, read_bytes(path), decimal, conventions)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}.") from error


def read(name: str, data: bytes, decimal: str | None = None, conventions: Conventions = DEFAULTS) -> Document:
    """`decimal` is the decimal mark, for a file whose prices could be read either way."""
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"{name}: the file is over {LARGEST_FILE >> 20} MB. Split it.")
    if not data.strip() and _suffix(name) not in PAGE_SUFFIXES:
        raise Unreadable(f"{name}: the file is empty.")
    try:
        return not_empty(_detect(name, data, replace(conventions, decimal=decimal or conventions.decimal)))
    except NothingToRead as cause:
        return left_out(name, str(cause))


def not_empty(document: Document) -> Document:
    is_catalogue = document.format.endswith(tuple(catalogue.name for catalogue in CATALOGUES))
    holds_something = document.products or document.pages or document.orders or document.macros
    if not (holds_something or (is_catalogue and document.skipped)):
        raise Unreadable(" ".join([f"{document.name}: there is nothing in it to import.", *document.skipped[:1]]))
    return document


def from_page(name: str, format: str, page: PageRecord) -> Document:
    if not page.lines:
        raise NothingToRead(f"{name}: it has no text to quote. Pictures, and text that a script loads, are not read.")
    return Document(name, format, pages=[page], currency=page.site.currency)


def sample(name: str, data: bytes, refusal: str = "") -> Sample:
    """The top of a table whose columns are to be mapped. Of a workbook, it is the sheet that was refused."""
    if not data.startswith(ZIP):
        return mapping.sample_of(name, rows_of_csv(name, decode(name, data)))
    return _first_table(name, workbooks.sheets_of(name, data), refusal)


def _first_table(name: str, sheets: workbooks.Sheets, refusal: str = "") -> Sample:
    samples = [mapping.sample_of(title, rows) for title, rows in sheets.items()]
    samples.sort(key=lambda each: not refusal.startswith(each.name))
    return next((each for each in samples if len(each.header) > 1 and each.rows), Sample(name, [], [], 0))


def read_sample(top: Sample, conventions: Conventions) -> Document:
    """As the whole table would be read under the given map of its columns."""
    layout = mapping.layout_of(conventions.columns or {})
    if not (table := table_of(top.name, [*[[]] * top.above, top.header, *top.rows], [layout])):
        missing = [mapping.MEANING_OF[field] for field in layout.required if field not in layout.recognised(top.header)]
        raise Unreadable(f"Choose the column that holds the {' and the '.join(missing)}.")
    return _from_table(top.name, table, conventions)


def _detect(name: str, data: bytes, conventions: Conventions) -> Document:
    if data.startswith(b"%PDF"):
        return from_page(name, "PDF", pages.from_pdf(name, data))
    if data.startswith(ZIP) and "word/document.xml" in workbooks.parts_of(name, data):
        return from_page(name, "Word", pages.from_word(name, data))
    if data.startswith(ZIP):
        return _from_workbook(name, data, conventions)
    if _suffix(name) in PICTURE_SUFFIXES:
        raise NothingToRead(f"{name}: it is a picture, and text in pictures is not read.")
    if data.startswith(OLD_OFFICE):
        raise Unreadable(
            f"{name}: this is an old Office file, or has a password. Save it as .docx or .xlsx, with none."
        )
    if feeds.is_sitemap(data):
        raise Unreadable(f"{name}: this is a sitemap. Import it by its address, which starts with https://.")
    return _from_text(name, decode(name, data, conventions.charset), conventions)


def _from_text(name: str, text: str, conventions: Conventions) -> Document:
    suffix, start = _suffix(name), text.lstrip()[:2000].lower()
    if suffix in (".html", ".htm") or re.match(r"(<\?xml[^>]*>\s*)?<(!doctype html|html)", start):
        return from_page(name, "HTML", pages.from_html(name, text))
    if suffix == ".xml" or start.startswith(("<?xml", "<rss", "<feed")):
        return read_products(name, GOOGLE, feeds.read_feed(name, feeds.parse_xml(name, text)), conventions)
    if suffix == ".json" or re.match(r'\[?\s*\{\s*"', start):
        return _from_json(name, text, conventions)
    if suffix not in (".md", ".markdown") and (table := read_csv(name, text, _layouts(conventions))):
        return _from_table(name, table, conventions)
    if suffix in PROSE_SUFFIXES and not _looks_like_a_table(text):
        return from_page(name, "text", pages.from_markdown(name, text))
    if suffix in TABLE_SUFFIXES + PROSE_SUFFIXES:
        return _from_unknown_table(name, name, list(islice(rows_of_csv(name, text), MOST_ROWS + 1)))
    raise Unreadable(
        f"{name}: {suffix} files cannot be imported. Use CSV, xlsx, XML, JSON, Markdown, HTML, text, docx or PDF."
    )


def _suffix(name: str) -> str:
    return PurePath(name.partition("?")[0]).suffix.lower()


def _from_json(name: str, text: str, conventions: Conventions) -> Document:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"{name}: the JSON is not well formed: {error}.") from error
    if (products := shopify.products_in(whole)) is None:
        return articles.read_articles(name, articles.table_of_json(name, whole))
    rows = list(shopify.rows_of(name, products, home=safe_url(name)))
    return read_products(name, LISTED, listed.table_of(name, rows), replace(conventions, decimal="."))


def _from_unknown_table(name: str, title: str, rows: list[list[str]]) -> Document:
    top = mapping.sample_of(title, rows)
    if not ((columns := mapping.evident(top)) and (table := table_of(title, rows, [mapping.layout_of(columns)]))):
        raise mapping.refusal(top)
    return articles.read_articles(name, table)


def _layouts(conventions: Conventions) -> list[Layout]:
    """Columns that are given now correct a remembered map that has them."""
    given, remembered = conventions.columns, conventions.remembered
    corrected = [_familiar(mapping.amended(each, given)) for each in remembered] if given else []
    return [*corrected, *([mapping.layout_of(given)] if given else []), *map(_familiar, remembered), *LAYOUTS]


def _familiar(columns: ColumnMap) -> Layout:
    return replace(mapping.layout_of(columns), least_pinned=FAMILIAR)


def _looks_like_a_table(text: str) -> bool:
    """An unknown table may hold costs, so it must not be taken for prose."""
    lines = [line for line in text.split("\n", 50)[:50] if line.strip()]
    return len(lines) > 1 and all(re.search(r"\S\t+\S", line) for line in lines)


def _from_table(name: str, table: Table, conventions: Conventions) -> Document:
    if isinstance(table.layout, Catalogue):
        document = read_products(name, table.layout, table, conventions)
    elif table.layout is ORDERS:
        document = read_orders(name, table, conventions)
    else:
        document = articles.read_articles(name, table)
    return replace(document, column_maps=[mapping.whole_map(table)]) if table.layout.pinned else document


def _from_workbook(name: str, data: bytes, conventions: Conventions) -> Document:
    layouts, sheets = _layouts(conventions), workbooks.sheets_of(name, data)
    tables = {title: table_of(title, rows, layouts) for title, rows in sheets.items()}
    parts = [_from_table(name, table, conventions) for table in tables.values() if table]
    if not parts:
        top = _first_table(name, sheets)
        return _from_unknown_table(name, top.name, sheets.get(top.name, []))
    unread = [f"{title}: no header row was recognised" for title, table in tables.items() if not table]
    return Document(
        name,
        ", ".join(dict.fromkeys(part.format for part in parts)),
        products=list({product.handle: product for part in parts for product in part.products}.values()),
        pages=[page for part in parts for page in part.pages],
        orders=[order for part in parts for order in part.orders],
        macros=[macro for part in parts for macro in part.macros],
        doubt=next((part.doubt for part in parts if part.doubt), ""),
        withdrawn=[handle for part in parts for handle in part.withdrawn],
        skipped=[line for part in parts for line in part.skipped] + unread,
        notes=[line for part in parts for line in part.notes],
        column_maps=[columns for part in parts for columns in part.column_maps],
    )
