"""The tables on the shop's pages, with the manager's corrections in their places."""

from dataclasses import dataclass

from bot.core.headings import HEADING_JOINT
from bot.knowledge.index import Index
from bot.knowledge.lessons import Lessons
from bot.knowledge.planted import is_planted
from bot.knowledge.sources import Source


@dataclass(frozen=True)
class PageTable:
    rows: tuple[Source, ...]

    @property
    def heading(self) -> str:
        return self.rows[0].heading

    @property
    def name(self) -> str:
        return self.heading.split(HEADING_JOINT)[-1]


def tables(index: Index, lessons: Lessons) -> list[PageTable]:
    found = []
    for rows in index.tables.values():
        corrected = (lessons.overruled.get(index.sources[row], index.sources[row]) for row in rows)
        if kept := tuple(row for row in corrected if row and not is_planted(row.quote)):
            found.append(PageTable(kept))
    return found
