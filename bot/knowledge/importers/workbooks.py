"""Excel's .xlsx files, as rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from bot.knowledge.importers import capped
from bot.knowledge.importers.limits import LARGEST_UNZIPPED, MOST_ROWS
from bot.knowledge.records import Unreadable

Sheets = dict[str, list[list[str]]]

DAMAGE = (zipfile.BadZipFile, KeyError, OSError, SyntaxError, TypeError, ValueError)
CURRENCY_FORMAT = re.compile(r'\[\$([^-\]]+)|"\s?([A-Z]{3}|zł|Kč|kr\.?)\s?"|([€£₹])')


def parts_of(name: str, data: bytes) -> list[str]:
    """The files inside a workbook or a Word document."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except DAMAGE as error:
        raise Unreadable(f"{name}: this is not an .xlsx or .docx file, or it is damaged ({error}).") from error
    if sum(part.file_size for part in parts) > LARGEST_UNZIPPED:
        raise Unreadable(f"{name}: it unpacks to more than {LARGEST_UNZIPPED >> 20} MB.")
    return [part.filename for part in parts]


def sheets_of(name: str, data: bytes) -> Sheets:
    """The rows of each visible sheet, under a name that starts an error well."""
    parts_of(name, data)
    sheets: Sheets = capped.read("workbooks.unpack", name, data)
    return sheets


def unpack(name: str, data: bytes) -> Sheets:
    import openpyxl

    try:
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except DAMAGE as error:
        raise _damaged(name, error) from error
    visible = (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible")
    sheets = {f'{name}, sheet "{each.title}"': list(islice(_rows(name, each), MOST_ROWS + 1)) for each in visible}
    # A workbook stores a text once, however many cells hold it.
    if sum(len(cell) for rows in sheets.values() for row in rows for cell in row) > LARGEST_UNZIPPED:
        raise Unreadable(f"{name}: it unpacks to more than {LARGEST_UNZIPPED >> 20} MB.")
    return sheets


def _rows(name: str, sheet: Any) -> Iterator[list[str]]:
    try:
        sheet.reset_dimensions()  # Some programs store a wrong size.
        for row in sheet.iter_rows():
            yield [_as_shown(cell.value, cell.number_format or "") for cell in row]
    except DAMAGE as error:
        raise _damaged(name, error) from error


def _as_shown(value: object, number_format: str) -> str:
    """A cell's currency and its percent sign are in its format, not in its value."""
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    if number_format.endswith("%"):
        return f"{_digits(value * 100)}%"
    sign = CURRENCY_FORMAT.search(number_format)
    return f"{_digits(value)} {''.join(sign.groups(''))}" if sign else _digits(value)


def _digits(number: float) -> str:
    if isinstance(number, int):
        return str(number)
    # Four decimals can never be taken for a thousands separator.
    text = f"{number:.4f}".rstrip("0").rstrip(".")
    return text + "0" if re.search(r"\.\d{3}$", text) else text


def _damaged(name: str, error: Exception) -> Unreadable:
    return Unreadable(f"{name}: this is not an .xlsx workbook, or it is damaged ({error}).")
