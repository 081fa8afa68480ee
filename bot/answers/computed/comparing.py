"""Two products side by side."""

from dataclasses import replace

from bot.answers.computed.findings import LONGEST_REPLY, Finding
from bot.core.text import terms
from bot.knowledge import naming
from bot.knowledge.catalogue import fields
from bot.knowledge.names import Listing
from bot.knowledge.planted import is_planted
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source, SourceKind
from bot.knowledge.subjects import COLUMN
from bot.locales import catalogue
from bot.runtime.asking import USUAL_WORDS, Asks

COMPARED = ("dimensions", "capacity", "material", "weight", "count", "duration", "ingredients", "contents")
STATED, MOST_READ = 0.4, 30
ON_THE_POINT = 0.2
"""A relevance."""


def side_by_side(question: Query, knowledge: Knowledge) -> Finding | None:
    """What each product's page says on the point asked about or, if none is, what differs."""
    pair, fit = naming.pair(question, knowledge.index())
    if len(pair) != 2:
        return None
    point = naming.without_names(question)
    has_a_point = not set(terms(point)) <= set(USUAL_WORDS[Asks.COMPARE]) or question.asking.subject in COMPARED
    ours, theirs = _on_the_point(question, point, pair, knowledge) if has_a_point else _differences(pair, knowledge)
    if not (ours and theirs):
        return None
    text = "\n".join(catalogue.says(own[0].title, [line.quote for line in own]) for own in (ours, theirs))
    return Finding("side_by_side", text, (*ours, *theirs), fit)


def _on_the_point(question: Query, point: str, pair: list[Listing], knowledge: Knowledge) -> list[list[Source]]:
    found = (knowledge.passages(Query(point, point, (each,), named=True, asking=question.asking)) for each in pair)
    best = [[line for line in lines if line.kind is SourceKind.PRODUCT][:1] for lines in found]
    return best if any(line.relevance >= ON_THE_POINT for lines in best for line in lines) else [[], []]


def _differences(pair: list[Listing], knowledge: Knowledge) -> list[list[Source]]:
    """The facts that both pages state, and state differently. A price alone is no comparison."""
    ours, theirs = (_facts(listing, knowledge) for listing in pair)
    kept: list[tuple[Source, Source]] = []
    for lines in dict.fromkeys((ours[each], theirs[each]) for each in COMPARED if each in ours and each in theirs):
        length = sum(len(line.quote) for both in (*kept, lines) for line in both)
        if terms(lines[0].quote) != terms(lines[1].quote) and length <= LONGEST_REPLY - 100:
            kept.append(lines)
    products, currency = knowledge.products(pair)
    prices = [fields.as_source(each, fields.price_tag(each, currency)) for each in products]
    if kept and len({price.quote for price in prices} - {""}) == 2:
        kept.append((prices[0], prices[1]))
    return [list(dict.fromkeys(both[side] for both in kept)) for side in (0, 1)]


def _facts(listing: Listing, knowledge: Knowledge) -> dict[str, Source]:
    """The likeliest line on each subject that the product's page speaks of."""
    index, overruled = knowledge.index(), knowledge.lessons().overruled
    rows = [int(row) for row in index.rows(listing.handle)[:MOST_READ]]
    chances, found = index.chances(rows), {}
    for subject in COMPARED if rows else ():
        own = chances[:, COLUMN[subject]]
        imported = index.sources[rows[int(own.argmax())]]
        if own.max() >= STATED and (line := overruled.get(imported, imported)) and not is_planted(line.quote):
            found[subject] = replace(line, relevance=float(own.max()))
    return found
