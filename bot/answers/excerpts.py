"""Choose the lines that bear on a question, and those around them, until a number of characters is filled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np

from bot.answers import records
from bot.core.headings import HEADING_JOINT
from bot.knowledge.importers.sections import Section, of
from bot.knowledge.index import Index, Rows
from bot.knowledge.lessons import Lessons
from bot.knowledge.planted import is_planted
from bot.knowledge.questions import core
from bot.knowledge.sources import Source, SourceKind
from bot.runtime.encoders import Floats

MOST_HITS, MOST_CONSIDERED = 24, 400
MOST_OF_PRODUCTS = 5000
FADE = 0.0003
"""A line is worth as much as a hit near it, less so much for each character between them."""
HEADING, PAGE = 300, 10_000
"""What a new heading and a new page count as, in characters between two lines."""
LEGAL_TERMS = 0.1
"""What a line loses for standing in the legal terms, which touch on everything and answer little."""
LIKE_A_LIST = 10
"""In lines of one section."""
CUT_SHORT = "(Other lines of this section are not given here.)"
OVERHEAD = 8
"""A line's number and punctuation, in characters."""


@dataclass(frozen=True)
class _Text:
    """Some of an index's lines, in the order in which they stand."""

    index: Index
    rows: Rows

    @cached_property
    def lines(self) -> list[Source]:
        return [self.index.sources[row] for row in self.rows]

    @cached_property
    def lengths(self) -> Counter[tuple[str, str]]:
        """Of each section, in lines."""
        return Counter(map(_section, self.lines))

    @cached_property
    def _offsets(self) -> Floats:
        gaps = [_gap(before, line) for before, line in zip(self.lines, self.lines[1:], strict=False)]
        return np.cumsum([0, *gaps], dtype=np.float32)

    @cached_property
    def _handicaps(self) -> Floats:
        is_legal = {url: of(url) is Section.LEGAL for url in {line.url for line in self.lines}}
        return np.array([LEGAL_TERMS * (line.kind is SourceKind.PAGE and is_legal[line.url]) for line in self.lines])

    def ranked(self, questions: Sequence[str]) -> list[tuple[float, int]]:
        """The worth of the best lines, each with its place."""
        if not self.lines:
            return []
        vectors = self.index.encoders.embedder().remembered([core(question) for question in questions])
        each = [self.index.scores(self.rows, *asked) for asked in zip(questions, vectors, strict=True)]
        scores = np.max(each, axis=0) - self._handicaps
        hits = np.argsort(-scores, kind="stable")[:MOST_HITS]
        worth = np.max(scores[hits, None] - FADE * np.abs(self._offsets - self._offsets[hits, None]), axis=0)
        return [(float(worth[at]), int(at)) for at in np.argsort(-worth, kind="stable")[:MOST_CONSIDERED]]


class Excerpts:
    """Of what was imported, with the manager's corrections in their places, and of the saved answers."""

    def __init__(self, index: Index, lessons: Lessons) -> None:
        self.index, self.lessons = index, lessons
        self._pages = [_Text(each, each.rows(None)) for each in (index, lessons.index)]
        self._catalogue = _Text(index, index.commonest_of_products(MOST_OF_PRODUCTS))

    @cached_property
    def overview(self) -> list[Source]:
        return records.overview(self.index.listings.values())

    @cached_property
    def length_of_the_pages(self) -> int:
        return sum(len(line.quote) for text in self._pages for line in text.lines)

    @cached_property
    def whole_pages(self) -> list[Source]:
        shown = (self._as_shown(line) for text in self._pages for line in text.lines)
        return list(dict.fromkeys(filter(None, shown)))

    def on(self, questions: Sequence[str], product: str | None, room: int) -> list[Source]:
        """From one product's description or, for None, from the pages."""
        return self._chosen(self._texts(product), questions, room)

    def from_any_product(self, questions: Sequence[str], room: int) -> list[Source]:
        """Many a shop says how it ships, or what all its goods are made of, only in their descriptions."""
        return self._chosen([self._catalogue], questions, room)

    def _chosen(self, texts: Sequence[_Text], questions: Sequence[str], room: int) -> list[Source]:
        """In the order in which they stand. A section that stands on several pages is given once."""
        ranked = [(-worth, number, at) for number, text in enumerate(texts) for worth, at in text.ranked(questions)]
        chosen: dict[tuple[str, str], tuple[int, int, Source]] = {}
        for _, number, at in sorted(ranked):
            line = texts[number].lines[at]
            if len(line.quote) > room or not (shown := self._as_shown(line)) or _said(shown) in chosen:
                continue
            chosen[_said(shown)] = (number, at, shown)
            room -= len(shown.quote) + OVERHEAD
        lines = [line for *_, line in sorted(chosen.values(), key=lambda each: each[:2])]
        return list(_with_gaps_marked(lines, texts[0].lengths))

    def _texts(self, product: str | None) -> list[_Text]:
        return [_Text(text.index, text.index.rows(product)) for text in self._pages] if product else self._pages

    def _as_shown(self, line: Source) -> Source | None:
        shown = self.lessons.overruled.get(line, line)
        return shown if shown and shown.kind is not SourceKind.NOTICE and not is_planted(shown.text) else None


def _with_gaps_marked(lines: Sequence[Source], lengths: Counter[tuple[str, str]]) -> Iterator[Source]:
    """A part of a list must not pass for all of it."""
    for section, own in groupby(lines, _section):
        yield from (given := list(own))
        if lengths[section] >= max(LIKE_A_LIST, len(given) + 1):
            yield replace(given[-1], quote=CUT_SHORT, cells=(), links=())


def _section(line: Source) -> tuple[str, str]:
    return line.title, line.heading


def _said(line: Source) -> tuple[str, str]:
    """An exception that stands under two headings governs both."""
    return line.heading.rpartition(HEADING_JOINT)[2], line.quote


def _gap(before: Source, line: Source) -> int:
    if line.title != before.title or line.kind is SourceKind.ANSWER:
        return PAGE
    if line.heading != before.heading:
        return HEADING
    return 0 if line.cells and before.cells else (len(before.quote) + len(line.quote)) // 2
