"""PrestaShop's export of its product list, and the fuller sheet that it imports from and its modules export."""

import re
from collections.abc import Iterator

from bot.knowledge.importers import cells
from bot.knowledge.importers.catalogues.entries import Catalogue, Entry, changed, listed, slug, unpublished
from bot.knowledge.importers.table import Row, Table, key
from bot.knowledge.records import Unmapped

BEFORE_TAX = re.compile(r"excl|\bHT\b|base", re.I)
ONLY_ENABLED = (
    "this list does not mark disabled products, so the bot would offer them too. "
    "Import it only if you filtered it to enabled products in PrestaShop"
)


def _marks_disabled(table: Table) -> bool:
    """From 1.7 to 8, Status is 1 for just those products that are out of stock. Elsewhere it says which are enabled."""
    flags = [cells.flag(row, "status") for row in table.rows]
    sold_out = [(cells.count(row, "quantity") or 0) <= 0 for row in table.rows]
    return None not in flags and (key(table.headers["id"]) == "id" or flags != sold_out)


def _doubt(table: Table) -> str:
    return "" if _marks_disabled(table) else ONLY_ENABLED


def _listed(table: Table) -> Iterator[Entry]:
    marks_disabled = _marks_disabled(table)
    for row in table.rows:
        hidden = unpublished(row, "status") if marks_disabled else ""
        yield Entry(_linked(row, slug(row["title"])), row["id"] or row.where, hidden=hidden)


def _in_full(table: Table) -> Iterator[Entry]:
    for row in table.rows:
        is_taxed = cells.count(row, "tax_rules") or "tax_rules" not in table.headers
        if is_taxed and BEFORE_TAX.search(table.headers["price"]):
            raise Unmapped(
                f'{row.where}: its price is before tax, and shoppers would pay more. Add a "Price tax included" '
                'column. If your storefront shows prices before tax, map the columns, with this one as "price".'
            )
        features = (feature.split(":") for feature in listed(row["features"]))
        is_unlisted = key(row["visibility"]) == "none"
        yield Entry(
            changed(
                _linked(row, row["handle"] or slug(row["title"])),
                price="" if cells.flag(row, "shows_price") is False else row["price"],
                category=next(iter(listed(row["category"])), ""),
                image=next(iter(listed(row["image"])), ""),
                availability="no" if cells.flag(row, "purchasable") is False else "",
                backorder="yes" if cells.count(row, "oversell") == 1 else "no",
            ),
            row["id"] or row.where,
            attributes={name: value for name, value, *_ in (each for each in features if len(each) > 1)},
            hidden=unpublished(row, "published") or ("it is hidden from the catalogue" if is_unlisted else ""),
        )


def _linked(row: Row, handle: str) -> Row:
    url = f"/index.php?controller=product&id_product={row['id'].removesuffix('.0')}" if row["id"] else ""
    return changed(row, handle=handle, url=url)


PRESTASHOP_LIST = Catalogue(
    "PrestaShop product list",
    {
        "id": "Product ID|ID",
        "image": "Image",
        "title": "Name|Nom|Nombre|Nome",
        "sku": "Reference|Referencia|Riferimento",
        "category": "Category|Catégorie|Categoría",
        "mark": "Price (tax excl.)|Base price|Montant HT|Prix HT|Precio (imp. excl.)|Prezzo (tasse escl.)",
        "price": "Price (tax incl.)|Final price|Montant TTC|Prix TTC|Precio (imp. incl.)|Prezzo (tasse incl.)",
        "quantity": "Quantity|Quantité|Cantidad|Quantità",
        "status": "Status|État|Estado|Stato",
        "foreign": "Active|Visible|Description|Currency",
    },
    required=("id", "title", "sku", "price", "mark"),
    unless=("foreign",),
    entries=_listed,
    caveat="PrestaShop's list may not give discounts.",
    doubt=_doubt,
)
PRESTASHOP = Catalogue(
    "PrestaShop products",
    {
        "id": "Product ID|ID",
        "published": "Active (0/1)",
        "title": "Name",
        "category": "Categories",
        "price": "Price tax included|Price tax incl.|Price tax excluded|Price tax excl.",
        "tax_rules": "Tax rules ID|Tax rule ID",
        "discount_amount": "Discount amount",
        "discount_percent": "Discount percent",
        "sale_starts": "Discount from",
        "sale_ends": "Discount to",
        "sku": "Reference",
        "brand": "Manufacturer|Brand",
        "quantity": "Quantity",
        "visibility": "Visibility",
        "summary": "Summary|Short description",
        "description": "Description",
        "tags": "Tags",
        "handle": "URL rewritten|Rewritten URL",
        "purchasable": "Available for order",
        "shows_price": "Show price",
        "image": "Image URLs",
        "features": "Feature",
        "oversell": "Out of stock action|Action when out of stock",
    },
    required=("published", "title", "price"),
    entries=_in_full,
)
