"""A text classifier trained on example phrases, in about the time that it takes to embed them."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from bot.runtime.encoders import Embedder, Floats


class PhraseModel:
    """Embeddings carry the topic. Word pairs tell "I want" from "do you", and letter groups survive typos."""

    def __init__(self, phrases: Sequence[str], labels: Sequence[str], embedder: Embedder) -> None:
        """There are few phrases. So a word counts even if it is seen once, and no label wins by having more."""
        self._embedder = embedder
        vectorizer = partial(TfidfVectorizer, sublinear_tf=True, dtype=np.float32)
        self._grams = [
            vectorizer(token_pattern=r"[\w']+|\S", ngram_range=(1, 2)).fit(phrases),
            vectorizer(analyzer="char_wb", ngram_range=(3, 4)).fit(phrases),
        ]
        regression = LogisticRegression(C=10, max_iter=300, class_weight="balanced")
        self._regression = regression.fit(self._features(phrases), labels)
        self.labels: list[str] = self._regression.classes_.tolist()

    def predict(self, texts: Sequence[str]) -> Floats:
        """For each text, the probability of each label."""
        probabilities: Floats = self._regression.predict_proba(self._features(texts))
        return probabilities

    def _features(self, texts: Sequence[str]) -> sparse.csr_array:
        bare = [text.rstrip("?!. ") for text in texts]
        dense = sparse.csr_array(self._embedder.remembered(texts))
        return sparse.hstack([dense, *(grams.transform(bare) for grams in self._grams)], format="csr")
