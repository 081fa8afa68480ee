"""Whether each sentence of a draft is borne out by the sources that it cites."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from bot.answers.drafts import Claim
from bot.answers.signals import prose
from bot.answers.signals.cited_sources import CitedSources
from bot.calibration.linear import shipped
from bot.core.text import names, stem, terms
from bot.runtime import Encoders

SUPPORTED, BASELESS = 0.5, 0.25
CONTRADICTED = 0.9


@dataclass(frozen=True)
class Sentence:
    text: str
    support: float
    """From 0 to 1."""
    invented: tuple[str, ...] = ()
    """Its prices, numbers, dates, model numbers and links that no source has."""
    evidence: dict[str, float] = field(default_factory=dict)
    """For the fitted model of long answers. Empty for a sentence that claims nothing."""

    @property
    def supported(self) -> bool:
        return self.support >= SUPPORTED

    @property
    def is_baseless(self) -> bool:
        return self.support < BASELESS


def ground(claims: Sequence[Claim], question: str, encoders: Encoders, *, quoted: bool = False) -> list[Sentence]:
    found = []
    for sources, citing in groupby(claims, key=lambda claim: claim.cited):
        cited = CitedSources(sources, question, encoders)
        found += [_sentence(claim.text, cited, quoted=quoted) for claim in citing]
    return found


def signals(found: Sequence[Sentence]) -> dict[str, float | None]:
    return {
        "support": min((sentence.support for sentence in found), default=0.0),
        "invented": float(sum(len(sentence.invented) for sentence in found)),
    }


def all_borne_out(found: Sequence[Sentence]) -> float:
    """The probability that a reader would find nothing unsupported in a long answer."""
    return math.prod(shipped("sentence").probability(sentence.evidence) for sentence in found if sentence.evidence)


def _sentence(text: str, cited: CitedSources, *, quoted: bool) -> Sentence:
    said = prose.claim_in(text)
    invented, claimed = cited.facts.lacking(said), prose.claimed_words(said)
    if not (claimed or invented) or (quoted and not invented):
        return Sentence(text, 1.0)
    suggested = set(terms(cited.question))
    absent = [word for word in claimed if stem(word) not in cited.terms]
    # A reply may repeat the question's words, but it may also just agree to whatever the question suggested.
    novel = cited.vocabulary.novel(absent)
    novelty = sum(weight / (1 + (stem(word) in suggested)) for word, weight in novel.items())
    contradiction, entailment = cited.logic(said, is_copied=not (absent or invented))
    support = 0.0 if contradiction >= CONTRADICTED else max(math.exp(-novelty), entailment)
    brought_in = [word for word in absent if stem(word) not in suggested]
    weighed = {
        "support": support,
        "absent_words": math.log1p(len(brought_in)),
        "absent_name": float(not names(said).isdisjoint(brought_in)),
        "invented": float(bool(invented and cited.facts_with_question.lacking(said))),
        "not_entailed": -math.log(max(entailment, 1e-3)),
        "contradicted": contradiction,
    }
    return Sentence(text, 0.0 if invented else support, invented, weighed | prose.manner(text))
