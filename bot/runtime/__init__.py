"""The small local models. Each is downloaded on first use and loaded once in a process."""

from functools import cache

from bot.runtime.download import Checkpoint, ensure
from bot.runtime.encoders import Embedder, Extractor, Judge, Reranker
from bot.runtime.reader import Reader

EMBEDDER = Checkpoint("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
RERANKER = Checkpoint("cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a")
JUDGE = Checkpoint("cross-encoder/qnli-electra-base", "c7dea87c98b2269a935686c31336e97e837cbbeb")
EXTRACTOR = Checkpoint("deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf")
READER = Checkpoint("google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2")


@cache
def embedder() -> Embedder:
    return Embedder(ensure(EMBEDDER))


@cache
def reranker() -> Reranker:
    return Reranker(ensure(RERANKER))


@cache
def judge() -> Judge:
    return Judge(ensure(JUDGE))


@cache
def extractor() -> Extractor:
    return Extractor(ensure(EXTRACTOR))


@cache
def reader() -> Reader:
    return Reader(ensure(READER))
