"""A text classifier trained on example phrases, in about the time that it takes to embed them."""

from collections.abc import Sequence

from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from bot.runtime.encoders import Embedder, Floats


class PhraseModel:
    """Embeddings carry the topic. Word pairs tell "I want" from "do you", and letter groups survive typos."""

    def __init__(self, phrases: Sequence[str], labels: Sequence[str], embedder: Embedder) -> None:
        self._embedder = embedder
        self._counters = [
            TfidfVectorizer(token_pattern=r"[\w']+", ngram_range=(1, 2), sublinear_tf=True).fit(phrases),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True).fit(phrases),
        ]
        self._examples = embedder.embed(phrases)
        self._regression = LogisticRegression(C=20, max_iter=300).fit(self._features(phrases, self._examples), labels)
        self.labels: list[str] = self._regression.classes_.tolist()

    def predict(self, texts: Sequence[str]) -> tuple[Floats, Floats]:
        """For each text, the probability of each label, and the cosine to the nearest example."""
        vectors = self._embedder.embed(texts)
        return self._regression.predict_proba(self._features(texts, vectors)), (vectors @ self._examples.T).max(axis=1)

    def _features(self, texts: Sequence[str], vectors: Floats) -> sparse.csr_array:
        return sparse.hstack([vectors, *(0.5 * counter.transform(texts) for counter in self._counters)], format="csr")
