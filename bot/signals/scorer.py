"""Gather a draft's signals, and turn them into the probability that it is right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.calibration.calibrator import shipped_calibrator
from bot.calibration.linear import logit
from bot.knowledge.questions import Question
from bot.knowledge.sources import Source
from bot.llm.drafts import Draft
from bot.signals import admissions, consistency, fitness, grounding, retrieval, tokens
from bot.signals.doubts import Doubt, doubt_about
from bot.signals.grounding import Sentence
from bot.signals.names import SIGNALS
from bot.signals.promises import promised

Signals = dict[str, float | None]
"""None stands for a signal that the model or the caller could not give."""

AS_LOG_ODDS = ("estimate", "answers", "reading", "retrieval")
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
    rival: Source | None
    """A source that says otherwise."""
    doubt: Doubt

    @property
    def is_clear(self) -> bool:
        """Whether it is so sure that samples would hardly change anything."""
        return self.confidence >= CLEAR and not self.doubt.forbids_answer


def score(draft: Draft, question: Question, found: Sequence[Source], *, quoted: bool) -> Score:
    """`quoted` means that the draft is a source's own words, so that all turns on whether they answer."""
    sentences = grounding.ground(draft.claims, question.text, quoted=quoted)
    signals = gather(draft, question, found, sentences, quoted=quoted)
    evidence = features(signals) | fitness.circumstances(draft, question)
    confidence = shipped_calibrator("quoted" if quoted else "written").probability(evidence)
    return Score(
        confidence,
        signals | {"estimate": confidence},
        sentences,
        grounded=bool(signals["cited"]) and not any(sentence.is_baseless for sentence in sentences),
        promise=promised(draft.text, draft.cited),
        rival=retrieval.rival(draft.cited, found),
        doubt=doubt_about(draft, question, sentences, signals, quoted=quoted),
    )


def gather(
    draft: Draft, question: Question, found: Sequence[Source], sentences: Sequence[Sentence], *, quoted: bool = False
) -> Signals:
    return {
        **fitness.signals(draft, question),
        "cited": float(bool(draft.cited) and not draft.cites_missing),
        **grounding.signals(sentences),
        "retrieval": retrieval.strength(draft.cited),
        "lead": retrieval.lead(draft.cited, found),
        "conflict": float(retrieval.rival(draft.cited, found) is not None),
        **consistency.signals(draft.text, draft.samples, quoted=quoted),
        **tokens.signals(draft.tokens),
        "stated": admissions.stated_confidence(draft),
        "inferred": admissions.inferred_share(draft),
    }


def features(signals: Mapping[str, float | None]) -> dict[str, float]:
    """The signals that were given, each turned so that more of it speaks for the draft."""
    given = {name: value for name, value in signals.items() if value is not None}
    turned = {name: value * SIGNALS[name].sign for name, value in given.items() if name in SIGNALS}
    # A reply with no yes or no in it cannot have the wrong one.
    verdict = given.get("verdict", 1.0)
    return turned | {name: logit(given[name]) for name in AS_LOG_ODDS if name in given} | {"verdict": verdict}
