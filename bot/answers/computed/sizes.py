"""The row of a size table whose range holds the shopper's own measurement."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.answers.computed.findings import Finding
from bot.answers.framing import row_in_words
from bot.core.text import NUMBER, fold, stem, terms
from bot.knowledge import matching
from bot.knowledge.names import name_words
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source
from bot.knowledge.tables import PageTable, tables
from bot.runtime.asking import Mark

UNITS = {
    "cm": (r"cm|centimet\w+", "length", 1.0),
    "mm": (r"mm|millimet\w+", "length", 0.1),
    "in": (r"inch\w*|in\b(?! \w)|\"|\u201d", "length", 2.54),
    "kg": (r"kgs?|kilos?|kilogram\w*", "weight", 1.0),
    "st": (r"stones?\b", "weight", 6.35),
    "lb": (r"lbs?|pounds?", "weight", 0.4536),
}
"""How each is written, what it measures, and how many centimetres or kilograms it is."""
FEET = re.compile(r"(\d) ?(?:'|ft|foot|feet) ?(\d{1,2})?(?:\"| ?in\w*)?")
DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?\b)")
FOR_ITS_COLUMN, FOR_ITS_UNIT, FOR_ITS_SUBJECT, FOR_A_WORD_OF_ITS_NAME = 0.6, 0.4, 0.4, 0.15
"""What a row scores for each thing that it shares with the question."""
CLOSE_BEHIND = 0.08
MOST_SHOWN = 2


@dataclass(frozen=True)
class Measure:
    low: float
    high: float
    unit: str | None


@dataclass(frozen=True)
class Hit:
    row: Source
    score: float
    """How well its table and column suit the question."""
    is_named: bool


def row(question: Query, knowledge: Knowledge) -> Finding | None:
    marked = question.asking.marked(Mark.MEASURE, Mark.OPTION)
    if not (own := next(filter(None, map(_measure, marked)), None)):
        return None
    found = tables(knowledge.index(), knowledge.lessons())
    hits = sorted((hit for table in found for hit in _hits(own, table, question, knowledge)), key=lambda h: -h.score)
    if any(_names(question.text, column) for table in found for column in _columns_like(own, table)):
        hits = [hit for hit in hits if hit.is_named]  # A chest of 38 is no help to someone with that waist.
    if not hits:
        return None
    best = list(dict.fromkeys(hit.row for hit in hits if hit.score >= hits[0].score - CLOSE_BEHIND))[:MOST_SHOWN]
    fit = min(hits[0].score, 1.0)
    return Finding("size", " ".join(map(row_in_words, best)), tuple(best), fit)


def is_out_of_range(source: Source, question: Query) -> bool:
    own = next(filter(None, map(_measure, question.asking.marked(Mark.MEASURE))), None)
    if not (own and own.unit):
        return False
    spans = (_measure(cell, column) for column, cell in source.cells)
    ranges = [span for span in spans if span and span.low < span.high and _is_comparable(span, own)]
    return bool(ranges) and not any(_holds(span, own) for span in ranges)


def _hits(own: Measure, table: PageTable, question: Query, knowledge: Knowledge) -> Iterator[Hit]:
    said = " ".join([question.text, *(product.category for product in question.products[:1])])
    named_words = _stems(table.name) & _stems(said) - {"size"}
    for source in table.rows:
        for column, cell in source.cells:
            if (span := _measure(cell, column)) and _holds(span, own):
                is_named = _names(said, column)
                score = FOR_ITS_COLUMN if is_named else FOR_ITS_UNIT * bool(span.unit and own.unit)
                subject = matching.overlap(knowledge.encoders.embedder(), said, f"{table.name} {source.quote}")
                score += FOR_ITS_SUBJECT * subject + FOR_A_WORD_OF_ITS_NAME * len(named_words)
                yield Hit(source, score, is_named)


def _names(said: str, column: str) -> bool:
    return bool(_stems(said) & _stems(column.partition("(")[0]) - {"size", *UNITS})


def _columns_like(own: Measure, table: PageTable) -> list[str]:
    spans = {column: _measure(cell, column) for column, cell in table.rows[-1].cells}
    return [column for column, span in spans.items() if span and _is_comparable(span, own)]


def _is_comparable(span: Measure, own: Measure) -> bool:
    return not (span.unit and own.unit) or UNITS[span.unit][1] == UNITS[own.unit][1]


def _measure(text: str, column: str = "") -> Measure | None:
    """A figure or a range. What follows in brackets is the same in another unit."""
    text = DECIMAL_COMMA.sub(".", fold(text).partition("(")[0])
    text = FEET.sub(lambda feet: f"{int(feet[1]) * 12 + int(feet[2] or 0)} inches ", text)
    figures = [float(figure.replace(",", "")) for figure in NUMBER.findall(text)]
    where = f"{text} ; {fold(column)}"
    unit = next((name for name, (written, *_) in UNITS.items() if re.search(rf"(?<![a-z])(?:{written})", where)), None)
    return Measure(min(figures), max(figures), unit) if 0 < len(figures) <= 2 else None


def _holds(span: Measure, own: Measure) -> bool:
    value = own.low
    if span.unit and own.unit and span.unit != own.unit:
        value = round(value * UNITS[own.unit][2] / UNITS[span.unit][2])
    return _is_comparable(span, own) and span.low <= value <= span.high


def _stems(text: str) -> set[str]:
    return set(terms(text)) | set(map(stem, name_words(text))) | ({"us"} & set(fold(text).split()))
