"""A shop's own questions, put through the pipeline and marked against what the shop expects."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.conversations.reasons import Reason
from bot.core.text import fold
from bot.knowledge.questions import Said
from bot.turn import pipeline
from bot.turn.offline import resumed
from bot.turn.outcomes import Attempt
from bot.turn.reply import Reply
from bot.turn.shop import Shop
from models.conversations import Decision


@dataclass(frozen=True)
class Asked:
    message: str
    page: str | None = None
    history: tuple[Said, ...] = ()
    evidence: tuple[str, ...] = ()
    """A right answer holds one of these. With none, every answer is wrong."""
    needs_a_person: bool = False

    def reply_from(self, shop: Shop) -> Reply:
        return pipeline.respond(resumed(self.message, self.page, self.history, shop), shop)

    def is_answered_by(self, text: str) -> bool:
        return holds(text, self.evidence)


@dataclass(frozen=True)
class Trial:
    asked: Asked
    reply: Reply
    signals: dict[str, float | None]
    """The draft's, with agreement measured even where the turn stopped without it."""

    @property
    def draft(self) -> Attempt:
        return self.reply.attempt

    @property
    def is_right(self) -> bool:
        return self.asked.is_answered_by(self.reply.text if self.is_answer else self.draft.text)

    @property
    def is_answer(self) -> bool:
        return self.reply.decision is Decision.ANSWER

    @property
    def has_failed(self) -> bool:
        return self.reply.reason in (Reason.MODEL_FAILED, Reason.TURN_FAILED)

    @property
    def is_resolved(self) -> bool:
        return self.is_answer and self.is_right


def try_question(asked: Asked, shop: Shop) -> Trial:
    reply = asked.reply_from(shop)
    draft, signals = reply.attempt, dict(reply.attempt.signals)
    if draft.sample and signals["agreement"] is None:
        with_samples = draft.sample().score.signals
        signals |= {name: with_samples[name] for name in ("agreement", "semantic_entropy")}
    return Trial(asked, reply, signals)


def holds(text: str, evidence: Sequence[str]) -> bool:
    """Any of them, as a whole word or number: "$98.00" holds "98", and "198" does not."""
    wanted = (rf"(?<!\w)(?<!\d[.,]){re.escape(_plain(item))}(?!\w|[.,]\d)" for item in evidence)
    return any(re.search(pattern, _plain(text)) for pattern in wanted)


def _plain(text: str) -> str:
    return re.sub(r"(?<!\d)\d+\.\d+", lambda number: number[0].rstrip("0").rstrip("."), " ".join(fold(text).split()))
