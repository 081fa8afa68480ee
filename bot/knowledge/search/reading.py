"""A close reading of a few sources. It is too slow for every candidate, so it comes after search."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.calibration.linear import logit, shipped
from bot.calibration.probe import shipped_probe
from bot.knowledge.questions import Query
from bot.knowledge.sources import Source, SourceKind
from bot.runtime import Encoders

UNSURE = (-4.5, 4.5)
"""Between these log-odds from the small models, the large one reads a source too."""
MOST_READ_AGAIN = 2
"""As many as two cores read in one go."""


@dataclass(frozen=True)
class Judgement:
    evidence: dict[str, float]
    says_yes: float
    """Log-odds, which mean something only for a yes-or-no question that the source answers."""

    @property
    def answers(self) -> float:
        """The log-odds that the source holds the answer."""
        return shipped("second_reader" if "large_model" in self.evidence else "reader").log_odds(self.evidence)


def read(question: Query, sources: Sequence[Source], encoders: Encoders) -> list[Judgement]:
    readings = skim(question, sources, encoders)
    unsure = [number for number, source in enumerate(sources) if is_unsettled(source, readings[number].answers)]
    unsure = sorted(unsure, key=lambda number: -readings[number].answers)[:MOST_READ_AGAIN]
    leanings = encoders.large_model().leanings([prompt(question, sources[number]) for number in unsure])
    for number, leaning in zip(unsure, leanings, strict=True):
        evidence = readings[number].evidence | {"large_model": shipped_probe("answering").log_odds(leaning)}
        readings[number] = replace(readings[number], evidence=evidence)
    return readings


def skim(question: Query, sources: Sequence[Source], encoders: Encoders) -> list[Judgement]:
    """By the small models alone."""
    pairs = [(question.as_put_to(source).rstrip("?") + "?", source.text) for source in sources]
    judged = zip(sources, encoders.judge().remembered(pairs), strict=True)
    return [Judgement(_evidence(source, answers), says_yes) for source, (answers, says_yes) in judged]


def is_unsettled(source: Source, odds: float) -> bool:
    return not source.by_rule and UNSURE[0] < odds < UNSURE[1]


def prompt(question: Query, source: Source) -> str:
    """A page's line is read with the product's name, so that care for cast iron is not taken for a glass jug's."""
    asked = question.as_put_to(source)[-300:].rstrip("?")
    is_on_one = len(question.products) == 1 and not question.named and source.product is None
    about = f" (about the {question.products[0].title})" if is_on_one else ""
    return f'Shop: "{source.text}" Customer: "{asked}?"{about} Does the shop answer the customer\'s question? yes or no'


def _evidence(source: Source, judged: float) -> dict[str, float]:
    """The judge was tuned on prose that answers narrow questions, so what a rule has matched is beyond it."""
    return {
        "search": logit(round(source.relevance, 4)),
        "judge": 0.0 if source.by_rule else judged,
        "by_rule": float(source.by_rule),
        "field": float(source.kind is SourceKind.FIELD),
    }
