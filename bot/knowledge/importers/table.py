"""The one table reader: it finds the header among rows of cells, and names its columns by a layout's map."""

import csv
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice

from babel.numbers import is_currency

from bot.core.text import fold, words
from bot.knowledge.importers.limits import LARGEST_PAGE, MOST_COLUMNS, MOST_ROWS
from bot.knowledge.records import Unreadable

HEADER_WITHIN = 30
DELIMITERS = ",;\t|"
INTERNAL_WORDS = frozenset(
    """cost costs costprice cog cogs landed margin markup profit wholesale trade buy buying supplier suppliers vendor
    internal private secret staff admin note notes purchase commission warehouse bin seo id token key""".split()
)

csv.field_size_limit(LARGEST_PAGE)


def key(header: str) -> str:
    """A header without the case, spacing and punctuation that vary from one saving to the next."""
    return re.sub(r"[\W_]+", "", fold(header))


def bare_key(header: str) -> str:
    """The same without a note in brackets: "Price (EUR)"."""
    return key(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", fold(header)))


def tidy(header: str) -> str:
    """Unlike its key, this tells "Discount %" from "Discount $"."""
    return " ".join(fold(header).split())


def spaced(header: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", header)


def is_internal(header: str) -> bool:
    """Whether a column, or a note in its brackets, says that it is not for shoppers."""
    return bool(INTERNAL_WORDS & set(words(spaced(header))))


@dataclass(frozen=True)
class Layout:
    """The columns of one kind of table."""

    name: str
    columns: dict[str, str]
    """Each field, with the headers that may hold it, separated by "|" and best first."""
    required: tuple[str, ...]
    """The fields whose headers identify this layout."""
    unless: tuple[str, ...] = field(default=(), kw_only=True)
    """Fields whose headers show that a table is of another kind."""
    pinned: dict[str, str] = field(default_factory=dict, kw_only=True)
    """Headers that a manager has mapped, each with its field. "" leaves the column unread."""
    least_pinned: float = field(default=0.0, kw_only=True)
    """The share of a table's columns that must be among them."""
    reads_others: bool = field(default=True, kw_only=True)

    def locate(self, header: Sequence[str]) -> dict[str, int] | None:
        found = self.recognised(header)
        has_the_pinned = set(map(tidy, self.pinned)) <= set(map(tidy, header))
        has_the_pinned &= len(self.pinned) >= self.least_pinned * len(set(filter(None, header)))
        fits = all(name in found for name in self.required) and not any(name in found for name in self.unless)
        return found if has_the_pinned and fits else None

    def recognised(self, header: Sequence[str]) -> dict[str, int]:
        """The place of each field that the header has."""
        pinned = {tidy(cell): name for cell, name in self.pinned.items()}
        free = ["" if tidy(cell) in pinned else cell for cell in header]
        keys = [key(cell) for cell in free]
        bare = ["" if is_internal(cell) else _without_currency(cell) for cell in free]  # Not "Price (cost)".
        found: dict[str, int] = {}
        for name, wanted in self._keys.items():
            places = [spelling.index(alias) for spelling in (keys, bare) for alias in wanted if alias in spelling]
            if places:
                found[name] = places[0]
        return found | {pinned[tidy(cell)]: at for at, cell in enumerate(header) if pinned.get(tidy(cell))}

    @cached_property
    def _keys(self) -> dict[str, list[str]]:
        return {name: [key(alias) for alias in aliases.split("|")] for name, aliases in self.columns.items()}


def _without_currency(header: str) -> str:
    *name, last = header.split() or [""]
    return bare_key(" ".join(name) if name and last.isupper() and is_currency(last) else header)


@dataclass(frozen=True, slots=True)
class Row:
    where: str
    """The file and row, to start an error with."""
    fields: dict[str, str]
    others: dict[str, str] = field(default_factory=dict)
    """The filled cells of the columns that the layout does not name, by header."""

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def refuse(self, cause: str) -> Unreadable:
        return Unreadable(f"{self.where}: {cause}")


@dataclass(frozen=True)
class Table:
    name: str
    layout: Layout
    header: list[str]
    headers: dict[str, str]
    """The header that each field was found under."""
    rows: list[Row]


def read_csv(name: str, text: str, layouts: Sequence[Layout]) -> Table | None:
    # The right delimiter is the one that brings out a known header, which no title row can mislead.
    for delimiter in DELIMITERS:
        if _header(_top(text, delimiter), layouts):
            return table_of(name, _csv_rows(name, text, delimiter), layouts)
    return None


def rows_of_csv(name: str, text: str) -> Iterator[list[str]]:
    """For a table whose header is not known. Its delimiter is the one that gives the most rows alike."""

    def evenness(delimiter: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in _top(text, delimiter) if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return _csv_rows(name, text, max(DELIMITERS, key=evenness))


def _top(text: str, delimiter: str) -> list[list[str]]:
    """The rows that may hold the header. A fault among them is reported when the table is read."""
    top: list[list[str]] = []
    with suppress(csv.Error):
        top.extend(islice(csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True), HEADER_WITHIN))
    return top


def _lines(text: str) -> Iterator[str]:
    """A StringIO would copy the text, at four bytes a character."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def _csv_rows(name: str, text: str, delimiter: str) -> Iterator[list[str]]:
    number = 0
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from _lines(text)
        ended = True

    try:
        for number, row in enumerate(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True), 1):
            # The reader only runs past the last line while it is still inside quotes.
            if ended:
                raise Unreadable(f"{name}, row {number}: a quotation mark is never closed. Is the file cut short?")
            yield row
    except csv.Error as error:
        too_long = f"a cell is over {LARGEST_PAGE >> 20} MB, or a quotation mark is never closed"
        raise Unreadable(f"{name}, row {number + 1}: {too_long if 'limit' in str(error) else error}.") from error


def _header(top: list[list[str]], layouts: Sequence[Layout]) -> tuple[int, Layout, dict[str, int]] | None:
    for index, cells in enumerate(top):
        for layout in layouts:
            if places := layout.locate(cells[:MOST_COLUMNS]):
                return index, layout, places
    return None


def _is_total(cells: list[str]) -> bool:
    label, *rest = filter(None, cells)
    return bool(re.fullmatch("(grand|sub)?totals?|sum", key(label))) and not re.search(r"[^\W\d]", "".join(rest))


def table_of(name: str, source: Iterable[list[str]], layouts: Sequence[Layout]) -> Table | None:
    source = iter(source)
    top = list(islice(source, HEADER_WITHIN))
    if not (found := _header(top, layouts)):
        return None
    index, layout, places = found
    header = [unicodedata.normalize("NFKC", cell).strip() for cell in top[index]]
    if len(header) > MOST_COLUMNS:
        raise Unreadable(f"{name}: more than {MOST_COLUMNS:,} columns.")
    if twice := [header[i] for i in places.values() if header.count(header[i]) > 1]:
        raise Unreadable(f'{name}, row {index + 1}: two columns are called "{twice[0]}". Rename or remove one.')
    others = [i for i, cell in enumerate(header) if cell and i not in places.values() and layout.reads_others]

    rows = []
    for number, raw in enumerate(chain(top[index + 1 :], source), index + 2):
        if number > MOST_ROWS:
            raise Unreadable(f"{name}: more than {MOST_ROWS:,} rows. Split the file.")
        cells = [cell.strip() for cell in raw] + [""] * (len(header) - len(raw))
        if any(cells[len(header) :]):
            raise Unreadable(
                f"{name}, row {number}: more cells than the header has. Put quotes around text that holds a separator."
            )
        if any(cells) and cells != header and not _is_total(cells):
            fields = {field: sys.intern(cells[i]) for field, i in places.items()}
            rows.append(Row(f"{name}, row {number}", fields, {header[i]: cells[i] for i in others if cells[i]}))
    return Table(name, layout, header, {field: header[i] for field, i in places.items()}, rows)
