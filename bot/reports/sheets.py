"""Spreadsheets for people to open."""

import csv
import io
from collections.abc import Iterable, Sequence


def as_csv(rows: Iterable[Sequence[object]], *, is_continued: bool = False) -> bytes:
    """With the byte-order mark without which Excel misreads UTF-8."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows([_as_text(cell) for cell in row] for row in rows)
    return sheet.getvalue().encode("utf-8" if is_continued else "utf-8-sig")


def _as_text(cell: object) -> object:
    """A spreadsheet would run a shopper's "=HYPERLINK(...)" as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
