"""A close reading of a few sources. It is too slow for every candidate, so it comes after search."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.calibration.linear import logit, shipped
from bot.knowledge.questions import Query
from bot.knowledge.sources import Source, SourceKind
from bot.runtime import Encoders


@dataclass(frozen=True)
class Judgement:
    evidence: dict[str, float]
    says_yes: float
    """Log-odds, which mean something only for a yes-or-no question that the source answers."""

    @property
    def answers(self) -> float:
        """The log-odds that the source holds the answer."""
        return shipped("reader").log_odds(self.evidence)


def read(question: Query, sources: Sequence[Source], encoders: Encoders) -> list[Judgement]:
    pairs = [(question.as_put_to(source).rstrip("?") + "?", source.text) for source in sources]
    judged = zip(sources, encoders.judge().remembered(pairs), strict=True)
    return [Judgement(_evidence(source, answers), says_yes) for source, (answers, says_yes) in judged]


def _evidence(source: Source, judged: float) -> dict[str, float]:
    """The judge was tuned on prose that answers narrow questions, so what a rule has matched is beyond it."""
    return {
        "search": logit(round(source.relevance, 4)),
        "judge": 0.0 if source.by_rule else judged,
        "by_rule": float(source.by_rule),
        "field": float(source.kind is SourceKind.FIELD),
    }
