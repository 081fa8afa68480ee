"""Which subjects a line answers, such as the return window or a product's material."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy.special import expit

from bot.core.database import Database
from bot.knowledge import vectors
from bot.knowledge.sources import Source
from bot.runtime import Encoders
from bot.runtime.asking import Asking
from bot.runtime.encoders import Floats
from bot.runtime.message_model import SUBJECTS, MessageModel

COLUMN = {subject: number for number, subject in enumerate(SUBJECTS)}


class PageReader:
    """The pages are read at import, and their odds are stored as embeddings are."""

    width = len(SUBJECTS)

    def __init__(self, encoders: Encoders) -> None:
        self._model = encoders.message_model()
        self.id = self._model.id

    def embed(self, texts: Sequence[str]) -> Floats:
        return self._model.odds(texts, "page")


class PageOdds:
    """For each line of the pages, how likely it is to answer each subject."""

    def __init__(self, db: Database, lines: Sequence[Source], encoders: Encoders) -> None:
        self.odds = vectors.load(db, [line.text for line in lines], PageReader(encoders))
        self.chances: Floats = expit(self.odds)
        _, page_of = np.unique([line.title for line in lines], return_inverse=True)
        self.helpfulness = (np.bincount(page_of, self.chances.max(axis=1)) / np.bincount(page_of))[page_of]
        """Of its page. Few lines of the legal terms answer anything, and most of a help page's do."""


def odds_of(lines: Sequence[Source], encoders: Encoders) -> Floats:
    """For lines that were not read at import. A catalogue has too many, and few are ever asked about."""
    model = encoders.message_model()
    rows = [_read(model, line.text, "product" if line.product else "page") for line in lines]
    return np.array(rows, dtype=np.float32).reshape(-1, len(SUBJECTS))


def match(asking: Asking, chances: Floats) -> Floats:
    """For each line, the chance that it answers whichever subject the question has."""
    matched: Floats = chances @ np.array([asking.subjects.get(subject, 0.0) for subject in SUBJECTS])
    return matched


@lru_cache(maxsize=20_000)
def _read(model: MessageModel, text: str, context: str) -> Floats:
    odds: Floats = model.odds([text], context)[0]
    return odds
