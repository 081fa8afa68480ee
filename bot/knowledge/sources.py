"""The unit that search returns and a reply cites."""

import re
import sys
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.core.headings import with_heading
from bot.knowledge.records import Cells, Link, TextLine
from bot.knowledge.vectors import digest
from bot.locales import chat
from models.knowledge import Passage
from models.lessons import SavedAnswer


class SourceKind(StrEnum):
    PAGE = "page"
    PRODUCT = "product"
    FIELD = "field"
    """A sentence written from catalogue fields: price, stock or brand."""
    ANSWER = "answer"
    """An agent's reply that a manager approved."""
    NOTICE = "notice"


@dataclass(frozen=True, slots=True)
class Source:
    kind: SourceKind
    title: str
    url: str
    quote: str
    heading: str = ""
    product: str | None = None
    relevance: float = 0.0
    """Search's estimate, from 0 to 1, that it answers the question."""
    by_rule: bool = field(default=False, compare=False)
    """A rule matched it to the question: the price that was asked for, or the answer approved for its subject."""
    cells: Cells = field(default=(), compare=False)
    links: tuple[Link, ...] = field(default=(), compare=False)
    shared: float = field(default=0.0, compare=False)
    """Where the question is about several products, the share of them that have this line."""
    on_subject: float = field(default=0.0, compare=False)
    """The message model's chance that it answers the question's subject."""

    @property
    def text(self) -> str:
        return with_heading(self.heading, self.quote)

    @property
    def key(self) -> str:
        """The same for as long as these words stand in this place, however often they are imported."""
        return key_of(self.product or self.title, self.heading, self.quote)


def reworded(source: Source, text: str) -> Source:
    """In a manager's words. A row stays one if they have kept its columns, and a link if they have kept its words."""
    names = [name for name, _ in source.cells]
    values = re.fullmatch("; ".join(f"{re.escape(name)}{': ' * bool(name)}([^;]+)" for name in names), text)
    cells = tuple(zip(names, values.groups(), strict=True)) if values else ()
    return replace(source, quote=text, cells=cells, links=tuple(link for link in source.links if link.text in text))


def key_of(place: str, heading: str, quote: str) -> str:
    return digest("\0".join([place, heading, quote]))


def from_passage(passage: Passage) -> Source:
    kind = SourceKind.PRODUCT if passage.product else SourceKind.PAGE
    title, url = sys.intern(passage.title), sys.intern(passage.url)
    line = line_of(passage)
    return Source(kind, title, url, line.text, line.heading, passage.product, cells=line.cells, links=line.links)


def line_of(passage: Passage) -> TextLine:
    cells = tuple((name, value) for name, value in passage.cells)
    return TextLine(passage.heading, passage.text, cells, tuple(Link(*link) for link in passage.links))


def from_answer(answer: SavedAnswer) -> Source:
    url, question = answer.sources[0]["url"] if answer.sources else "", answer.question.rstrip("?.! ") + "?"
    return Source(SourceKind.ANSWER, chat.TEAM_ANSWER, url, answer.text, question, answer.product)


def as_stored(line: Source) -> dict[str, str]:
    """As one of a saved answer's sources."""
    return {"title": line.title, "url": line.url, "heading": line.heading, "quote": line.quote}


def from_stored(line: dict[str, str]) -> Source:
    return Source(SourceKind.PAGE, line["title"], line["url"], line["quote"], line["heading"])


def extra_line(name: str, value: str) -> str:
    return f"{name}: {value}"


def product_name(title: str, category: str) -> str:
    """The text that stands for a whole product among the embeddings."""
    return f"{title}, {category}" if category else title
