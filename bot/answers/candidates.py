"""A scored draft, whether a template, a quotation or a hosted model worded it. The same checks follow for all three."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.answers.drafts import Draft
from bot.answers.signals.scorer import Score
from bot.knowledge.questions import Query
from bot.knowledge.sources import Source
from bot.llm import recording

WITHIN_REACH = 0.35
"""Below this confidence, no sample could save a draft."""


@dataclass(frozen=True)
class Candidate:
    question: Query
    draft: Draft
    score: Score
    sample: "Callable[[], Candidate] | None" = None
    """Scores it again beside what else its drafter might have said. A template can say nothing else."""
    needs_a_person: bool = False
    """Its verifier saw in the message what the interpreter had not."""
    rivals: tuple[Source, ...] | None = None
    """The lines that say otherwise, if they have been looked for already."""

    def noting(self, **signals: float) -> "Candidate":
        return replace(self, score=replace(self.score, signals=self.score.signals | signals))


def sampled(candidate: Candidate, audit_share: float) -> Candidate:
    """Samples are drawn only where they could change the decision, and for an audit of the sure.

    This does not depend on the shop's budget. So a threshold can be proved on drafts that were made under another.
    """
    score = candidate.score
    if not candidate.sample or candidate.needs_a_person or score.confidence < WITHIN_REACH:
        return candidate.noting(audited=0.0)
    is_audited = score.is_clear and not recording.current().is_a_replay and random.random() < audit_share
    if is_audited or not score.is_clear:
        candidate = replace(candidate.sample(), sample=candidate.sample)
    return candidate.noting(audited=float(is_audited))
