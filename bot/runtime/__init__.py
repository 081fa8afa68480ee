"""The small local models. Each is downloaded on first use and loaded once in a process."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from cachetools import cached

from bot.runtime import integrity
from bot.runtime.download import Checkpoint, cache_folder, ensure
from bot.runtime.encoders import Embedder, EntailmentModel, Judge, Reranker
from bot.runtime.large_model import LargeModel
from bot.runtime.message_model import MessageModel

EMBEDDER = Checkpoint(
    "search model", "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
)
RERANKER = Checkpoint(
    "ranking model",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    tuning=Path(__file__).parent / "reranker-tuning.npz",
)
JUDGE = Checkpoint(
    "reading model",
    "cross-encoder/qnli-electra-base",
    "c7dea87c98b2269a935686c31336e97e837cbbeb",
    tuning=Path(__file__).parent / "judge-tuning.npz",
)
ENTAILMENT_MODEL = Checkpoint(
    "checking model", "cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d"
)
MULTILINGUAL_EMBEDDER = Checkpoint(
    "multilingual model",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
MESSAGE_MODEL = replace(EMBEDDER, job="message model", tuning=Path(__file__).parent / "interpreter-tuning.npz")
LARGE_MODEL = Checkpoint("large reading model", "google/flan-t5-large", "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a")
FOR_LOCAL_TURNS = (EMBEDDER, MESSAGE_MODEL, RERANKER, JUDGE)
CHECKPOINTS = (*FOR_LOCAL_TURNS, MULTILINGUAL_EMBEDDER, ENTAILMENT_MODEL, LARGE_MODEL)

T = TypeVar("T")


def _loaded_once(load: Callable[[], T]) -> Callable[[], T]:
    """Threads that want a model while it loads wait for it. With a plain cache, each would load a copy."""
    return cached({}, condition=threading.Condition())(load)


@_loaded_once
def message_model() -> MessageModel:
    return MessageModel(ensure(MESSAGE_MODEL))


@_loaded_once
def large_model() -> LargeModel:
    """Like the entailment model, it only judges text that was written."""
    return LargeModel(ensure(LARGE_MODEL))


@_loaded_once
def embedder() -> Embedder:
    return Embedder(ensure(EMBEDDER))


@_loaded_once
def reranker() -> Reranker:
    return Reranker(ensure(RERANKER))


@_loaded_once
def judge() -> Judge:
    return Judge(ensure(JUDGE))


@_loaded_once
def entailment_model() -> EntailmentModel:
    """Only text that was written, not quoted, needs it. So the local reader never downloads it."""
    return EntailmentModel(ensure(ENTAILMENT_MODEL))


@_loaded_once
def multilingual_embedder() -> Embedder:
    """Embeddings in which a sentence lies near its translations."""
    return Embedder(ensure(MULTILINGUAL_EMBEDDER))


@dataclass(frozen=True)
class Encoders:
    """The models that a shop reads with. Each is behind a call, so that one that is never needed is never loaded."""

    embedder: Callable[[], Embedder] = embedder
    message_model: Callable[[], MessageModel] = message_model
    reranker: Callable[[], Reranker] = reranker
    judge: Callable[[], Judge] = judge
    entailment_model: Callable[[], EntailmentModel] = entailment_model
    multilingual_embedder: Callable[[], Embedder] = multilingual_embedder
    large_model: Callable[[], LargeModel] = large_model


SHIPPED = Encoders()
"""The default wherever a program comes in. From there on, encoders are handed down."""


def load_for_search() -> None:
    """All that a trusted hosted model's turns need."""
    embedder()
    reranker()


def load_all() -> None:
    """Load the models now, so that no shopper's turn waits for a download."""
    load_for_search()
    message_model()
    judge()


def load_for_written_text() -> None:
    """What judges the drafts of a hosted model that is not trusted."""
    entailment_model()
    large_model()


def are_all_downloaded() -> bool:
    return all(integrity.is_whole(cache_folder() / each.id, thorough=False) for each in FOR_LOCAL_TURNS)


def verify_all() -> None:
    """Read every model that has been downloaded, and replace any that is damaged."""
    for checkpoint in CHECKPOINTS:
        if (cache_folder() / checkpoint.id).exists():
            ensure(checkpoint, thorough=True)
