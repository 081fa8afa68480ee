"""The BERT-shaped models: sentence embeddings, and judgements about a question and a passage."""

import os
import threading
import zlib
from collections import ChainMap
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import ctranslate2
import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray
from scipy.special import ndtr, softmax
from threadpoolctl import threadpool_limits
from tokenizers import Tokenizer

Floats = NDArray[np.float32]
Pair = tuple[str, str]

CORES = min(os.cpu_count() or 1, 8)
SMALLEST_BATCH, LARGEST_BATCH = 8, 768
"""In tokens."""
MOST_REMEMBERED = 20_000

# Each batch runs whole on one core. Threads that share a matrix wait on each other at every layer, which on a busy
# or shared machine is slower than using one. numpy's own threads would spin on the same cores.
_pool = ThreadPoolExecutor(CORES, thread_name_prefix="encoder")
threadpool_limits(1, user_api="blas")


class Encoder:
    def __init__(self, folder: Path, longest: int = 192) -> None:
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1, inter_threads=CORES)
        self._head = dict(np.load(folder / "head.npz"))
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(longest)

    def _states(self, inputs: Sequence[str] | Sequence[Pair]) -> list[Floats]:
        """For each input, the last layer's vector for each of its tokens."""
        encodings = [self._tokenizer.encode(*([each] if isinstance(each, str) else each)) for each in inputs]

        def run(batch: list[int]) -> dict[int, Floats]:
            ids, types = [encodings[i].ids for i in batch], [encodings[i].type_ids for i in batch]
            padded = np.array(self._model.forward_batch(ids, token_type_ids=types).last_hidden_state)
            return {i: states[: len(encodings[i])] for i, states in zip(batch, padded, strict=True)}

        done = ChainMap(*_pool.map(run, _batches([len(encoding) for encoding in encodings])))
        return [done[i] for i in range(len(encodings))]

    def _dense(self, name: str, vectors: Floats) -> Floats:
        result: Floats = vectors @ self._head[f"{name}.weight"].T + self._head[f"{name}.bias"]
        return result


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Indexes grouped by length, so that little is padding, and in enough groups to keep every core busy."""
    budget = min(max(sum(lengths) / CORES, SMALLEST_BATCH), LARGEST_BATCH)
    batch: list[int] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and len(batch) * lengths[i] >= budget:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


class Embedder(Encoder):
    width = 384

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.id, self._folder = folder.name, folder
        self._remembered: dict[str, Floats] = {}

    def remembered(self, texts: Sequence[str]) -> Floats:
        """Like `embed`, for the words and short phrases that come up again and again."""
        known = self._remembered if len(self._remembered) < MOST_REMEMBERED else {}
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(new, self.embed(new), strict=True))
        self._remembered = known
        return np.array([known[text] for text in texts])

    def kept(self, texts: Sequence[str]) -> Floats:
        """Like `remembered`, and kept on disk too, for the long lists that every process starts with."""
        file = self._folder / f"vectors-{zlib.crc32(repr(texts).encode()):08x}.npy"
        try:
            vectors: Floats = np.load(file)
        except (OSError, ValueError, EOFError):  # It is missing, or another process is still writing it.
            # In small lots, so that shoppers' turns get their share of the cores meanwhile.
            vectors = np.vstack([self.embed(texts[start : start + 32]) for start in range(0, len(texts), 32)])
            with suppress(OSError):  # The cache may be read-only.
                np.save(file, vectors)
        self._remembered.update(zip(texts, vectors, strict=True))
        return vectors

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit vector for each text."""
        means = np.array([states.mean(axis=0) for states in self._states(texts)], dtype=np.float32)
        unit: Floats = means / np.linalg.norm(means, axis=-1, keepdims=True)
        return unit


class Reranker(Encoder):
    def score(self, pairs: Sequence[Pair]) -> list[float]:
        """For each (question, passage), the log-odds that the passage is relevant."""
        first_tokens = (states[0] for states in self._states(pairs))
        return [float(self._dense("classifier", np.tanh(self._dense("pooler.dense", v)))[0]) for v in first_tokens]


class Judge(Encoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._judged: LRUCache[Pair, tuple[float, float]] = LRUCache(4096)
        self._lock = threading.Lock()

    def remembered(self, pairs: Sequence[Pair]) -> list[tuple[float, float]]:
        """Like `score`. The local reader chooses a source, and the scorer then asks about the same one."""
        with self._lock:
            odds = {pair: self._judged[pair] for pair in pairs if pair in self._judged}
        new = [pair for pair in pairs if pair not in odds]
        odds.update(zip(new, self.score(new), strict=True))
        with self._lock:
            self._judged.update(odds)
        return [odds[pair] for pair in pairs]

    def score(self, pairs: Sequence[Pair]) -> list[tuple[float, float]]:
        """For each (question, passage), the log-odds that the passage holds the answer, and that the answer is yes."""
        return [self._heads(states[0]) for states in self._states(pairs)]

    def _heads(self, first: Floats) -> tuple[float, float]:
        hidden = self._dense("classifier.dense", first)
        answers = self._dense("classifier.out_proj", hidden * ndtr(hidden))  # This is GELU.
        return float(answers[0]), float(self._dense("verdict", first)[0])


class EntailmentModel(Encoder):
    def score(self, pairs: Sequence[Pair]) -> list[tuple[float, float]]:
        """For each (passage, sentence), the probabilities that the passage contradicts it, and that it entails it."""
        hidden = (np.tanh(self._dense("classifier.dense", states[0])) for states in self._states(pairs))
        classes = (softmax(self._dense("classifier.out_proj", each)) for each in hidden)
        return [(float(contradicts), float(entails)) for contradicts, entails, _ in classes]
