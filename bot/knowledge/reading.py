"""A close reading of a few sources. It is too slow for every candidate, so it comes after search."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from cachetools import LRUCache

from bot import runtime
from bot.calibration.linear import logit, shipped
from bot.knowledge.questions import Question
from bot.knowledge.sources import Kind, Source
from bot.runtime.encoders import Pair

# The local reader chooses a source and the scorer then asks about the same one, so judgements are remembered.
_judged: LRUCache[Pair, tuple[float, float]] = LRUCache(4096)
_lock = threading.Lock()


@dataclass(frozen=True)
class Reading:
    evidence: dict[str, float]
    says_yes: float
    """Log-odds, which mean something only for a yes-or-no question that the source answers."""

    @property
    def answers(self) -> float:
        """The log-odds that the source holds the answer."""
        return shipped("reader").log_odds(self.evidence)


def read(question: Question, sources: Sequence[Source]) -> list[Reading]:
    pairs = [(question.as_put_to(source).rstrip("?") + "?", source.text) for source in sources]
    with _lock:
        odds = {pair: _judged[pair] for pair in pairs if pair in _judged}
    new = [pair for pair in pairs if pair not in odds]
    odds.update(zip(new, runtime.judge().score(new), strict=True))
    with _lock:
        _judged.update(odds)
    return [
        Reading(_evidence(source, odds[pair][0]), odds[pair][1]) for source, pair in zip(sources, pairs, strict=True)
    ]


def _evidence(source: Source, judged: float) -> dict[str, float]:
    """The judge was tuned on prose that answers narrow questions, so what a rule has matched is beyond it."""
    return {
        "search": logit(round(source.relevance, 4)),
        "judge": 0.0 if source.by_rule else judged,
        "by_rule": float(source.by_rule),
        "field": float(source.kind is Kind.FIELD),
    }
