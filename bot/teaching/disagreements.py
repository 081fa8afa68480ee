"""Lines of the shop's pages that say different things about one subject."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from bot.knowledge import conflicts
from bot.knowledge.index import Index
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source
from bot.knowledge.vectors import batches

ALIKE = 0.62
"""The least cosine. On six shops whose pages were meant to agree, it picked out four pairs."""
NEIGHBOURS, MOST_SHOWN = 4, 20


def standing(knowledge: Knowledge) -> list[tuple[Source, Source]]:
    """The first few, but for those in which a manager has reworded or hidden a line."""
    overruled = knowledge.lessons().overruled
    pairs = (pair for pair in among_pages(knowledge.index()) if overruled.keys().isdisjoint(pair))
    return list(islice(pairs, MOST_SHOWN))


def among_pages(index: Index) -> Iterator[tuple[Source, Source]]:
    rows = [int(row) for row in index.rows(None)]
    if len(rows) < 2:
        return
    matrix, seen = np.array([index.vector(row) for row in rows]), set()
    for batch in batches(range(len(rows)), 500):
        cosines = matrix[batch] @ matrix.T
        nearest = np.argpartition(-cosines, min(NEIGHBOURS, len(rows) - 1), axis=1)[:, : NEIGHBOURS + 1]
        for at, own, others in zip(batch, cosines, nearest, strict=True):
            for pair in (tuple(sorted((at, int(other)))) for other in others if other != at and own[other] >= ALIKE):
                one, other = (index.sources[rows[each]] for each in pair)
                if pair not in seen and conflicts.disagree(one, other, index.encoders):
                    yield one, other
                seen.add(pair)
