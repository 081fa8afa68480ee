from dataclasses import dataclass

from bot.answers.candidates import Candidate
from bot.answers.drafts import Claim, Draft
from bot.answers.signals.doubts import Doubt
from bot.answers.signals.promises import promised
from bot.answers.signals.scorer import Score, Signals
from bot.calibration.linear import logit, shipped
from bot.knowledge.questions import Query
from bot.knowledge.sources import Source, SourceKind
from bot.trust.signals import SIGNALS

FAMILIES = ("field", "prices", "side_by_side", "browsing", "advice", "size", "rates", "threshold")
LONGEST_REPLY = 460


@dataclass(frozen=True)
class Finding:
    """Its words are true by construction. What is in doubt is whether they are what was asked for."""

    family: str
    text: str
    sources: tuple[Source, ...]
    fit: float = 1.0
    """From 0 to 1, how plainly the shopper's words picked out these products or rows."""
    chance: float = 1.0
    """That the question is of the kind that it answers."""
    unread: float = 0.0
    """From 0 to 1, how telling a word of the question it leaves aside: "bike", in "shipping for a bike"."""
    large_model: float | None = None
    """The large model's log-odds that it answers, if the model was asked."""

    @property
    def evidence(self) -> dict[str, float]:
        families = {family: float(family == self.family) for family in FAMILIES}
        second = {} if self.large_model is None else {"large_model": self.large_model}
        return {"asked": logit(self.chance), "fit": self.fit, "read": 1 - self.unread} | families | second

    @property
    def confidence(self) -> float:
        return shipped("computed" if self.large_model is None else "second_computed").probability(self.evidence)

    def as_candidate(self, question: Query) -> Candidate:
        """Code chose its words, so its one token is as likely as it is right."""
        signals: Signals = dict.fromkeys(SIGNALS) | {"cited": 1.0, "support": 1.0}
        signals |= dict.fromkeys(
            ("invented", "conflict", "near_miss", "calls", "audited", "looked_again", "changed"), 0
        )
        signals |= dict.fromkeys(("estimate", "answers", "token_mean"), self.confidence)
        signals |= {"reading": self.chance, "retrieval": self.fit, "covered": 1 - self.unread}
        promises = (promised(line.quote, [line]) for line in self.sources if line.kind is not SourceKind.FIELD)
        score = Score(self.confidence, signals, [], True, next(filter(None, promises), None), Doubt())
        return Candidate(question, Draft((Claim(self.text, self.sources),), self.sources), score)
