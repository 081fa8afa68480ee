"""A close reading of a few sources. It is too slow for every candidate, so it comes after search."""

import threading
from collections.abc import Sequence

from cachetools import LRUCache

from bot import runtime
from bot.calibration.linear import logit
from bot.knowledge.sources import Kind, Source
from bot.runtime.encoders import Pair

OF_A_PRODUCT = (Kind.PRODUCT, Kind.FIELD)

# The local reader chooses a source and the scorer then asks about the same one, so judgements are remembered.
_judged: LRUCache[Pair, float] = LRUCache(4096)
_lock = threading.Lock()


def reading(question: str, about_it: str, sources: Sequence[Source]) -> list[dict[str, float]]:
    """The evidence that each source holds the answer."""
    pairs = [((about_it if s.kind in OF_A_PRODUCT else question).rstrip("?") + "?", s.text) for s in sources]
    with _lock:
        odds = {pair: _judged[pair] for pair in pairs if pair in _judged}
    new = [pair for pair in pairs if pair not in odds]
    odds.update(zip(new, runtime.judge().score(new), strict=True))
    with _lock:
        _judged.update(odds)
    return [
        {"search": logit(round(source.relevance, 4)), "judge": odds[pair], "field": float(source.kind is Kind.FIELD)}
        for source, pair in zip(sources, pairs, strict=True)
    ]
