"""The exact checks that hold a draft back, whatever its score and whoever worded it."""

from dataclasses import dataclass

from bot.answers.candidates import Candidate
from bot.answers.computed import shipping, sizes
from bot.answers.signals.scorer import Score
from bot.conversations.reasons import Reason
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source, SourceKind


@dataclass(frozen=True)
class Veto:
    reason: Reason
    rival: Source | None = None
    """The line that says otherwise."""


def against(candidate: Candidate, knowledge: Knowledge) -> Veto | None:
    question, cited = candidate.question, candidate.draft.cited
    if reason := against_its_words(candidate.score):
        return Veto(reason)
    # A field, or an answer that was approved with the pages in view, has the last word.
    prose = [line for line in cited if line.kind is not SourceKind.FIELD and not line.by_rule]
    if candidate.rivals:
        return Veto(Reason.CONFLICT, candidate.rivals[0])
    if prose and candidate.rivals is None and (rival := knowledge.rival(prose, question)):
        return Veto(Reason.CONFLICT, rival)
    rows = [line for line in cited if line.cells]
    if rows and all(_is_for_someone_else(row, question, knowledge) for row in rows):
        return Veto(Reason.NO_ANSWER)
    return None


def against_its_words(score: Score) -> Reason | None:
    """These need no shop, so they apply to any text that is checked."""
    if score.promise:
        return Reason.PROMISE
    return None if score.grounded else Reason.UNSUPPORTED


def _is_for_someone_else(row: Source, question: Query, knowledge: Knowledge) -> bool:
    return shipping.is_for_elsewhere(row, question, knowledge) or sizes.is_out_of_range(row, question)
