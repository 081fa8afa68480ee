"""What may be sent. This is the one place where the shop's budget, recalls, pause and shadow mode have a say."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core.profile import Profile
from bot.handoff.reasons import Reason
from bot.knowledge import recalls
from bot.trust.rule import Rule, Signals
from bot.turn.dialogue import Dialogue
from bot.turn.hedging import hedge
from bot.turn.outcomes import Answer, Ask, Handoff, Hedge, Outcome, Step
from bot.understanding.language_detection import ENGLISH
from bot.understanding.meaning import Act
from models.conversations import Decision, Risk
from models.recalls import Recall

MOST_QUESTIONS_BACK = 2
# A guess about these costs the shopper or the shop real money, or worse, so it is never offered as a maybe.
NEVER_HEDGED = re.compile(
    r"[$€£%]|\b(prices?|costs?|fees?|charge\w*|free|refund\w*|return\w*|exchang\w*|discount\w*|warrant\w*|guarantee\w*"
    r"|how much (is|are|for)|pay\w*|dollars?|euros?|tax\w*|dut(y|ies)|coupons?|exception\w*"
    r"|\w*safe\w*|toxic|poison\w*|chok\w*|flammable|harm\w*|danger\w*|\w*allerg\w*)\b",
    re.I,
)


def gate(steps: list[Step], dialogue: Dialogue) -> list[Step]:
    rule, profile = dialogue.shop.rule(), dialogue.shop.profile()
    with dialogue.shop.db.read() as session:
        recalled = recalls.held(session)
    gated = []
    for step in steps:
        step = replace(step, outcome=_within_budget(step.outcome, rule, may_hedge=_may_hedge(step)))
        if _is_recalled(step, recalled):
            step = replace(step, outcome=Handoff(Reason.RECALLED, replace(step.outcome.attempt, sendable=False)))
        if reason := _held_for(step, dialogue, profile):
            step = replace(step, outcome=Handoff(reason, step.outcome.attempt), follows=False)
        if isinstance(step.outcome, Handoff) and (profile.is_paused or dialogue.inquiry.is_shadowed):
            step = replace(step, outcome=replace(step.outcome, opening=""))
        if reason is Reason.STILL_UNCLEAR:
            dialogue.remember(finding_order=False)
        gated.append(step)
    return gated


def weigh(rule: Rule, signals: Signals, subject: str, *, sendable: bool) -> Decision:
    """For a draft that has passed the guards. `subject` is the question and the draft together."""
    if sendable and rule.answers(signals):
        return Decision.ANSWER
    return Decision.HEDGE if rule.hedges(signals) and not NEVER_HEDGED.search(subject) else Decision.ESCALATE


def _is_recalled(step: Step, recalled: Sequence[Recall]) -> bool:
    """A doubtful draft counts too, or an agent would be offered it."""
    outcome, question = step.outcome, step.part.text if step.part else ""
    is_offered = isinstance(outcome, Answer | Hedge) or outcome.reason is Reason.LOW_CONFIDENCE
    lines = [recalls.line_of(source) for source in outcome.attempt.sources]
    return is_offered and any(recalls.forbids(each, question, lines) for each in recalled)


def _may_hedge(step: Step) -> bool:
    """What may never be hedged is known by its English words."""
    part = step.part
    is_foreign = part and (part.is_translated or (part.written and part.written.language != ENGLISH))
    return step.tag.risk is Risk.LOW and not is_foreign


def _within_budget(outcome: Outcome, rule: Rule, *, may_hedge: bool) -> Outcome:
    """Send, hedge or hold back a scored answer. Any other outcome only has its draft's confidence corrected."""
    draft = outcome.attempt
    if not draft.signals:
        return outcome
    is_proposed = isinstance(outcome, Answer)
    sendable = is_proposed and not draft.doubt.forbids_answer
    draft = replace(draft, confidence=rule.confidence(draft.signals), sendable=sendable)
    decision = weigh(rule, draft.signals, f"{draft.question} {draft.text}", sendable=sendable)
    if not is_proposed or decision is Decision.ANSWER:
        return replace(outcome, attempt=draft)
    if decision is Decision.HEDGE and may_hedge:
        return Hedge(hedge(draft.text, draft.confidence, draft.doubt), draft)
    return Handoff(Reason.LOW_CONFIDENCE, draft)


def _held_for(step: Step, dialogue: Dialogue, profile: Profile) -> Reason | None:
    """Why a person must see the message, whatever the bot makes of it."""
    inquiry, outcome = dialogue.inquiry, step.outcome
    if isinstance(outcome, Handoff):
        return None
    if step.tag.risk is Risk.HIGH:  # A person has it already, and no model wrote this.
        return Reason.PAUSED if profile.is_paused and isinstance(outcome, Ask) else None
    if inquiry.has_file and outcome.reason not in (Reason.ORDER_DETAILS, Reason.REQUEST_DETAILS):
        return Reason.ATTACHMENT
    if inquiry.memory.answers_an_agent and not (step.part and step.part.act in (Act.THANKS, Act.GOODBYE)):
        return Reason.RETURNED
    if profile.is_paused or step.tag.intent in profile.paused_intents:
        return Reason.PAUSED
    if inquiry.is_shadowed and isinstance(outcome, Answer | Hedge):
        return Reason.SHADOW
    if isinstance(outcome, Ask) and outcome.is_a_try and dialogue.state.asked_back >= MOST_QUESTIONS_BACK:
        return Reason.STILL_UNCLEAR
    return None
