"""The BERT-shaped models: sentence embeddings, and judgements about a question and a passage."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp, ndtr
from tokenizers import Encoding, Tokenizer

Floats = NDArray[np.float32]
Pair = tuple[str, str]

THREADS = int(os.environ.get("TH",2))
BATCH_TOKENS = 1024
LONGEST_SPAN = 30
REMEMBERED_WORDS = 20_000
FIRST_WORD = 1996
"""Where whole words start in BERT's vocabulary, which lists them from the commonest down."""


class Encoder:
    def __init__(self, folder: Path, longest: int = 192) -> None:
        self.name = folder.name
        self._model = ctranslate2.Encoder(str(folder), compute_type=os.environ.get("CT","int8"), intra_threads=THREADS)
        self._head = dict(np.load(folder / "head.npz"))
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(longest)

    def _states(self, inputs: Sequence[str] | Sequence[Pair]) -> list[tuple[Encoding, Floats]]:
        """Each input's tokens, with the last layer's vector for each token."""
        encodings = self._tokenizer.encode_batch(list(inputs))
        states: dict[int, Floats] = {}
        for batch in _batches(encodings):
            output = self._model.forward_batch(
                [encodings[i].ids for i in batch], token_type_ids=[encodings[i].type_ids for i in batch]
            )
            for i, padded in zip(batch, np.array(output.last_hidden_state), strict=True):
                states[i] = padded[: len(encodings[i])]
        return [(encoding, states[i]) for i, encoding in enumerate(encodings)]

    def _dense(self, name: str, vectors: Floats) -> Floats:
        result: Floats = vectors @ self._head[f"{name}.weight"].T + self._head[f"{name}.bias"]
        return result


def _batches(encodings: list[Encoding]) -> Iterator[list[int]]:
    """Indexes grouped by length, so that little of each batch is padding."""
    batch: list[int] = []
    for i in sorted(range(len(encodings)), key=lambda i: len(encodings[i])):
        if batch and ((len(batch) + 1) * len(encodings[i]) > BATCH_TOKENS or len(encodings[i]) > 1.5 * len(encodings[batch[0]]) + 4):
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


class Embedder(Encoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._word_vectors: dict[str, Floats] = {}

    def rank(self, word: str) -> int | None:
        """Roughly how many English words are commoner than this one; None if the model does not know it whole."""
        number: int | None = self._tokenizer.token_to_id(word)
        return None if number is None else max(number - FIRST_WORD, 0)

    def embed_words(self, words: Sequence[str]) -> Floats:
        """Like `embed`, but remembered, since the same words come up in every turn."""
        known = self._word_vectors if len(self._word_vectors) < REMEMBERED_WORDS else {}
        if new := [word for word in dict.fromkeys(words) if word not in known]:
            known.update(zip(new, self.embed(new), strict=True))
        self._word_vectors = known
        return np.array([known[word] for word in words])

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit vector for each text."""
        means = np.array([states.mean(axis=0) for _, states in self._states(texts)], dtype=np.float32)
        unit: Floats = means / np.linalg.norm(means, axis=-1, keepdims=True)
        return unit


class Reranker(Encoder):
    def score(self, pairs: Sequence[Pair]) -> list[float]:
        """For each (question, passage), the log-odds that the passage is relevant."""
        first_tokens = (states[0] for _, states in self._states(pairs))
        return [float(self._dense("classifier", np.tanh(self._dense("pooler.dense", v)))[0]) for v in first_tokens]


class Judge(Encoder):
    def score(self, pairs: Sequence[Pair]) -> list[float]:
        """For each (question, passage), the log-odds that the passage holds the answer."""
        hidden = (self._dense("classifier.dense", states[0]) for _, states in self._states(pairs))
        return [float(self._dense("classifier.out_proj", h * ndtr(h))[0]) for h in hidden]  # h * ndtr(h) is GELU.


@dataclass(frozen=True)
class Span:
    text: str
    odds: float
    """The log-odds that the passage holds an answer at all."""


class Extractor(Encoder):
    def extract(self, pairs: Sequence[Pair]) -> list[Span]:
        """For each (question, passage), the words of the passage that best answer the question."""
        return [self._span(passage, *state) for (_, passage), state in zip(pairs, self._states(pairs), strict=True)]

    def _span(self, passage: str, encoding: Encoding, states: Floats) -> Span:
        starts, ends = self._dense("qa_outputs", states).T
        inside = np.array([sequence == 1 for sequence in encoding.sequence_ids])
        length = np.arange(len(starts))[None, :] - np.arange(len(starts))[:, None]
        allowed = inside[:, None] & inside[None, :] & (length >= 0) & (length < LONGEST_SPAN)
        scores = np.where(allowed, starts[:, None] + ends[None, :], -1e4)
        first, last = np.unravel_index(scores.argmax(), scores.shape)
        # The model points at its first token to say that there is no answer.
        odds = float(logsumexp(scores) - starts[0] - ends[0])
        return Span(passage[encoding.offsets[first][0] : encoding.offsets[last][1]].strip(), odds)
