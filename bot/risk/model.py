"""A text classifier trained on example phrases, in about the time that it takes to embed them."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from bot import runtime
from bot.runtime.encoders import Floats

QUESTION = re.compile(r"\?|^(what|how|is|are|do|does|can|will|which|where|when|any|and|tell me about|show me)\b")
OWN = re.compile(
    r"\b(my|mine|(?<!tell )(?<!show )me|us|our|i've|i'm|got|bought|ordered|received|arrived|came|charged)\b"
)


def is_impersonal(text: str) -> bool:
    """Whether it is an English question with nothing of the shopper's own in it."""
    return text.isascii() and bool(QUESTION.search(text)) and not OWN.search(text)


class PhraseModel:
    """Embeddings carry the topic. Word pairs tell "I want" from "do you", and letter groups survive typos."""

    def __init__(self, phrases: Sequence[str], labels: Sequence[str], *, few: bool = False) -> None:
        """With `few` phrases, each word counts even if it is seen once, and no label wins by having more of them."""
        shared = {"sublinear_tf": True, "min_df": 1 if few else 2}
        self._counters = [
            TfidfVectorizer(token_pattern=r"[\w']+|\S", ngram_range=(1, 2), **shared).fit(phrases),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), **shared).fit(phrases),
        ]
        regression = LogisticRegression(C=10, max_iter=300, class_weight="balanced" if few else None)
        self._regression = regression.fit(self._features(phrases), labels)
        self.labels: list[str] = self._regression.classes_.tolist()

    def predict(self, texts: Sequence[str]) -> Floats:
        """For each text, the probability of each label."""
        probabilities: Floats = self._regression.predict_proba(self._features(texts))
        return probabilities

    def _features(self, texts: Sequence[str]) -> sparse.csr_array:
        counts = (counter.transform([text.rstrip("?!. ") for text in texts]) for counter in self._counters)
        mood = [[is_impersonal(text) / 2] for text in texts]
        return sparse.hstack([runtime.embedder().remembered(texts), np.array(mood), *counts], format="csr")
