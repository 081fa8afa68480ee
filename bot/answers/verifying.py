"""Have a hosted model's draft judged by a second call, and score it."""

from dataclasses import replace

from bot.answers.candidates import Candidate, sampled
from bot.answers.drafts import Draft
from bot.answers.forms import Fault
from bot.answers.signals import verified
from bot.answers.verifier import Verdict, Verifier
from bot.answers.written import Written
from bot.llm import recording
from bot.llm.model import ModelFailed, NoReply
from bot.runtime import Encoders


def verified_candidate(
    written: Written, verifier: Verifier, encoders: Encoders, audit_share: float, *, is_trusted: bool
) -> Candidate:
    """Raises ModelFailed."""
    brief, verdict = written.brief, _verdict(written, verifier, is_trusted=is_trusted)

    def scored(draft: Draft) -> Candidate:
        score = verified.score(brief, draft, verdict, encoders, is_trusted=is_trusted)
        needs_a_person = verdict is not None and Fault.NEEDS_A_PERSON in verdict.findings.faults
        return Candidate(brief.question, draft, score, needs_a_person=needs_a_person)

    first = replace(scored(written.draft), sample=lambda: scored(replace(written.draft, samples=written.sample())))
    candidate = sampled(first, audit_share)
    calls = 0.0 if recording.current().is_a_replay else written.allowance.calls_made + 1.0
    return candidate.noting(calls=calls, trusted=float(is_trusted))


def _verdict(written: Written, verifier: Verifier, *, is_trusted: bool) -> Verdict | None:
    """None from a model that is not trusted anyway, if it replies but not in the form asked for."""
    try:
        return verifier.verify(written.brief, written.draft)
    except ModelFailed as failure:
        if isinstance(failure, NoReply) or is_trusted:
            raise
        return None
