"""Spreadsheets for people to open."""

import csv
import io
from collections.abc import Iterable, Sequence

FORMULA = ("=", "+", "-", "@")


def as_csv(rows: Iterable[Sequence[object]], *, is_continued: bool = False) -> bytes:
    """With the byte-order mark without which Excel misreads UTF-8."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows([_as_text(cell) for cell in row] for row in rows)
    return sheet.getvalue().encode("utf-8" if is_continued else "utf-8-sig")


def as_typed(cell: str) -> str:
    """Without the mark that `as_csv` put before what looks like a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].lstrip().startswith(FORMULA) else cell


def _as_text(cell: object) -> object:
    """A spreadsheet would run a shopper's "=HYPERLINK(...)" as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA) else cell
