"""Have a hosted model's draft judged by a second call, and score it."""

from dataclasses import replace

from bot.answers.candidates import Candidate, sampled
from bot.answers.drafts import Draft
from bot.answers.forms import Fault
from bot.answers.queries import Retriever
from bot.answers.signals import verified
from bot.answers.verifier import Verifier
from bot.answers.written import Written
from bot.llm import recording


def verified_candidate(written: Written, verifier: Verifier, retriever: Retriever, audit_share: float) -> Candidate:
    """Raises ModelFailed."""
    brief, encoders = written.brief, retriever.knowledge.encoders
    verdict = verifier.verify(replace(brief, evidence=retriever.for_checking(brief, written.draft)), written.draft)

    def scored(draft: Draft) -> Candidate:
        score = verified.score(brief, draft, verdict, encoders)
        needs_a_person = Fault.NEEDS_A_PERSON in verdict.findings.faults
        return Candidate(brief.question, draft, score, needs_a_person=needs_a_person)

    first = replace(scored(written.draft), sample=lambda: scored(replace(written.draft, samples=written.sample())))
    candidate = sampled(first, audit_share)
    calls = 0.0 if recording.current().is_a_replay else written.allowance.calls_made + 1.0
    return candidate.noting(calls=calls, trusted=1.0)
