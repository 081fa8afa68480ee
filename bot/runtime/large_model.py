"""The one large local model. It judges a written reply as a whole."""

import threading
from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from cachetools import LRUCache
from tokenizers import Tokenizer

from bot.runtime.encoders import CORES, Floats

LONGEST_PROMPT = 384
"""In tokens."""
FIRST_WORDS = 1024
"""The vocabulary starts with the commonest words. The model is this wide, so the odds of more would add nothing."""


class LargeModel:
    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1, inter_threads=CORES)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(LONGEST_PROMPT)
        self._numbers: dict[str, int] = self._tokenizer.get_vocab()
        self._watched = [self._numbers["\u2581yes"], self._numbers["\u2581no"], *range(FIRST_WORDS)]
        self._known: LRUCache[str, Floats] = LRUCache(2048)
        self._lock = threading.Lock()

    def leanings(self, prompts: Sequence[str]) -> list[Floats]:
        """For each prompt, the odds of the reply's first word: of "yes", of "no", and of the commonest others.

        Together they show whether a passage answers a question better than the yes or no does alone.
        """
        with self._lock:
            found = {prompt: self._known[prompt] for prompt in prompts if prompt in self._known}
        new = [prompt for prompt in dict.fromkeys(prompts) if prompt not in found]
        found.update(zip(new, self._lean(new), strict=True))
        with self._lock:
            self._known.update(found)
        return [found[prompt] for prompt in prompts]

    def _lean(self, prompts: list[str]) -> list[Floats]:
        results = self._model.translate_batch(
            [self._tokens(prompt) for prompt in prompts],
            max_batch_size=1,  # So that each runs on a core of its own, and none is padded.
            beam_size=1,
            min_decoding_length=0,
            max_decoding_length=1,
            return_logits_vocab=True,
        )
        return [np.array(result.logits[0][0]).ravel()[self._watched] for result in results]

    def _tokens(self, prompt: str) -> list[str]:
        tokens = self._tokenizer.encode(prompt).tokens
        return [token if token in self._numbers else "<unk>" for token in tokens]
