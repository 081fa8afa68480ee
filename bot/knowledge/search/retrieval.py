"""Search's cheap first pass: the few lines that are worth ranking."""

from dataclasses import replace

import numpy as np

from bot.knowledge import matching, places, subjects
from bot.knowledge.index import Index
from bot.knowledge.names import MOST_TIES
from bot.knowledge.questions import Query
from bot.knowledge.search.ranking import Retrieved
from bot.runtime.asking import NO_SUBJECT, Asks
from bot.runtime.encoders import Floats

MOST_ROWS, READ_FOR_A_PLACE = 300, 2000
BY_SUBJECT, READ_FOR_A_SUBJECT = 2, 16
"""How many more lines are taken for their subject, and how many of a product's are read to find them."""
ON_SUBJECT = 0.2
FROM_A_RANGE, OF_A_PRODUCT = 4, 0.3


def nearest(index: Index, question: Query, asked: Floats, handles: list[str], pages: int, own: int) -> list[Retrieved]:
    nearest_first = index.best(index.rows(None), question.text, asked, READ_FOR_A_PLACE)
    rows = nearest_first[:pages]
    # A table's rows all read alike, so the one that the shopper names may not be among the nearest.
    siblings = dict.fromkeys(other for row in rows for other in index.table_of(row)[:MOST_ROWS] if other not in rows)
    rows += [row for row in siblings if matching.names_row(question.text, index.sources[row].cells)][:2]
    if question.places:
        others = (row for row in sorted(nearest_first) if row not in rows)
        rows += [int(row) for row in others if places.names_closely(index.sources[row].text, question.places[0])][:3]
    if handles:
        of_products = np.concatenate([index.rows(handle) for handle in handles])
        near = index.best(of_products, question.about_it, asked, max(own, READ_FOR_A_SUBJECT))
        rows += near[:own] + _on_the_subject(index, question, near[own:])
    if question.asking.subject != NO_SUBJECT:
        likeliest = np.argsort(-subjects.match(question.asking, index.pages.chances))[: BY_SUBJECT + len(rows)]
        rows += _on_the_subject(index, question, [int(row) for row in index.rows(None)[likeliest] if row not in rows])
    return _retrieved(index, question, rows)


def for_the_range(index: Index, question: Query, asked: Floats) -> list[Retrieved]:
    """The lines that most of the products in question have. Where none is named, that is the whole shop's."""
    if question.guessed or question.asking.chance(Asks.DETAIL) < OF_A_PRODUCT:
        return []
    handles = [listing.handle for listing in question.products]
    shares = index.shared_rows(handles) if handles else index.shared_by_the_shop
    near = index.best(np.array(list(shares), dtype=np.intp), question.about_it, asked, READ_FOR_A_SUBJECT)
    rows = near[:FROM_A_RANGE] + _on_the_subject(index, question, near[FROM_A_RANGE:])
    found = zip(rows, _retrieved(index, question, rows), strict=True)
    most = 0.99 if len(handles) == MOST_TIES else 1.0  # There may be more products of that name.
    return [replace(each, source=replace(each.source, shared=min(shares[row], most))) for row, each in found]


def _retrieved(index: Index, question: Query, rows: list[int]) -> list[Retrieved]:
    chances = subjects.match(question.asking, index.chances(rows)) if question.asking.subjects else np.zeros(len(rows))
    return [
        Retrieved(index.sources[row], index.vector(row), index.is_boilerplate(row), float(chance))
        for row, chance in zip(rows, chances, strict=True)
    ]


def _on_the_subject(index: Index, question: Query, rows: list[int]) -> list[int]:
    """ "63% cotton" answers "what is it made of?" with no word or likeness in common."""
    if question.asking.subject == NO_SUBJECT:
        return []
    chances = subjects.match(question.asking, index.chances(rows))
    return [rows[at] for at in np.argsort(-chances)[:BY_SUBJECT] if chances[at] >= ON_SUBJECT]
