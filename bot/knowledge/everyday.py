"""The lines of the shop's pages that answer an everyday question."""

import math
from dataclasses import replace

import numpy as np

from bot.calibration.linear import shipped
from bot.core.everyday import EVERYDAY
from bot.knowledge.index import Index
from bot.knowledge.lessons import Lessons
from bot.knowledge.planted import is_planted
from bot.knowledge.sources import Source
from bot.knowledge.subjects import COLUMN

CONSIDERED = 12
WORTH_A_LOOK = -4.0
"""In the message model's log-odds."""


def lines_on(subject: str, index: Index, lessons: Lessons) -> list[Source]:
    """The likeliest first, as the manager has reworded them. Each one's relevance is the chance that it answers."""
    found = []
    for line, evidence in candidates(subject, index).items():
        if (standing := lessons.overruled.get(line, line)) and not is_planted(standing.quote):
            found.append(replace(standing, relevance=shipped("lines").probability(evidence)))
    return sorted(found, key=lambda line: -line.relevance)


def candidates(subject: str, index: Index) -> dict[Source, dict[str, float]]:
    """Each with what speaks for it."""
    rows, pages = index.rows(None), index.pages
    odds = pages.odds[:, COLUMN[subject]]
    likeliest = [at for at in np.argsort(-odds, kind="stable")[:CONSIDERED] if odds[at] > WORTH_A_LOOK]
    (asked,) = index.encoders.embedder().remembered([EVERYDAY[subject].question])
    return {
        index.sources[rows[at]]: {
            "odds": float(odds[at]),
            "behind": float(odds[likeliest[0]] - odds[at]),
            "length": math.log1p(min(len(index.sources[rows[at]].quote.split()), 12)),
            "has_a_figure": float(any(map(str.isdigit, index.sources[rows[at]].quote))),
            "cosine": float(index.vector(rows[at]) @ asked),
            "helpful_page": float(pages.helpfulness[at]),
        }
        for at in likeliest
        if not index.sources[rows[at]].quote.endswith("?")
    }
