"""Which part of a draft is in doubt, so that a hedge can name it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.answers.drafts import Draft
from bot.answers.signals import admissions, facts
from bot.answers.signals.grounding import Sentence
from bot.core.text import stem
from bot.knowledge import matching
from bot.knowledge.questions import Query, core
from bot.runtime import Encoders
from bot.runtime.asking import USUAL_WORDS

UNSTEADY = 0.5
"""With less agreement than this, a model that writes is guessing."""
MANY_KINDS = 2


@dataclass(frozen=True)
class Doubt:
    unmentioned: tuple[str, ...] = ()
    """Words of the question that its sources never come near."""
    sentence: str = ""
    """One that its sources bear out only in part."""
    inferred: tuple[str, ...] = ()
    unsteady: bool = False
    stated_reason: str = ""
    """The model's own, for staff. It is never scored, so no shopper may see it."""
    forbids_answer: bool = False
    """The draft may be offered as a hedge at best, however high its confidence."""


def doubt_about(
    draft: Draft,
    question: Query,
    sentences: Sequence[Sentence],
    signals: Mapping[str, float | None],
    *,
    quoted: bool,
    encoders: Encoders,
) -> Doubt:
    evidence = " \n".join(f"{source.title} {source.text}" for source in draft.cited)
    asked = core(question.as_put_to(draft.cited[0]) if draft.cited else question.text)
    inferred = tuple(claim.text for claim in draft.claims if claim.inferred)
    weak = [sentence.text for sentence in sentences if not sentence.supported and sentence.text not in inferred]
    codes = [code.upper() for code in facts.missing_codes(asked, evidence)]
    # A reader's samples only replay its logprobs, and two lines that both answer would count as disagreeing.
    unsteady = not quoted and (agreement := signals["agreement"]) is not None and agreement < UNSTEADY
    admitted = inferred or signals["stated"] == 0 or admissions.wavers(draft)
    return Doubt(
        unmentioned=tuple(codes or _unmentioned(asked, evidence, encoders))[:2],
        sentence=weak[0] if weak else "",
        inferred=inferred,
        unsteady=unsteady,
        stated_reason=draft.stated_reason,
        forbids_answer=bool(weak or codes or unsteady or admitted or signals["near_miss"]),
    )


def _unmentioned(asked: str, evidence: str, encoders: Encoders) -> list[str]:
    """A word that questions of many kinds use, such as "send", is only the shopper's way of asking."""
    missing = matching.unmentioned(encoders.embedder(), asked, evidence)
    return [word for word in missing if sum(stem(word) in usual for usual in USUAL_WORDS.values()) < MANY_KINDS]
