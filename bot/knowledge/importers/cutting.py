"""Cut HTML into quotable lines. Each keeps its headings and its links, and a list's item keeps its lead-in."""

import re
from collections.abc import Callable
from itertools import zip_longest

from bot.core.headings import HEADING_JOINT
from bot.core.text import EMAIL, NEGATION, fold, is_link
from bot.knowledge.importers import grids, links
from bot.knowledge.importers.links import unmarked
from bot.knowledge.importers.markup import (
    BLOCKS,
    HEADINGS,
    NOT_TEXT,
    Element,
    drop,
    is_bold,
    joined,
    pieces,
    text_of,
)
from bot.knowledge.importers.statements import LONGEST_LINE, QUALIFIER, statements
from bot.knowledge.records import Cells, TextLine

SHORT_ITEM, LONGEST_LEAD_IN = 60, 100
LABEL = 8
"""The level of a heading that is only a bold or short line."""
BULLET = re.compile(r"^[\u2022\u00b7\u25aa\u25cf*\u2013-]\s+|^\u2022")
NUMBERED = re.compile(r"\(?(?:\d{1,2}|[a-z])[.)] ")
POINTS_AHEAD = re.compile(r"\b(following|follows|below)\b", re.I)
UNNAMED = re.compile(r"\b(these|those|some|certain|several|few|things|types|kinds|cover(s|ed)?)\b", re.I)
A_RULE = re.compile(r"\b(cover|exclu|return|refund|exchang|eligib|accept|ship|warrant|guarantee|void)", re.I)
PHONE = re.compile(r"(?<![\d$.,])(?!(?:19|20)\d\d\D{1,3}\d\d)\d(?:[ ().-]{0,2}\d){6,14}")
SUM = re.compile(r"[$€£₹] ?\d|\d ?[%€]")
MEASURE = re.compile(r"\b(weight|length|width|height|depth|dimensions|diameter|capacity|volume)\b", re.I)


def lines_of(root: Element, base: str = "", cut: Callable[[str], list[str]] = statements) -> list[TextLine]:
    """Links are resolved against the address `base`, and `cut` divides a paragraph."""
    links.spell_out_contacts(root)
    marks, cutter = links.Marks(root, base), _Cutter(cut)
    cutter.walk(root)
    lines = (
        TextLine(
            unmarked(line.heading),
            unmarked(line.text),
            _plain(line.cells),
            marks.links_in(line.text) or marks.links_in(line.heading.rpartition(HEADING_JOINT)[2]),
        )
        for line in cutter.finish()
    )
    return list(dict.fromkeys(lines))


def is_unmeasured(name: str, value: str) -> bool:
    """Stores write a weight or a size of 0 for none."""
    return bool(MEASURE.search(name)) and len(value) <= 25 and set(re.findall(r"\d", value)) == {"0"}


def gives_a_contact(text: str) -> bool:
    return bool(PHONE.search(text) or EMAIL.search(text))


def _plain(cells: Cells) -> Cells:
    return tuple((unmarked(name), unmarked(value)) for name, value in cells)


def _is_label(text: str) -> bool:
    return len(text) < 70 and not re.search(r"[.!,;]$|\d|: ", text)


def _is_fragment(text: str) -> bool:
    return len(text) <= SHORT_ITEM and not text.endswith((".", "!", "?", ":")) and ": " not in text


def _is_a_section(item: Element) -> bool:
    """Themes make a list of questions with their answers."""
    title = next(item.iter(*HEADINGS), None)
    return item.find(".//table") is not None or (title is not None and text_of(title) != text_of(item))


def _names_a_new_topic(items: list[str]) -> bool:
    """Where lines have no bullets, the next section's title looks like the last item."""
    return len(items) > 1 and items[-1].istitle() and [each for each in items if A_RULE.search(each)] == items[-1:]


def _leads_in(sentence: str, items: list[str]) -> bool:
    """Whether the sentence before a list says what the list is of."""
    if sentence.endswith(":") or POINTS_AHEAD.search(sentence):
        return True
    is_a_rule = bool(A_RULE.search(sentence))
    if sentence.endswith((".", "!")):
        is_left_open = NEGATION.search(fold(sentence)) and UNNAMED.search(sentence)
        return is_a_rule and bool(is_left_open) and all(map(_is_fragment, items))
    return is_a_rule or (len(sentence) <= LONGEST_LEAD_IN and ": " not in sentence)


class _Cutter:
    def __init__(self, cut: Callable[[str], list[str]]) -> None:
        self._cut = cut
        self._lines: list[TextLine] = []
        self._headings: dict[int, str] = {}
        self._bare: int | None = None
        """The level of the last heading, while nothing stands under it."""
        self._last = ""
        """The latest sentence, held back in case a list or table follows that it leads into."""
        self._items: list[str] = []
        """Of the list that is being read. Editors often make each a paragraph or a list of its own."""
        self._is_unbulleted = False

    def finish(self) -> list[TextLine]:
        self._head(1, "")
        return self._lines

    def walk(self, element: Element) -> None:
        if element.tag in NOT_TEXT:
            return
        if element.tag in HEADINGS:
            self._heading_element(element)
        elif element.tag == "li" and not _is_a_section(element):
            self._item(element)
        elif element.tag == "table":
            self._table(element)
        elif element.tag in ("details", "dl", "li"):  # Its questions head nothing that comes after it.
            self._settle()
            outer = dict(self._headings)
            self._flow(element)
            self._settle()
            self._headings, self._bare = outer, None
        else:
            self._flow(element)

    def _heading_element(self, element: Element) -> None:
        """Shops also use a heading to make a fact large."""
        text = text_of(element)
        is_a_sentence = text.endswith((".", "!")) and len(text.split()) > 7 and element.tag not in ("summary", "dt")
        is_an_address = gives_a_contact(unmarked(text)) or is_link(unmarked(text))
        if is_a_sentence or (is_an_address and not text.endswith("?")):
            self._flow(element)
            return
        self._head(HEADINGS[str(element.tag)], text)
        if SUM.search(unmarked(text)) and not text.endswith("?"):
            self._state_the_heading()

    def _flow(self, element: Element) -> None:
        run = [(element.text or "").replace("\n", " ")]
        bold = ""
        for child in element:
            if any(inner.tag in BLOCKS for inner in child.iter()):
                self._paragraph(joined(run), bold)
                run, bold = [], ""
                self.walk(child)
            else:
                if not "".join(run).strip() and is_bold(child):
                    bold = text_of(child)
                run.extend(pieces(child))
            run.append((child.tail or "").replace("\n", " "))
        self._paragraph(joined(run), bold)

    def _paragraph(self, text: str, bold: str) -> None:
        parts = [" ".join(part.split()) for part in text.split("\n") if part.strip()]
        if bold and parts and parts[0] == bold and _is_label(bold.rstrip(":")) and not gives_a_contact(unmarked(bold)):
            self._head(LABEL, parts.pop(0).rstrip(":"))
        elif bold and parts and len(bold.split()) <= 5 and bold.endswith((".", "?")) and parts[0] != bold:
            # "**Wool.** Hand wash. Dry flat." is one instruction, whose first words say what it is about.
            self._settle()
            self._block(" ".join(parts), bold.rstrip("."))
            return
        for part in parts:
            self._part(part)
        if len(parts) > 1 and self._is_unbulleted:  # Such a list ends with its paragraph.
            self._settle()

    def _part(self, text: str) -> None:
        is_announced = self._last.endswith(":") and (self._is_unbulleted or not self._items)
        if BULLET.match(text):
            self._items.append(BULLET.sub("", text).strip())
        elif self._last.endswith(":") and (number := NUMBERED.match(text)) and not text.endswith(":"):
            self._items.append(text[number.end() :])
        elif is_announced and _is_fragment(text):
            self._items.append(text)
            self._is_unbulleted = True
        else:
            self._prose(text)

    def _prose(self, text: str) -> None:
        if self._is_unbulleted and _names_a_new_topic(self._items):
            self._head(LABEL, self._items.pop())
        self._settle()
        *others, last = self._cut(text) or [""]
        follows_a_rule = self._lines and self._lines[-1].heading == self._heading()
        if others and follows_a_rule and QUALIFIER.match(others[0]):
            others[0] = f"{self._lines.pop().text} {others[0]}"
        elif not others and follows_a_rule and QUALIFIER.match(last) and not last.endswith(":"):
            last = f"{self._lines.pop().text} {last}"
        for statement in others:
            self._add(statement)
        self._last = last

    def _item(self, item: Element) -> None:
        nested = [text_of(inner) for inner in item.iterfind(".//li")]
        drop(item.findall(".//li"))
        own = text_of(item)
        found = [f"{own.rstrip(':')}: {inner}".lstrip(": ") for inner in nested] or [own]
        self._items += [BULLET.sub("", each) for each in found if each]

    def _settle(self) -> None:
        """Add the sentence and the list that are being held."""
        last, items, is_unbulleted = self._last, self._items, self._is_unbulleted
        self._last, self._items, self._is_unbulleted = "", [], False
        items = [item for item in items if not is_unmeasured(*item.partition(":")[::2])]
        if items and last and _leads_in(last, items):
            self._add_list(last if last.endswith("?") else f"{last.rstrip('.!:')}:", items, is_unbulleted)
            return
        self._add(last)
        for item in items:
            self._block(item, "")

    def _add_list(self, lead_in: str, items: list[str], is_unbulleted: bool) -> None:
        whole = f"{lead_in} {'; '.join(item.rstrip('.,;') for item in items)}."
        is_sentence = is_unbulleted or len(lead_in.split()) > 2
        if is_sentence and len(whole) <= LONGEST_LINE and all(len(item) <= SHORT_ITEM for item in items):
            self._add(whole)
            return
        for item in items:
            # Under "These cannot be returned:", "Swimwear" says nothing unless it is quoted with that.
            self._block(f"{lead_in} {item}" if is_sentence else item, "" if is_sentence else lead_in.rstrip(":"))

    def _table(self, table: Element) -> None:
        rows, title = grids.rows_of(table), ""
        if grids.is_for_layout(table, rows):
            for cell in (cell for row in rows for cell in row):
                self._head(LABEL, text_of(cell)) if cell.tag == "th" else self._flow(cell)
            return
        if self._last.endswith(":") and not self._items:
            title, self._last = self._last.rstrip(":"), ""
        self._settle()
        if (caption := table.find("caption")) is not None:
            title = text_of(caption)
        if grids.is_a_title(rows[0]):
            title = text_of(rows.pop(0)[0])
        grid, height, label = grids.texts_of(rows), grids.height_of_header(rows), title
        header = [" ".join(dict.fromkeys(filter(None, names))) for names in zip_longest(*grid[:height])]
        for cells, row in zip(rows[height:], grid[height:], strict=True):
            if grids.heads_the_next_rows(cells, row) and _is_label(row[0]):
                label = HEADING_JOINT.join(filter(None, [title, row[0]]))
            elif header:
                self._add_row(header, row, label)
            else:
                self._add(": ".join(cell.rstrip(":") for cell in dict.fromkeys(row) if cell), label)

    def _add_row(self, header: list[str], row: list[str], label: str) -> None:
        pairs = zip(header + [""] * len(row), row, strict=False)
        cells = tuple((name.rstrip(":"), value) for name, value in pairs if value)
        if text := "; ".join(f"{name}: {value}".lstrip(": ") for name, value in cells):
            self._lines.append(TextLine(self._heading(label), text, cells if len(cells) > 1 else ()))
            self._bare = None

    def _head(self, level: int, text: str) -> None:
        self._settle()
        if self._bare and self._bare >= level and (text or level == 1):
            last = self._headings[self._bare]
            if self._bare > 1 and not last.endswith("?") and (len(last.split()) > 3 or re.search(r"\d", last)):
                self._state_the_heading()
        if text:
            self._headings = {above: kept for above, kept in self._headings.items() if above < level} | {level: text}
            self._bare = level

    def _state_the_heading(self) -> None:
        *above, last = self._headings.values()
        self._lines.append(TextLine(HEADING_JOINT.join(above), last))
        self._bare = None

    def _heading(self, label: str = "") -> str:
        return HEADING_JOINT.join(filter(None, [*self._headings.values(), label]))

    def _block(self, text: str, label: str) -> None:
        """Add text that its writer set apart as one thing: whole if it is short enough to quote."""
        for piece in [text] if len(text) <= LONGEST_LINE * 0.7 else statements(text):
            self._add(piece, label)

    def _add(self, text: str, label: str = "") -> None:
        if re.search(r"\w", text) and not is_unmeasured(*text.partition(":")[::2]):
            self._lines.append(TextLine(self._heading(label), text))
            self._bare = None
