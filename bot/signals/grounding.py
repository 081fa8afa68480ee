"""Whether each sentence of a draft is borne out by its sources."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot import runtime
from bot.language import EMAIL, STOPWORDS, fold, is_pleasantry, numbers, sentences, stem, words

LINK = re.compile(rf"{EMAIL.pattern}|(?:https?://|www\.)[^\s<>\"]*[\w/]")
# Words that point at a source rather than claim anything.
POINTING = frozenset("here's say says often asked under table according page listing lists list answer sorry".split())
SYNONYM = 0.6


@dataclass(frozen=True)
class Sentence:
    text: str
    support: float
    """From 0 to 1: the share of its words that the sources have, or have near synonyms for."""
    invented: tuple[str, ...]
    """Its numbers and links that no source has."""


def ground(text: str, sources: Sequence[str], question: str = "") -> list[Sentence]:
    evidence = fold(" \n".join(sources))
    # A reply may repeat the question's words, but a number is no truer for having been suggested.
    known = list(dict.fromkeys(words(f"{evidence} {question}")))
    stems, quantities = {stem(word) for word in known}, numbers(evidence)
    result = []
    for sentence in sentences(text):
        invented = [link for link in LINK.findall(sentence) if fold(link) not in evidence]
        invented += sorted(str(number) for number in numbers(LINK.sub("", sentence)) - quantities)
        claimed = [word for word in words(sentence) if word not in STOPWORDS | POINTING and not word[0].isdigit()]
        claimed = [] if is_pleasantry(sentence) else claimed
        absent = [word for word in claimed if stem(word) not in stems]
        support = 1 - _without_synonyms(absent, known) / max(len(claimed), 1)
        result.append(Sentence(sentence, 0.0 if invented else support, tuple(invented)))
    return result


def _without_synonyms(absent: list[str], known: list[str]) -> int:
    offered = [word for word in known if word not in STOPWORDS]
    if not absent or not offered:
        return len(absent)
    likeness = runtime.embedder().remembered(absent) @ runtime.embedder().remembered(offered).T
    return int(np.sum(likeness.max(axis=1) < SYNONYM))
