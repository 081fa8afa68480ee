"""Whether the model says the same thing when asked again."""

import math
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache, partial
from typing import TypeVar

from bot.answers.drafts import ADMITS_NOT_KNOWING
from bot.core.text import NEGATION, fold, names, numbers, words
from bot.knowledge.conflicts import quantities
from bot.runtime import Encoders

ENTAILED = 0.5
ALIKE = 0.6
"""The cosine from which two replies with no fact at odds say the same."""

T = TypeVar("T")
Alike = Callable[[str, str], bool]


def by_entailment(encoders: Encoders) -> Alike:
    def entails(one: str, other: str) -> bool:
        return any(chance >= ENTAILED for _, chance in encoders.entailment_model().score([(one, other), (other, one)]))

    return partial(_agree, entails)


def by_likeness(encoders: Encoders) -> Alike:
    """For drafts that a verifier has judged, which need no more local models than search does."""

    def is_like(one: str, other: str) -> bool:
        ours, theirs = encoders.embedder().embed([one, other])
        return bool(NEGATION.search(fold(one))) == bool(NEGATION.search(fold(other))) and ours @ theirs >= ALIKE

    return partial(_agree, is_like)


def signals(text: str, samples: Sequence[str], alike: Alike) -> dict[str, float | None]:
    if not samples:
        return {"agreement": None, "semantic_entropy": None}
    groups = meanings(text, samples, alike)
    return {"agreement": agreement(groups), "semantic_entropy": semantic_entropy(groups)}


def meanings(text: str, samples: Sequence[str], alike: Alike) -> list[list[str]]:
    """The draft and its samples, grouped by what they say. The draft's group comes first."""
    agree = cache(alike)
    groups: list[list[str]] = []
    for reply in (text, *samples):
        # With every member, or a bare "Yes" would join "Yes, 30 days" to "Yes, 14 days".
        if group := next((group for group in groups if all(agree(one, reply) for one in group)), None):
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
    total = sum(sizes)
    return sum(size / total * math.log(total / size, total) for size in sizes)


def verdict(text: str) -> bool | None:
    """Whether the reply opens with a yes, with a no, or with neither."""
    match = re.match(r"\W*(?:answer\W+)?(yes|no)\b(?! or no\b| problem| worries)", fold(text))
    return match[1] == "yes" if match else None


def _agree(otherwise: Alike, one: str, other: str) -> bool:
    if one == other:
        return True
    unknown = [bool(ADMITS_NOT_KNOWING.match(text)) or not text for text in (one, other)]
    if any(unknown):
        return all(unknown)
    # Small models can miss that "30 days" is not "14 days", nor "Portugal" "Spain", so facts are compared first.
    if _differ(numbers(one), numbers(other)) or _differ(_amounts(one), _amounts(other)):
        return False
    if names(one) - set(words(other)) and names(other) - set(words(one)):
        return False
    if verdict(one) is not None and verdict(other) is not None:
        return verdict(one) == verdict(other)
    return otherwise(one, other)


def _differ(ours: set[T], theirs: set[T]) -> bool:
    """A reply that only adds a detail does not differ."""
    return bool(ours - theirs and theirs - ours)


def _amounts(text: str) -> set[tuple[str, Decimal]]:
    return {(unit, amount) for unit, amounts in quantities(text).items() for amount in amounts}
