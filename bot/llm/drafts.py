"""A model's reply, taken apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.knowledge.sources import Source

UNKNOWN = "UNKNOWN"
CITATION = re.compile(r"\s*\[(\d{1,3}(?:\s*,\s*\d{1,3})*)\]")
ADMITS_NOT_KNOWING = re.compile(rf"^\W*(?:{UNKNOWN}\b|(?i:(?:sorry\W+)?i (?:do not|don.t) know\b))")


@dataclass(frozen=True)
class Token:
    text: str
    logprob: float


@dataclass(frozen=True)
class Draft:
    text: str
    """What the shopper would read, without citation marks."""
    cited: tuple[Source, ...]
    knows: bool = True
    cites_missing: bool = False
    """It cites a source that it was never given."""
    tokens: tuple[Token, ...] | None = None
    samples: tuple[str, ...] = ()


def without_citations(reply: str) -> str:
    return CITATION.sub("", reply).strip()


def parse(reply: str, sources: Sequence[Source], tokens: tuple[Token, ...] | None, samples: Sequence[str]) -> Draft:
    numbers = dict.fromkeys(int(number) for marks in CITATION.findall(reply) for number in marks.split(","))
    cited = tuple(sources[number - 1] for number in numbers if 1 <= number <= len(sources))
    return Draft(
        text=without_citations(reply),
        cited=cited,
        knows=not ADMITS_NOT_KNOWING.match(reply),
        cites_missing=len(cited) < len(numbers),
        tokens=tokens,
        samples=tuple(map(without_citations, samples)),
    )
