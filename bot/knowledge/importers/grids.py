"""An HTML table as rows of cells."""

import re

from bot.knowledge.importers.markup import Element, is_bold, text_of

PRICE = re.compile(r"[$€£₹] ?[\d.,]{1,12}|[\d.,]{1,12} ?€")


def rows_of(table: Element) -> list[list[Element]]:
    rows = [row.xpath("td|th") for row in table.xpath("tr|*/tr")]
    return [row for row in rows if any(map(text_of, row))]


def is_for_layout(table: Element, rows: list[list[Element]]) -> bool:
    is_one_column = all(sum(bool(text_of(cell)) for cell in row) == 1 for row in rows)
    return is_one_column or table.find(".//table") is not None


def is_a_title(row: list[Element]) -> bool:
    return len(row) == 1 and _span(row[0], "colspan") > 1


def height_of_header(rows: list[list[Element]]) -> int:
    """Two plain columns are more often names with their values, and a plain price names no column."""
    if len(rows) < 2:
        return 0
    is_divided = any(_span(cell, "colspan") > 1 for cell in rows[0]) and len(rows) > 2
    if is_divided and len(rows[1]) > 1 and not any(re.search(r"\d", text_of(cell)) for cell in rows[1]):
        return 2
    is_set_apart = all(map(_stands_out, rows[0])) and not all(map(_stands_out, rows[1]))
    is_wide = len(rows[0]) > 2 and not any(PRICE.fullmatch(text_of(cell)) for cell in rows[0])
    return int(is_set_apart or is_wide or all(cell.tag == "th" for cell in rows[0]))


def heads_the_next_rows(cells: list[Element], texts: list[str]) -> bool:
    """Of two plain columns, a name with no value is only that."""
    is_alone = len(texts) > 1 and set(texts[1:]) <= {"", texts[0]}
    return is_alone and (len(texts) > 2 or is_a_title(cells) or _stands_out(cells[0]))


def _stands_out(cell: Element) -> bool:
    return cell.tag == "th" or is_bold(cell) or bool(cell.xpath("ancestor::thead"))


def texts_of(rows: list[list[Element]]) -> list[list[str]]:
    """A cell that spans rows or columns is repeated in each."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[number]:
                column += 1
            for spanned in grid[number : number + _span(cell, "rowspan")]:
                spanned.update(dict.fromkeys(range(column, column + _span(cell, "colspan")), text_of(cell)))
    return [[cells.get(column, "") for column in range(max(cells) + 1)] for cells in grid]


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return int(value) if re.fullmatch(r"[1-9][0-9]?", value) else 1
