"""Products that a storefront lists in JSON. Their readers make a row for each variant, in these common fields."""

from collections.abc import Iterator
from html import unescape
from typing import Any

from bot.knowledge.importers.catalogues.entries import Catalogue, Entry
from bot.knowledge.importers.decoding import printable
from bot.knowledge.importers.table import Row, Table


def row_of(where: str, options: dict[Any, Any], **fields: Any) -> Row:
    """The row's other cells are its variant's options."""
    texts = {name: _text(value) for name, value in fields.items()}
    chosen = {unescape(_text(name)): unescape(_text(value)) for name, value in options.items() if value}
    return Row(where, texts, {name: value for name, value in chosen.items() if value != "Default Title"})


def table_of(name: str, rows: list[Row]) -> Table:
    return Table(name, LISTED, [], {}, rows)


def _text(value: Any) -> str:
    return "" if value is None else printable(str(value)).strip()


def _entries(table: Table) -> Iterator[Entry]:
    seen: set[str] = set()
    for row in table.rows:
        yield Entry(row, row["handle"], describes=row["handle"] not in seen, options=row.others, hidden=row["hidden"])
        seen.add(row["handle"])


LISTED = Catalogue("storefront products", {}, required=(), entries=_entries)
