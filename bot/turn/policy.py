"""From a scored draft to a decision: the one place where the shop's budget has a say."""

import re
from dataclasses import replace

from bot.handoff.reasons import Reason
from bot.trust.rule import Rule, Signals
from bot.turn import wording
from bot.turn.replies import Choice, Reply
from models.conversations import Decision, Risk

# A guess about these costs the shopper or the shop real money, or worse, so it is never offered as a maybe.
NEVER_HEDGED = re.compile(
    r"[$€£%]|\b(prices?|costs?|fees?|charge\w*|free|refund\w*|return\w*|exchang\w*|discount\w*|warrant\w*|guarantee\w*"
    r"|how much (is|are|for)|pay\w*|dollars?|euros?|tax\w*|dut(y|ies)|coupons?|exception\w*"
    r"|\w*safe\w*|toxic|poison\w*|chok\w*|flammable|harm\w*|danger\w*|\w*allerg\w*)\b",
    re.I,
)


def decide(reply: Reply, rule: Rule) -> Reply:
    """Send, hedge or hold back a proposed answer. Any other reply only has its draft's confidence corrected."""
    if not reply.attempt.signals:
        return reply
    is_proposed = reply.reason is Reason.CONFIDENT
    attempt = replace(
        reply.attempt,
        confidence=rule.confidence(reply.attempt.signals),
        sendable=is_proposed and not reply.attempt.doubt.forbids_answer,
    )
    reply = replace(reply, attempt=attempt, drafts=(attempt,))
    decision = weigh(rule, attempt.signals, f"{attempt.question} {attempt.text}", sendable=attempt.sendable)
    if not is_proposed or decision is Decision.ANSWER:
        return reply
    if decision is Decision.HEDGE and reply.tag.risk is Risk.LOW:
        text, choices = wording.hedge(attempt.text, attempt.confidence, attempt.doubt), (Choice(wording.ASK_THE_TEAM),)
        return replace(reply, decision=Decision.HEDGE, reason=Reason.UNSURE, text=text, choices=choices, cards=())
    return replace(reply, decision=Decision.ESCALATE, reason=Reason.LOW_CONFIDENCE, text="", cards=())


def weigh(rule: Rule, signals: Signals, subject: str, *, sendable: bool) -> Decision:
    """For a draft that has passed the guards. `subject` is the question and the draft together."""
    if sendable and rule.answers(signals):
        return Decision.ANSWER
    return Decision.HEDGE if rule.hedges(signals) and not NEVER_HEDGED.search(subject) else Decision.ESCALATE
