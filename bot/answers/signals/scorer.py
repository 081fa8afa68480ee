"""Gather a draft's signals, and turn them into the probability that it is right."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass

from bot.answers.drafts import Draft
from bot.answers.signals import admissions, consistency, examination, fitness, grounding, retrieval, tokens
from bot.answers.signals.doubts import Doubt, doubt_about
from bot.answers.signals.grounding import Sentence
from bot.answers.signals.promises import promised
from bot.calibration.calibrator import shipped_calibrator
from bot.knowledge.questions import Query
from bot.knowledge.sources import Source
from bot.runtime import Encoders
from bot.trust.signals import features

Signals = dict[str, float | None]
"""None stands for a signal that the model or the caller could not give."""

CLEAR = 0.9


@dataclass(frozen=True)
class Score:
    confidence: float
    signals: Signals
    sentences: list[Sentence]
    grounded: bool
    """False if it cites nothing real, or has a sentence or fact that is not from its sources."""
    promise: str | None
    """A sentence that promises what no code has done."""
    doubt: Doubt

    @property
    def is_clear(self) -> bool:
        """Whether it is so sure that samples would hardly change anything."""
        return self.confidence >= CLEAR and not self.doubt.forbids_answer


def score(draft: Draft, question: Query, found: Sequence[Source], encoders: Encoders, *, quoted: bool) -> Score:
    """`quoted` means that the draft is a source's own words, so that all turns on whether they answer."""
    sentences = grounding.ground(draft.claims, question.text, encoders, quoted=quoted)
    signals = gather(draft, question, found, sentences, encoders, quoted=quoted)
    evidence = features(signals) | fitness.circumstances(draft, question)
    confidence = shipped_calibrator("quoted" if quoted else "written").probability(evidence)
    return Score(
        confidence,
        signals | {"estimate": confidence},
        sentences,
        grounded=bool(signals["cited"]) and not any(sentence.is_baseless for sentence in sentences),
        promise=promised(draft.text, draft.cited),
        doubt=doubt_about(draft, question, sentences, signals, quoted=quoted, encoders=encoders),
    )


def gather(
    draft: Draft,
    question: Query,
    found: Sequence[Source],
    sentences: Sequence[Sentence],
    encoders: Encoders,
    *,
    quoted: bool = False,
) -> Signals:
    alike = operator.eq if quoted else consistency.by_entailment(encoders)  # Quotations agree if they are one line.
    return {
        **dict.fromkeys(("miscalculated", "verified", "verifier_chance")),
        **fitness.signals(draft, question, encoders),
        "examined": None if quoted else examination.chance(draft, question, encoders),
        "cited": float(bool(draft.cited) and not draft.cites_missing),
        **grounding.signals(sentences),
        "retrieval": retrieval.strength(draft.cited),
        "lead": retrieval.lead(draft.cited, found, encoders),
        "conflict": float(retrieval.rival(draft.cited, found, encoders) is not None),
        **consistency.signals(draft.text, draft.samples, alike),
        **tokens.signals(draft.tokens),
        "stated": admissions.stated_confidence(draft),
        "inferred": admissions.inferred_share(draft),
    }
