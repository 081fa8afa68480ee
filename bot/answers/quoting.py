"""Without a hosted model or a template: the best of the shop's own lines, with as much work as its doubt calls for."""

from dataclasses import replace

from bot.answers import vetoes
from bot.answers.candidates import Candidate, sampled
from bot.answers.drafts import Draft
from bot.answers.reader import Reader, keywords
from bot.answers.signals.scorer import score
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source
from bot.runtime import Encoders

DISAGREEMENT = 0.5
"""With less agreement than this, search again. benchmarks/looking.py compares this rule with a fitted one."""


def best_quotation(question: Query, knowledge: Knowledge, audit_share: float) -> Candidate | None:
    """None if the sources hold no answer."""
    found = knowledge.passages(question)
    if not (first := quotation(question, found, knowledge.encoders)):
        return None
    first = sampled(first, audit_share)
    agreement = first.score.signals["agreement"]
    disagree = agreement is not None and agreement < DISAGREEMENT
    best = look_again(first, found, knowledge) if disagree else first
    work = {"audited": first.score.signals["audited"] or 0.0, "changed": float(best.draft.text != first.draft.text)}
    return best.noting(**work, calls=0.0, looked_again=float(disagree))


def quotation(question: Query, found: list[Source], encoders: Encoders) -> Candidate | None:
    reader = Reader(encoders)
    if not found or not (draft := reader.draft(question, found)).knows:
        return None

    def scored(draft: Draft) -> Candidate:
        return Candidate(question, draft, score(draft, question, found, encoders, quoted=True))

    return replace(scored(draft), sample=lambda: scored(replace(draft, samples=reader.samples(question, found))))


def look_again(first: Candidate, seen: list[Source], knowledge: Knowledge) -> Candidate:
    """The better of the first quotation and one from what the question's keywords find."""
    question = first.question
    fresh = knowledge.search_again(question, keywords(question), seen)
    found = sorted([*first.draft.cited[:1], *fresh], key=lambda source: -source.relevance)
    second = quotation(question, found, knowledge.encoders) if fresh else None
    # Drawing again from the same source until the samples happen to agree would prove nothing.
    if not (second and second.sample and set(second.draft.cited) - set(first.draft.cited)):
        return first
    second = replace(second.sample(), sample=second.sample)
    is_better = second.score.confidence > first.score.confidence or not first.score.grounded
    return second if is_better and not vetoes.against_its_words(second.score) else first
