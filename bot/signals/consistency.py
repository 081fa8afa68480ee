"""Whether the model says the same thing when asked again."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import TypeVar

from scipy.stats import entropy

from bot import runtime
from bot.knowledge.conflicts import quantities
from bot.language import NEGATION, fold, names, numbers, words
from bot.llm.drafts import ADMITS_NOT_KNOWING

SAME_MEANING = 0.7
"""A cosine."""

T = TypeVar("T")


def signals(text: str, samples: Sequence[str]) -> dict[str, float | None]:
    if not samples:
        return {"agreement": None, "semantic_entropy": None}
    groups = meanings(text, samples)
    return {"agreement": agreement(groups), "semantic_entropy": semantic_entropy(groups)}


def meanings(text: str, samples: Sequence[str]) -> list[list[str]]:
    """The draft and its samples, grouped by what they say. The draft's group comes first."""
    said = [text, *samples]
    vectors = dict(zip(said, runtime.embedder().remembered(said), strict=True))
    groups: list[list[str]] = []
    for reply in said:
        # With every member, or a bare "Yes" would join "Yes, 30 days" to "Yes, 14 days".
        fitting = (g for g in groups if all(_agree(one, reply, float(vectors[one] @ vectors[reply])) for one in g))
        if group := next(fitting, None):
            group.append(reply)
        else:
            groups.append([reply])
    return groups


def agreement(groups: Sequence[Sequence[str]]) -> float:
    """The share of the samples that say what the draft says."""
    return (len(groups[0]) - 1) / (sum(map(len, groups)) - 1)


def semantic_entropy(groups: Sequence[Sequence[str]]) -> float:
    """From 0, when all say the same, to 1, when no two do."""
    sizes = [len(group) for group in groups]
    return float(entropy(sizes, base=sum(sizes)))


def verdict(text: str) -> bool | None:
    """Whether the reply opens with a yes, with a no, or with neither."""
    match = re.match(r"\W*(?:answer\W+)?(yes|no)\b(?! or no\b| problem| worries)", fold(text))
    return match[1] == "yes" if match else None


def _agree(one: str, other: str, cosine: float) -> bool:
    unknown = [bool(ADMITS_NOT_KNOWING.match(text)) or not text for text in (one, other)]
    if any(unknown):
        return all(unknown)
    # Embeddings find "30 days" and "14 days", or "Portugal" and "Spain", all but identical, so facts come first.
    if _differ(numbers(one), numbers(other)) or _differ(_amounts(one), _amounts(other)):
        return False
    if names(one) - set(words(other)) and names(other) - set(words(one)):
        return False
    if verdict(one) is not None and verdict(other) is not None:
        return verdict(one) == verdict(other)
    return _denies(one) == _denies(other) and cosine >= SAME_MEANING


def _differ(ours: set[T], theirs: set[T]) -> bool:
    """A reply that only adds a detail does not differ."""
    return bool(ours - theirs and theirs - ours)


def _amounts(text: str) -> set[tuple[str, Decimal]]:
    return {(unit, amount) for unit, amounts in quantities(text).items() for amount in amounts}


def _denies(text: str) -> bool:
    return not verdict(text) and bool(NEGATION.search(fold(text)))
