"""Whether the model says the same thing when asked again."""

import re
from collections.abc import Sequence
from statistics import fmean

from bot import runtime
from bot.language import fold, numbers
from bot.llm.drafts import ADMITS_NOT_KNOWING

SAME_MEANING = 0.7


def agreement(text: str, samples: Sequence[str]) -> float:
    """The share of the samples that say what `text` says."""
    own, *others = runtime.embedder().embed([text, *samples])
    return fmean(_agree(text, sample, float(own @ other)) for sample, other in zip(samples, others, strict=True))


def verdict(text: str) -> str | None:
    """ "yes" or "no", if the reply opens with one."""
    match = re.match(r"\W*(?:answer\W+)?(yes|no)\b", fold(text))
    return match[1] if match else None


def _agree(one: str, other: str, cosine: float) -> bool:
    # Embeddings find "30 days" and "14 days" all but identical, so facts are compared first.
    ours, theirs = numbers(one), numbers(other)
    if ADMITS_NOT_KNOWING.match(other) or (ours - theirs and theirs - ours):
        return False
    if verdict(one) and verdict(other):
        return verdict(one) == verdict(other)
    return cosine >= SAME_MEANING
