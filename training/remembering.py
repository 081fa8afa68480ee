"""The shipped encoders, with every result kept on disk. Fitting runs the same turns several times over."""

import pickle
import sqlite3
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from bot import runtime
from bot.runtime import SHIPPED, Encoders
from bot.runtime.download import cache_folder


@cache
def encoders() -> Encoders:
    """The shipped models themselves are changed, so that code that is handed no encoders gains too."""
    for checkpoint, model, method in [
        (runtime.EMBEDDER, runtime.embedder(), "embed"),
        (runtime.RERANKER, runtime.reranker(), "score"),
        (runtime.JUDGE, runtime.judge(), "score"),
        (runtime.LARGE_MODEL, runtime.large_model(), "_lean"),
    ]:
        setattr(model, method, _kept(f"{checkpoint.id}.{method}", getattr(model, method)))
    return SHIPPED


def _kept(name: str, work: Callable[[Sequence], Sequence]) -> Callable[[Sequence], Sequence]:
    db = sqlite3.connect(cache_folder() / f"{name}.sqlite", timeout=60, isolation_level=None, check_same_thread=False)
    db.executescript(
        "pragma journal_mode=wal; pragma synchronous=off; create table if not exists kept (key primary key, value)"
    )

    def remembered(inputs: Sequence) -> Sequence:
        rows = {each: db.execute("select value from kept where key = ?", [repr(each)]).fetchone() for each in inputs}
        found = {each: pickle.loads(row[0]) for each, row in rows.items() if row}
        if new := [each for each in rows if each not in found]:
            found.update(zip(new, work(new), strict=True))
            db.executemany("replace into kept values (?, ?)", [(repr(each), pickle.dumps(found[each])) for each in new])
        results = [found[each] for each in inputs]
        return np.array(results) if name.endswith("embed") else results

    return remembered
