"""Embeddings and other vectors, kept in the database under a digest of their text."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

import numpy as np
from sqlalchemy import select
from sqlalchemy.dialects import postgresql, sqlite

from bot.core.database import Database
from bot.knowledge.records import Progress, no_progress
from bot.runtime.encoders import Embedder, Floats
from models.knowledge import Embedding

T = TypeVar("T")

NONE: Floats = np.zeros((0, Embedder.width), dtype=np.float32)


class Vectorizer(Protocol):
    id: str
    width: int

    def embed(self, texts: Sequence[str]) -> Floats: ...


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def missing(db: Database, texts: Iterable[str], embedder: Vectorizer) -> list[str]:
    """The texts that have no stored vector."""
    wanted = {digest(text): text for text in texts}
    with db.read() as session:
        for batch in batches(list(wanted), 5000):
            stored = select(Embedding.digest).where(Embedding.model == embedder.id, Embedding.digest.in_(batch))
            for known in session.scalars(stored):
                del wanted[known]
    return list(wanted.values())


def store(db: Database, texts: Sequence[str], embedder: Vectorizer, progress: Progress = no_progress) -> None:
    insert = (postgresql if db.engine.dialect.name == "postgresql" else sqlite).insert
    done = 0
    for batch in batches(sorted(texts, key=len), 256):
        rows = [
            {"model": embedder.id, "digest": digest(text), "vector": vector.astype("<f2").tobytes()}
            for text, vector in zip(batch, embedder.embed(batch), strict=True)
        ]
        with db.write() as session:
            session.execute(insert(Embedding).on_conflict_do_nothing(), rows)
        done += len(batch)
        progress(done, len(texts))


def load(db: Database, texts: Sequence[str], embedder: Vectorizer) -> Floats:
    """A row for each text. Any that is not stored, or is pruned meanwhile, is embedded first."""
    matrix = np.zeros((len(texts), embedder.width), dtype=np.float32)
    rows: dict[str, list[int]] = defaultdict(list)
    for row, text in enumerate(texts):
        rows[digest(text)].append(row)
    while rows:
        with db.read() as session:
            for batch in batches(list(rows), 5000):
                stored = select(Embedding.digest, Embedding.vector).where(
                    Embedding.model == embedder.id, Embedding.digest.in_(batch)
                )
                for key, vector in session.execute(stored):
                    matrix[rows.pop(key)] = np.frombuffer(vector, "<f2")
        store(db, [texts[own[0]] for own in rows.values()], embedder)
    return matrix
