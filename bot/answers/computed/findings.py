from dataclasses import dataclass, field

from bot.answers.candidates import Candidate
from bot.answers.drafts import Claim, Draft
from bot.answers.signals.doubts import Doubt
from bot.answers.signals.promises import promised
from bot.answers.signals.scorer import Score, Signals
from bot.calibration.linear import logit, shipped
from bot.knowledge.questions import Query
from bot.knowledge.sources import Source, SourceKind
from bot.trust.signals import SIGNALS

FAMILIES = ("field", "prices", "side_by_side", "browsing", "advice", "size", "rates", "range", "absent")
OF_A_FIELD = ("field", "prices", "range")
LONGEST_REPLY = 460
LEAST_FIT, WHOLLY = 0.05, 0.95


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
    more: dict[str, float] = field(default_factory=dict)
    """What else speaks for or against it."""
    rival: Source | None = None
    """A line that says otherwise."""
    seconded: float = 0.0
    """The confidence in a quotation of one of its own lines. Saying more than that makes it no less right."""

    @property
    def is_everyday(self) -> bool:
        return self.family == "everyday"

    @property
    def is_approved(self) -> bool:
        return any(source.kind is SourceKind.ANSWER for source in self.sources)

    @property
    def kind(self) -> str:
        """The name of the fitted model that weighs it. Of a certain answer, only the question is in doubt."""
        if self.is_everyday:
            return "everyday" if self.more else "approved"
        return "field" if self.family in OF_A_FIELD else "computed"

    @property
    def evidence(self) -> dict[str, float]:
        families = {family: float(family == self.family) for family in FAMILIES}
        own = {} if self.is_everyday else {"fit": logit(min(max(self.fit, LEAST_FIT), WHOLLY)), **families}
        return {"asked": logit(self.chance), "read": 1 - self.unread, **own, **self.more}

    @property
    def confidence(self) -> float:
        return max(shipped(self.kind).probability(self.evidence), self.seconded)

    def as_candidate(self, question: Query) -> Candidate:
        """Code chose its words, so its one token is as likely as it is right."""
        signals: Signals = dict.fromkeys(SIGNALS) | {"cited": 1.0, "support": 1.0}
        signals |= dict.fromkeys(("invented", "conflict", "near_miss", "calls", "audited"), 0)
        signals |= dict.fromkeys(("estimate", "answers", "token_mean"), self.confidence)
        signals |= {"reading": self.chance, "retrieval": self.fit, "covered": 1 - self.unread}
        promises = (promised(line.quote, [line]) for line in self.sources if line.kind is not SourceKind.FIELD)
        score = Score(self.confidence, signals, [], True, next(filter(None, promises), None), Doubt())
        rivals = tuple(filter(None, [self.rival])) if self.is_everyday else None
        return Candidate(question, Draft((Claim(self.text, self.sources),), self.sources), score, rivals=rivals)
