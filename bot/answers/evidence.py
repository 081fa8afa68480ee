"""What a drafter may rest a reply on, as numbered lines under their headings."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

from bot.knowledge.sources import Source, SourceKind

WORTH_A_REFERENCE = 60
"""In characters."""


@dataclass(frozen=True)
class Evidence:
    own: tuple[Source, ...] = ()
    """What was gathered for this message."""
    standing: tuple[Source, ...] = ()
    """The same for every message, so that a provider can cache it. It is numbered first."""

    @property
    def lines(self) -> tuple[Source, ...]:
        return self.standing + self.own

    def plus(self, more: Iterable[Source]) -> Self:
        known = set(self.lines)
        return type(self)((*self.own, *(line for line in dict.fromkeys(more) if line not in known)), self.standing)

    def numbered(self, numbers: Iterable[int]) -> tuple[Source, ...]:
        """Those of these numbers that name a line."""
        lines = self.lines
        return tuple(lines[number - 1] for number in dict.fromkeys(numbers) if 0 < number <= len(lines))

    def standing_sections(self) -> list[dict[str, Any]]:
        return _sections(enumerate(self.standing, 1))

    def own_sections(self, without: Iterable[Source] = ()) -> list[dict[str, Any]]:
        left_out = set(without)
        return _sections((n, line) for n, line in enumerate(self.own, len(self.standing) + 1) if line not in left_out)


def _sections(lines: Iterable[tuple[int, Source]]) -> list[dict[str, Any]]:
    """What several products say alike is written out once."""
    sections, first = [], dict[str, int]()

    def once(number: int, text: str) -> str:
        earlier = first.setdefault(text, number) if len(text) > WORTH_A_REFERENCE else number
        return text if earlier == number else f"The same as line {earlier}."

    for (heading, _), own in groupby(lines, lambda pair: (_heading(pair[1]), pair[1].product)):
        sections.append({"section": heading, "lines": {n: once(n, _text(line)) for n, line in own}})
    return sections


def _heading(line: Source) -> str:
    if line.kind in (SourceKind.PRODUCT, SourceKind.FIELD) or not line.heading:
        return line.title
    return line.heading if line.heading.startswith(line.title) else f"{line.title}: {line.heading}"


def _text(line: Source) -> str:
    return line.text if line.kind is SourceKind.PRODUCT else line.quote
