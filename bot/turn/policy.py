"""From a score to a decision."""

import re

from bot.handoff.reasons import Reason
from bot.signals.scorer import Score
from models.conversations import Decision

ANSWER_FROM = 0.6
HEDGE_FROM = 0.4
# A guess about these costs the shopper or the shop real money, or worse, so it is never offered as a maybe.
NEVER_HEDGED = re.compile(
    r"[$€£%]|\b(prices?|costs?|fees?|charge\w*|free|refund\w*|return\w*|exchang\w*|discount\w*|warrant\w*|guarantee\w*|"
    r"exception\w*|safe\w*|toxic|allerg\w*)\b",
    re.I,
)


def decide(score: Score, subject: str) -> tuple[Decision, Reason]:
    """The decision on a low-risk draft. `subject` is the question and the draft together."""
    if score.promise:
        return Decision.ESCALATE, Reason.PROMISE
    if not score.grounded:
        return Decision.ESCALATE, Reason.UNSUPPORTED
    if score.confidence >= ANSWER_FROM:
        return Decision.ANSWER, Reason.CONFIDENT
    if score.confidence >= HEDGE_FROM and not NEVER_HEDGED.search(subject):
        return Decision.HEDGE, Reason.UNSURE
    return Decision.ESCALATE, Reason.LOW_CONFIDENCE
