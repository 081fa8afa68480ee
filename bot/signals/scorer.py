"""Gather a draft's signals, and turn them into the probability that it is right."""

from dataclasses import dataclass

from bot.calibration.linear import logit, shipped
from bot.knowledge.reading import reading
from bot.llm.drafts import Draft
from bot.settings import LOCAL_MODEL
from bot.signals import consistency, grounding, tokens
from bot.signals.grounding import Sentence
from bot.signals.promises import promised

Signals = dict[str, float | None]
"""None stands for a signal that the model or the caller could not give."""

# What a calibrator is told for a missing signal: middling, and so never as good as a good one.
WHEN_MISSING = {"token_mean": 0.7, "token_min": 0.3, "agreement": 0.6, "answers": 0.5}
MOST_READ = 4
LEAST_SUPPORT = 0.34
"""Below this a sentence is not from its sources, however sure the model is."""


@dataclass(frozen=True)
class Score:
    confidence: float
    signals: Signals
    sentences: list[Sentence]
    grounded: bool
    """False if it cites nothing real, or has a sentence, number or link that its sources lack."""
    promise: str | None
    """A sentence that promises what no code has done."""


def score(draft: Draft, question: str, about_it: str, model: str) -> Score:
    evidence = [f"{source.title}\n{source.text}" for source in draft.cited]
    sentences = grounding.ground(draft.text, evidence, question)
    readings = reading(question, about_it, draft.cited[:MOST_READ]) if question else []
    signals: Signals = {
        "token_mean": tokens.mean_probability(draft.tokens) if draft.tokens else None,
        "token_min": tokens.lowest_probability(draft.tokens) if draft.tokens else None,
        "agreement": consistency.agreement(draft.text, draft.samples) if draft.samples else None,
        "support": min((sentence.support for sentence in sentences), default=0.0),
        "invented": float(sum(len(sentence.invented) for sentence in sentences)),
        "answers": max(map(shipped("reader").probability, readings), default=None),
    }
    calibrator = shipped("quoted" if model == LOCAL_MODEL else "written")
    borne_out = all(sentence.support >= LEAST_SUPPORT for sentence in sentences)
    grounded = bool(draft.cited) and not draft.cites_missing and borne_out
    return Score(
        calibrator.probability(features(signals)), signals, sentences, grounded, promised(draft.text, draft.cited)
    )


def features(signals: Signals) -> dict[str, float]:
    values = {name: WHEN_MISSING[name] if value is None else value for name, value in signals.items()}
    return values | {f"{name}_odds": logit(values[name]) for name in ("answers", "token_min")}
