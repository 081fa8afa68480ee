"""The terms that every kind of catalogue is put into."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod

from bot.core.text import words
from bot.knowledge.importers import cells
from bot.knowledge.importers.limits import MOST_COMBINATIONS
from bot.knowledge.importers.table import Layout, Row, Table

UNPUBLISHED = "it is not published"


@dataclass(frozen=True)
class Entry:
    """One row of a catalogue. `products` and `variants` read the row's fields by name."""

    row: Row
    group: str
    """The product that the row belongs to."""
    describes: bool = True
    """Whether the product's title and description may come from this row."""
    sells: bool = True
    """Whether the row is a variant that can be bought."""
    options: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    """Facts that the storefront shows."""
    extras: dict[str, str] = field(default_factory=dict)
    """Fields that may be private, unless their names are those of known facts."""
    hidden: str = ""
    """Why shoppers must not hear of it, if so."""


@dataclass(frozen=True)
class Catalogue(Layout):
    entries: Callable[[Table], Iterator[Entry]]
    caveat: str = ""
    """What the manager should know that this format leaves out."""
    doubt: Callable[[Table], str] = lambda table: ""
    """What the manager must vouch for, if the table does not show it."""


def slug(text: str) -> str:
    return "-".join(words(text.replace("'", "")))


def changed(row: Row, **fields: str) -> Row:
    return replace(row, fields=row.fields | fields)


def unpublished(row: Row, *fields: str) -> str:
    return UNPUBLISHED if any(cells.flag(row, name) is False for name in fields) else ""


def numbered(count: int, **headers: str) -> dict[str, str]:
    """The columns that a vendor repeats: numbered(2, option="Option {}") names "option1" and "option2"."""
    return {f"{name}{n}": header.replace("{}", str(n)) for name, header in headers.items() for n in range(1, count + 1)}


def stock_fields(cell: str) -> dict[str, str]:
    """For a column that holds either a count or a word, such as "InStock"."""
    is_a_count = re.search(r"\d", cell) and not re.search(r"[^\W\d]", cell)
    return {"quantity": cell} if is_a_count else {"quantity": "", "availability": cell}


def each_combination(entry: Entry, choices: Mapping[str, list[str]]) -> Iterator[Entry]:
    """For a row that lists its options' values. Its one count does not say which of them are left, unless none is."""
    choices = {name: values for name, values in choices.items() if values}
    count = prod(map(len, choices.values()))
    if count > MOST_COMBINATIONS:
        raise entry.row.refuse(f"its options make more than {MOST_COMBINATIONS:,} combinations.")
    is_shared = count > 1 and (cells.count(entry.row, "quantity") or 0) > 0
    row = changed(entry.row, quantity="", availability="") if is_shared else entry.row
    for number, values in enumerate(product(*choices.values())):
        options = entry.options | dict(zip(choices, values, strict=True))
        yield replace(entry, row=row, options=options, describes=entry.describes and number == 0)


def listed(cell: str, separator: str = ",") -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, cell.split(separator)))))
