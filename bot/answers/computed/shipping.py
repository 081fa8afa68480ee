"""The rows of the shop's delivery table that are for the shopper's place or service, or else the whole short table."""

import re
from collections import Counter

from bot.answers.computed.everyday import exception, subject_of
from bot.answers.computed.findings import LONGEST_REPLY, Finding
from bot.answers.framing import frame, rows_in_words
from bot.core.text import NEGATION, fold, terms
from bot.knowledge import places
from bot.knowledge.places import Place
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source
from bot.knowledge.tables import PageTable, tables
from bot.locales import catalogue
from bot.locales.grammar import joined
from bot.runtime.asking import Asks, Mark

SUBJECT = "shipping rates and delivery times"
ON_THE_SUBJECT = 0.4
"""The least cosine between a table's heading and columns, and `SUBJECT`."""
BESIDE_A_ZONE = 0.7
SUM = re.compile(r"[$€£]|\bfree\b", re.I)
DURATION = re.compile(r"\b(days?|weeks?|hours?)\b", re.I)
FIGURES = {Asks.SHIPPING_COST: SUM, Asks.SHIPPING_TIME: DURATION}


def rates(question: Query, knowledge: Knowledge) -> Finding | None:
    rows = delivery_rows(knowledge)
    fit, where = 1.0, " ".join(question.asking.marked(Mark.PLACE))
    if where:
        rows, fit = rows_for(where, rows, knowledge)
    elif question.asking.asks is Asks.SHIPS_TO and not any(map(_areas, rows)):
        return None
    if wanted := FIGURES.get(question.asking.asks):
        rows = [row for row in rows if wanted.search(row.quote)]
    rows = _for_the_service(question, rows)
    if not rows:
        return None
    shown = _fitting(rows)
    text = rows_in_words(shown) + (f"\n{catalogue.MORE_ROWS}" if len(shown) < len(rows) else "")
    if own := exception(subject_of(question, knowledge)[0], question, knowledge):
        return Finding("rates", joined(frame(own, question.text), text), (own, *shown), fit)
    return Finding("rates", text, tuple(shown), fit)


def rows_for(where: str, rows: list[Source], knowledge: Knowledge) -> tuple[list[Source], float]:
    """The rows for a place, and the chance that it is that place: London is more likely in England than in Ontario."""
    if literal := [row for row in rows if _spells_out(row, where) and not _areas(row)]:
        return literal, 1.0  # "Scottish Highlands"
    people: Counter[tuple[Source, ...]] = Counter()
    for place in places.locate(where):
        people[_nearest(place, rows, knowledge)] += place.population + 1
    if not people:
        return [], 0.0
    ((found, count),) = people.most_common(1)
    # Nothing here knows which towns are in a zone such as the "Scottish Highlands".
    beside = [row for row in rows if found and row.heading == found[0].heading]
    is_certain = all(map(_areas, beside)) or _spells_out(found[0], where)
    chance = count / people.total()
    return list(found), chance if is_certain else chance * BESIDE_A_ZONE


def is_for_elsewhere(row: Source, question: Query, knowledge: Knowledge) -> bool:
    if not (question.places and _areas(row)):
        return False
    rows = delivery_rows(knowledge)
    own, _ = rows_for(" ".join(question.asking.marked(Mark.PLACE)), rows, knowledge)
    return row.key in {each.key for each in rows} - {each.key for each in own}


def delivery_rows(knowledge: Knowledge) -> list[Source]:
    return [row for table in _delivery_tables(knowledge) for row in table.rows]


def _nearest(place: Place, rows: list[Source], knowledge: Knowledge) -> tuple[Source, ...]:
    """The rows for the narrowest area around the place. A country also gets the rows for its parts."""
    steps = {row: step for row in rows if (step := places.closeness(_subject(row), place)) is not None}
    least = min(steps.values(), default=None)
    nearest = tuple(row for row in steps if steps[row] == least)
    if parts := tuple(row for row in rows if row not in steps and places.names_part_of(_subject(row), place)):
        return (*nearest, *parts) if least == 0 else parts
    if least and _is_singled_out(place, least, knowledge):
        return ()
    return nearest


def _is_singled_out(place: Place, step: int, knowledge: Knowledge) -> bool:
    """ "Rest of world" is not for a country that the pages name elsewhere, nor a country's row for a part left out."""
    narrower = {area for area in place.areas[:step] if not places.is_wide(area)} - {places.LOWER_48}
    naming = (line.quote for line in knowledge.index().passages(None) if narrower & places.areas_in(line.quote))
    takes_in_the_rest = place.areas[step] in (places.WORLD, *places.CONTINENTS.values())
    return any(takes_in_the_rest or NEGATION.search(fold(line)) for line in naming)


def _spells_out(row: Source, where: str) -> bool:
    said = set(terms(where))
    return bool(said) and said <= set(terms(_subject(row)))


def _delivery_tables(knowledge: Knowledge) -> list[PageTable]:
    embed = knowledge.encoders.embedder().remembered
    found = []
    for table in tables(knowledge.index(), knowledge.lessons()):
        first = table.rows[0]
        about = " ".join([table.heading, *(name for name, _ in first.cells)])
        has_figures = any(SUM.search(row.quote) or DURATION.search(row.quote) for row in table.rows)
        subject, heading = embed([SUBJECT, about])
        if has_figures and subject @ heading >= ON_THE_SUBJECT:
            found.append(table)
    return found


def _for_the_service(question: Query, rows: list[Source]) -> list[Source]:
    """Where the shopper names a word that only some rows have, such as "overnight"."""
    marked = set(terms(" ".join(question.asking.marked(Mark.PLACE))))
    said = set(terms(question.text)) - set(terms(f"{SUBJECT} days order")) - marked
    values = {row: set(terms(" ".join(value for _, value in row.cells))) for row in rows}
    telling = {row: {term for term in said & values[row] if term.isalpha()} for row in rows}
    most = max(map(len, telling.values()), default=0)
    return [row for row in rows if len(telling[row]) == most]


def _fitting(rows: list[Source]) -> list[Source]:
    while len(rows) > 1 and len(rows_in_words(rows)) > LONGEST_REPLY - len(catalogue.MORE_ROWS):
        rows = rows[:-1]
    return rows


def _subject(row: Source) -> str:
    """Its words that say whom it is for. Beside "Canada", "International" is the name of a service."""
    cells = [cell for _, cell in row.cells[:2] if not (SUM.search(cell) or DURATION.search(cell))]
    naming = [cell for cell in cells if places.areas_in(cell) - {places.WORLD}]
    return ", ".join(naming or cells)


def _areas(row: Source) -> frozenset[str]:
    return places.areas_in(_subject(row))
