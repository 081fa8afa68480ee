"""Without a hosted model or a template: the best of the shop's own lines."""

from dataclasses import replace

from bot.answers.candidates import Candidate, sampled
from bot.answers.drafts import Draft
from bot.answers.reader import Reader
from bot.answers.signals.scorer import score
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source
from bot.runtime import Encoders


def best_quotation(question: Query, knowledge: Knowledge, audit_share: float) -> Candidate | None:
    """None if the sources hold no answer."""
    found = quotation(question, knowledge.passages(question), knowledge.encoders)
    return found and sampled(found, audit_share).noting(calls=0.0)


def quotation(question: Query, found: list[Source], encoders: Encoders) -> Candidate | None:
    reader = Reader(encoders)
    if not found or not (draft := reader.draft(question, found)).knows:
        return None

    def scored(draft: Draft) -> Candidate:
        return Candidate(question, draft, score(draft, question, found, encoders, quoted=True))

    return replace(scored(draft), sample=lambda: scored(replace(draft, samples=reader.samples(question, found))))
