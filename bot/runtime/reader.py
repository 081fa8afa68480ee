"""The instruction-tuned model that reads a passage and judges it."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
from tokenizers import Tokenizer

from bot.runtime.encoders import THREADS

LONGEST_PROMPT = 384


class Reader:
    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=THREADS)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(LONGEST_PROMPT)

    def first_words(self, prompts: Sequence[str], words: Sequence[str]) -> list[list[float]]:
        """For each prompt, the logit with which the reply would start with each of `words`."""
        import numpy as np
        ids = [self._tokenizer.encode(word, add_special_tokens=False).ids[0] for word in words]
        results = self._model.translate_batch(
            [encoding.tokens for encoding in self._tokenizer.encode_batch(list(prompts))],
            beam_size=1,
            max_decoding_length=1,
            return_logits_vocab=True,
        )
        return [np.array(result.logits[0][0])[ids].tolist() for result in results]
