"""Any sheet with a name and a price. A column that could change what is true of a product is read, or asked about."""

import re
from collections.abc import Container, Iterator

from bot.core.text import words
from bot.knowledge.importers import cells, currencies
from bot.knowledge.importers.catalogues.entries import (
    Catalogue,
    Entry,
    changed,
    each_combination,
    listed,
    numbered,
    slug,
    stock_fields,
    unpublished,
)
from bot.knowledge.importers.table import Row, Table, is_internal, key, spaced, tidy
from bot.knowledge.records import Unmapped, Unreadable

WHETHER_SHOWN, CURRENCY, STOCK = "say whether a product is shown", "give a currency", "give the stock"
TELLING_WORDS = {
    WHETHER_SHOWN: """visible visibility invisible hidden hide published publish unpublished active inactive enabled
        disabled draft live listed unlisted archived discontinued status show shown display displayed public deleted""",
    CURRENCY: "currency curr ccy",
    "change a price": "sale promo promotion offer clearance discount discounted reduction markdown surcharge",
    "tell variants apart": "variant variants variation variations option options parent",
}
ABOUT_SOMETHING_ELSE = frozenset(
    "id image images barcode taxable shipping delivery weight grams size type ingredient ingredients".split()
)
"""With one of these, a header such as "Variant ID" or "Display size" is harmless."""
SWITCHES = frozenset("private internal online web website site shop store available sold sichtbar aktiv actif".split())
"""These are telling only over a column of yes and no."""
OTHER_PRICES = frozenset("prix preis precio prezzo preco prijs pris cena verkaufspreis amount retail".split())
STATES = frozenset("draft hidden unpublished archived discontinued inactive disabled".split())
COUNTS = (
    "stock|quantity|qty|inventory|stock quantity|stock qty|stock level|stock count|current stock|available stock|"
    "quantity in stock|qty in stock|units in stock|number in stock|items in stock|on hand|stock on hand|"
    "quantity on hand|qty on hand|quantity available|qty available|available quantity|inventory quantity"
)
ABOUT_STOCK = frozenset("stock instock inventory qty quantity remaining left bestand lagerbestand voorraad".split())
OTHER_COUNTS = frozenset("min minimum max maximum reorder order pack case box per code number value".split())
PRICES = "price|retail price|regular price|selling price|sell price|unit price|list price|product price|item price|rrp"


def _entries(table: Table) -> Iterator[Entry]:
    _ask_about_unread_columns(table)
    if {"pence", "cents"} & set(words(header := table.headers.get("price", ""))):
        raise Unreadable(f'{table.name}: "{header}" is in hundredths. Write prices as 12.50.')
    described: dict[str, list[str]] = {}
    prices: dict[str, str] = {}
    for row in table.rows:
        choices = _choices(row, table)
        # Rows with one name are one product's variants, unless each describes itself and names no option.
        group = handle = row["handle"] or slug(row["title"])
        earlier = described.setdefault(handle, [])
        if earlier and not choices and row["description"] not in ("", *earlier):
            group = row["sku"] or str(len(earlier) + 1)
        earlier.append(row["description"])
        if (
            not (choices or table.layout.pinned)
            and prices.setdefault(group, row["price"]) != row["price"]
            and row.others
        ):
            raise Unmapped(f'{row.where}: "{row["title"]}" has another price above, and no known column says why.')
        row = changed(row, handle=handle, **_stock(row), **_discount(row, table))
        is_a_draft = "it is marked as a draft or hidden" if cells.flag(row, "draft") else ""
        entry = Entry(row, group, extras=row.others, hidden=is_a_draft or unpublished(row, "published", "status"))
        yield from each_combination(entry, choices)


def _choices(row: Row, table: Table) -> dict[str, list[str]]:
    named = {name.capitalize(): row[name] for name in ("color", "size", "variant")}
    named |= {row[f"option{n}"] or f"Option {n}": row[f"value{n}"] for n in (1, 2, 3)}
    return {name: _values(cell) for name, cell in named.items() if cell}


def _values(cell: str) -> list[str]:
    """ "S, M" and "8,9,10" are lists. "1,000 ml" and "Red, white and blue" are not."""
    comma = "," if cell.count(",") > 1 and ", " not in cell else r",(?!\d)"
    return [cell] if " and " in cell else listed(re.sub(f"[;|]|{comma}", "\n", cell), "\n")


def _stock(row: Row) -> dict[str, str]:
    stock_status = row["status"] if re.search("stock|sold|order|available", key(row["status"])) else ""
    stock = stock_fields(row["quantity"])
    availability = row["availability"] or stock_status or stock.get("availability", "")
    return stock | {"availability": availability, "status": "" if stock_status else row["status"]}


def _discount(row: Row, table: Table) -> dict[str, str]:
    if not re.search("[1-9]", cell := row["discount"]):
        return {}
    written = f"{table.headers['discount']} {cell}"
    if "%" in written:
        return {"discount_percent": cell}
    if re.search(r"[$€£]", written):
        return {"discount_amount": cell}
    raise Unmapped(f'{row.where}: the discount "{cell}" could be a percentage or an amount.')


def _ask_about_unread_columns(table: Table) -> None:
    unread: dict[str, set[str]] = {}
    for row in table.rows:
        for header, cell in row.others.items():
            unread.setdefault(header, set()).add(cell)
    settled = set(map(tidy, table.layout.pinned))
    for header, values in unread.items():
        if tidy(header) not in settled and (meaning := may_mean(header, values, table.headers)):
            raise Unmapped(f'{table.name}: the column "{header}" may {meaning}, and it is not one that Candor knows.')


def may_mean(header: str, values: set[str], known: Container[str]) -> str | None:
    """What an unread column may do, beside the `known` fields that are read."""
    said, keys = set(words(spaced(header))), set(map(key, values))
    if keys & STATES or (said & SWITCHES and "stock" not in said and keys <= cells.YES | cells.NO):
        return WHETHER_SHOWN
    if is_internal(header) or said & ABOUT_SOMETHING_ELSE:
        return None
    if ("price" in said or ("price" not in known and said & OTHER_PRICES)) and not said & {
        "list",
        "per",
        "recommended",
    }:
        return "give the price"
    if said & ABOUT_STOCK and not (said & OTHER_COUNTS or "quantity" in known or "availability" in known):
        return STOCK
    if "sale_price" in known and said & {"until", "ends", "expires", "expiry", "valid"}:
        return "end a sale"
    if values <= currencies.COMMON:
        return CURRENCY
    return next((meaning for meaning, telling in TELLING_WORDS.items() if said & set(telling.split())), None)


SPREADSHEET = Catalogue(
    "product spreadsheet",
    {
        "title": "product name|product title|item name|title|name|product|item",
        "handle": "handle|slug",
        "description": "description|product description|long description|details|about|body",
        "summary": "short description|summary",
        "sku": "sku|product code|item code|item number|article number|part number|code",
        "price": PRICES,
        "sale_price": "sale price|special price|offer price|discounted price|discount price|promo price",
        "on_sale": "on sale|is on sale|sale active",
        "sale_starts": "sale starts|sale start|sale start date|sale from",
        "sale_ends": "sale ends|sale end|sale end date|sale until",
        "discount": "discount|% off",
        "discount_percent": "discount percent|discount percentage|percent off",
        "discount_amount": "discount amount|amount off",
        "compare_at": "compare at price|was price|original price|old price",
        "currency": "currency|currency code",
        "quantity": COUNTS,
        "availability": "availability|in stock|available|stock status",
        "published": "published|visible|active|online|is visible|is published|is active|visibility|enabled|live",
        "status": "status",
        "draft": "draft|hidden|unpublished|archived|discontinued|is hidden|hide",
        "brand": "brand|manufacturer|maker",
        "category": "category|product type|type|collection",
        "tags": "tags|keywords",
        "url": "url|link|product url",
        "image": "image|image url|photo",
        "color": "color|colour|colors|colours",
        "size": "size|sizes",
        "variant": "variant|option|variation|variants|options|variations",
        "mark": f"{PRICES}|description",
    }
    | numbered(3, option="option {} name|option name {}", value="option {} value|option value {}"),
    required=("title", "mark"),
    entries=_entries,
)
