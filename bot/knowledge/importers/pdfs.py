"""A PDF as HTML: its paragraphs with their headings, and its tables row by row."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from statistics import median
from typing import Any

import pdfplumber
from pdfminer.layout import LAParams, LTChar, LTTextBox, LTTextLine
from pdfplumber.page import Page
from pdfplumber.utils.clustering import cluster_objects
from pdfplumber.utils.geometry import objects_to_bbox

from bot.knowledge.importers.limits import MOST_PDF_PAGES
from bot.knowledge.records import NothingToRead, Unreadable

Cell = dict[str, Any]
Box = tuple[float, float, float, float]

MOST_WORDS_IN_A_CELL = 5
WIDEST_GAP = 2.5
"""Between two rows of one table, in heights of its text."""
FIGURE = re.compile(r"(?:[^\w\s]|[A-Z]{3} )?\d")
PAGE_NUMBER = re.compile(r"(page )?\d+( ?(of|/) ?\d+)?", re.I)
MARGIN = 0.1
"""The share of a page's height, at its top and its foot, in which a lone number is the page's."""


@dataclass(frozen=True)
class Paragraph:
    top: float
    size: int
    text: str


@dataclass(frozen=True)
class Grid:
    box: Box
    rows: list[list[str]]


def as_html(name: str, data: bytes) -> str:
    blocks = _blocks(name, data)
    if not blocks:
        raise NothingToRead(f"{name}: the PDF holds no text. If it is a scan, run it through OCR first.")
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    usual = median([each.size for each in paragraphs for _ in each.text.split()] or [0])
    levels = sorted({each.size for each in paragraphs if each.size > usual * 1.1}, reverse=True)
    return "".join(_table(each) if isinstance(each, Grid) else _paragraph(each, levels) for each in blocks)


def _blocks(name: str, data: bytes) -> list[Paragraph | Grid]:
    blocks: list[Paragraph | Grid] = []
    try:
        with pdfplumber.open(io.BytesIO(data), laparams=vars(LAParams())) as pdf:
            if len(pdf.pages) > MOST_PDF_PAGES:
                raise Unreadable(f"{name}: the PDF has more than {MOST_PDF_PAGES} pages. Split it.")
            for page in pdf.pages:
                _extend(blocks, _on(page))
                page.close()
    except Unreadable:
        raise
    except Exception as error:  # pdfminer raises all sorts on a damaged file.
        raise Unreadable(f"{name}: the PDF is damaged or locked with a password ({type(error).__name__}).") from error
    return blocks


def _extend(blocks: list[Paragraph | Grid], page: list[Paragraph | Grid]) -> None:
    """Rows that go on after a page's end, or after a line between them, keep their table's header."""
    for block in page:
        above = next((each for each in blocks[:-4:-1] if isinstance(each, Grid)), None)
        if isinstance(block, Grid) and above and _goes_on(above, block):
            block = replace(block, rows=[above.rows[0], *block.rows])
        blocks.append(block)


def _goes_on(above: Grid, grid: Grid) -> bool:
    is_as_wide = len(above.rows[0]) == len(grid.rows[0]) and abs(above.box[0] - grid.box[0]) < 5
    return is_as_wide and _has_figures(grid.rows[0]) and not _has_figures(above.rows[0])


def _has_figures(row: list[str]) -> bool:
    return any(FIGURE.match(cell) for cell in row[1:])


def _on(page: Page) -> list[Paragraph | Grid]:
    grids = list(_ruled(page))
    grids += _unruled(page, grids)
    blocks: list[Paragraph | Grid] = list(_paragraphs(page, grids))
    for grid in sorted(grids, key=lambda each: each.box[1]):
        below = (at for at, each in enumerate(blocks) if isinstance(each, Paragraph) and each.top > grid.box[1])
        blocks.insert(next(below, len(blocks)), grid)
    return blocks


def _ruled(page: Page) -> Iterator[Grid]:
    for table in page.find_tables():
        rows: list[list[str]] = []
        for cells in table.extract():
            # A cell that the one above it spans is None. So is one that its neighbour spans, which must stay empty.
            spanned = rows[-1] if rows and cells[0] is None else [""] * len(cells)
            rows.append(
                [above if cell is None else " ".join(cell.split()) for cell, above in zip(cells, spanned, strict=True)]
            )
        if all(any(row) for row in rows) and len(rows[0]) > 1:
            yield Grid(table.bbox, rows)


def _unruled(page: Page, ruled: Sequence[Grid]) -> list[Grid]:
    """Lines whose pieces stand one above another."""
    pieces = page.extract_words(keep_blank_chars=True, x_tolerance=2)
    pieces = [each for each in pieces if each["text"].strip() and not _is_in(ruled, each["x0"], each["top"])]
    runs: list[list[list[Cell]]] = []
    for line in cluster_objects(pieces, "top", 3):
        row = sorted(line, key=lambda cell: cell["x0"])
        run = runs[-1] if runs and row[0]["top"] - runs[-1][-1][0]["bottom"] < WIDEST_GAP * row[0]["height"] else []
        if len(run) == 1 and len(row) == len(run[0]) + 1 > 2 and row[0]["x1"] < run[0][0]["x0"]:
            run[0].insert(0, row[0] | {"text": "", "top": run[0][0]["top"]})  # The header's first cell is empty.
        if run and _stands_under(run[0], row):
            runs[-1].append(row)
        else:
            runs.append([row])
    grids = (
        Grid(objects_to_bbox([cell for row in run for cell in row]), [_in_columns(run[0], row) for row in run])
        for run in runs
        if len(run[0]) > 1
    )
    return [grid for grid in grids if _is_a_table(grid)]


def _is_a_table(grid: Grid) -> bool:
    """Columns of prose stand side by side too, but their lines are longer and seldom start with a figure."""
    is_terse = median(len(cell.split()) for row in grid.rows for cell in row) <= MOST_WORDS_IN_A_CELL
    return is_terse and sum(map(_has_figures, grid.rows)) >= len(grid.rows) / 2


def _stands_under(header: list[Cell], row: list[Cell]) -> bool:
    columns = [_column(header, cell) for cell in row]
    is_a_list = not re.search(r"[^\W\d]", header[0]["text"]) and len(header[0]["text"].strip()) < 4  # "1." or a bullet.
    return len(row) > 1 and not is_a_list and None not in columns and len(set(columns)) == len(row)


def _column(header: list[Cell], cell: Cell) -> int | None:
    under = [at for at, above in enumerate(header) if above["x0"] < cell["x1"] and cell["x0"] < above["x1"]]
    nearest = min(range(len(header)), key=lambda at: abs(header[at]["x0"] - cell["x0"]))
    return None if len(under) > 1 else next(iter(under), nearest)


def _in_columns(header: list[Cell], row: list[Cell]) -> list[str]:
    texts = {_column(header, cell): cell["text"].strip() for cell in row}
    return [texts.get(at, "") for at in range(len(header))]


def _paragraphs(page: Page, grids: Sequence[Grid]) -> Iterator[Paragraph]:
    for box in page.layout:
        lines = [line for line in box if isinstance(line, LTTextLine)] if isinstance(box, LTTextBox) else []
        lines = [line for line in lines if not _is_in(grids, line.x0, page.height - (line.y0 + line.y1) / 2)]
        text = "".join(line.get_text() for line in lines).replace("\x00", "").strip()
        if not text:
            continue
        top = page.height - lines[0].y1
        if not (PAGE_NUMBER.fullmatch(text) and not MARGIN < top / page.height < 1 - MARGIN):
            size = median(char.size for line in lines for char in line if isinstance(char, LTChar))
            yield Paragraph(top, round(size), text)


def _is_in(grids: Sequence[Grid], x: float, y: float) -> bool:
    return any(left - 2 <= x <= right and top - 2 <= y <= foot for left, top, right, foot in (g.box for g in grids))


def _paragraph(paragraph: Paragraph, levels: list[int]) -> str:
    is_a_heading = paragraph.size in levels and len(paragraph.text) < 120
    tag = f"h{min(levels.index(paragraph.size) + 1, 6)}" if is_a_heading else "p"
    broken_at_bullets = re.sub(r"\n(?=[\u2022*-] )", "<br>", escape(paragraph.text))
    return f"<{tag}>{broken_at_bullets}</{tag}>"


def _table(grid: Grid) -> str:
    """Rows with no header are given as they stand, so that the first cannot be taken for one."""
    first, *rest = ([escape(cell) for cell in row] for row in grid.rows)
    if _has_figures(first) or not rest:
        return "".join(f"<p>{row[0]}: {', '.join(filter(None, row[1:]))}</p>" for row in (first, *rest))
    tag = "th" if any(map(_has_figures, rest)) else "td"
    rows = [f"<{tag}>{f'</{tag}><{tag}>'.join(first)}</{tag}>", *(f"<td>{'</td><td>'.join(row)}</td>" for row in rest)]
    return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"
