"""A hosted model that is not trusted only words an answer from what search found. The local judges score it."""

from dataclasses import replace

from bot.answers import drafts, prompt
from bot.answers.candidates import Candidate, sampled
from bot.answers.citing import recited
from bot.answers.drafts import Draft
from bot.answers.signals.scorer import score
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.llm import recording
from bot.llm.allowance import Allowance
from bot.llm.model import Model, checked_length


def paraphrase(
    question: Query, knowledge: Knowledge, model: Model, allowance: Allowance, audit_share: float
) -> Candidate | None:
    """None if the sources hold no answer. Raises ModelFailed."""
    if not (found := knowledge.search(question)):
        return None
    passages = [f"{line.title}: {line.text}" for line in found]
    about = question.products[0].title if len(question.products) == 1 else ""
    messages = prompt.asking(prompt.DRAFTING, {"passages": passages, "product": about, "question": question.text})
    reply, tokens = model.reply(messages, allowance)
    first = drafts.parse(reply, (), tokens)
    if not first.knows or drafts.UNKNOWN in first.text:
        return None
    checked_length(first.text)
    first = recited(first, found)

    def scored(draft: Draft) -> Candidate:
        return Candidate(question, draft, score(draft, question, found, knowledge.encoders, quoted=False))

    def with_samples() -> Candidate:
        return scored(replace(first, samples=tuple(map(drafts.spoken, model.sample(messages, allowance)))))

    candidate = sampled(replace(scored(first), sample=with_samples), audit_share)
    return candidate.noting(calls=0.0 if recording.current().is_a_replay else allowance.calls_made, trusted=0.0)
