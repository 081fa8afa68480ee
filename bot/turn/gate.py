"""What may be sent. This is the one place where the shop's budget, recalls, pause and shadow mode have a say."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from bot.conversations.reasons import Reason
from bot.core.profile import Profile
from bot.core.text import is_pleasantry
from bot.locales import ENGLISH
from bot.teaching import recalls
from bot.trust.rule import Rule, Signals
from bot.turn import paused_facts
from bot.turn.dialogue import Dialogue
from bot.turn.hedging import hedge
from bot.turn.outcomes import Answer, Ask, Handoff, Hedge, Outcome, Step
from bot.turn.tasks import FindingOrder
from bot.understanding.commands import Chat, LeaveEmail, Question, Topic
from models.conversations import Decision, Risk
from models.recalls import Recall

MOST_QUESTIONS_BACK = 2


def gate(steps: list[Step], dialogue: Dialogue) -> list[Step]:
    profile = dialogue.shop.profile()
    with dialogue.shop.db.read() as session:
        recalled = recalls.held(session)
    gated = []
    for step in steps:
        if step.outcome.attempt.signals:
            step = replace(step, outcome=_within_budget(step, dialogue))
        if _is_recalled(step, recalled):
            step = replace(step, outcome=Handoff(Reason.RECALLED, replace(step.outcome.attempt, sendable=False)))
        if reason := _held_for(step, dialogue, profile):
            step = replace(step, outcome=Handoff(reason, step.outcome.attempt), follows=False)
        if isinstance(step.outcome, Handoff) and (profile.is_paused or dialogue.inquiry.is_shadowed):
            step = replace(step, outcome=replace(step.outcome, opening=""))
        if reason is Reason.STILL_UNCLEAR and isinstance(dialogue.task, FindingOrder):
            dialogue.stop_asking()
        gated.append(replace(step, outcome=paused_facts.off_its_cards(step.outcome, dialogue.shop)))
    return gated


def weigh(rule: Rule, signals: Signals, text: str, topic: Topic | None, *, sendable: bool) -> Decision:
    """For a draft that no veto has stopped. One that names a sum is about money, whatever was asked."""
    if sendable and rule.answers(signals):
        return Decision.ANSWER
    names_a_sum = any(unicodedata.category(character) == "Sc" for character in text)
    may_hedge = topic is not None and topic.may_be_hedged and not names_a_sum
    return Decision.HEDGE if may_hedge and rule.hedges(signals) else Decision.ESCALATE


def _is_recalled(step: Step, recalled: Sequence[Recall]) -> bool:
    """A doubtful draft counts too, or an agent would be offered it."""
    outcome, question = step.outcome, step.words
    is_offered = isinstance(outcome, Answer | Hedge) or outcome.reason is Reason.LOW_CONFIDENCE
    lines = [recalls.line_of(source) for source in outcome.attempt.sources]
    return is_offered and any(recalls.forbids(each, question, lines) for each in recalled)


def _within_budget(step: Step, dialogue: Dialogue) -> Outcome:
    """Send, hedge or hold back a scored answer. Any other outcome only has its draft's confidence corrected."""
    outcome, draft, rule = step.outcome, step.outcome.attempt, dialogue.shop.rule()
    sendable = isinstance(outcome, Answer) and not draft.doubt.forbids_answer
    draft = replace(draft, confidence=rule.confidence(draft.signals), sendable=sendable)
    # A hedge's own words are English.
    topic = step.command.topic if isinstance(step.command, Question) and dialogue.language == ENGLISH else None
    decision = weigh(rule, draft.signals, draft.text, topic, sendable=sendable)
    if not isinstance(outcome, Answer) or decision is Decision.ANSWER:
        return replace(outcome, attempt=draft)
    if decision is Decision.HEDGE and step.tag.risk is Risk.LOW:
        return Hedge(hedge(draft.text, draft.confidence, draft.doubt), draft)
    return Handoff(Reason.LOW_CONFIDENCE, draft)


def _held_for(step: Step, dialogue: Dialogue, profile: Profile) -> Reason | None:
    """Why a person must see the message, whatever the bot makes of it."""
    inquiry, outcome = dialogue.inquiry, step.outcome
    if isinstance(outcome, Handoff) or isinstance(step.command, LeaveEmail):
        return None
    if step.tag.risk is Risk.HIGH:  # A person has it already, and no model wrote this.
        return Reason.PAUSED if profile.is_paused and isinstance(outcome, Ask) else None
    if inquiry.has_file and outcome.reason not in (Reason.ORDER_DETAILS, Reason.REQUEST_DETAILS):
        return Reason.ATTACHMENT
    is_a_farewell = isinstance(step.command, Chat) and step.command.kind in ("thanks", "goodbye")
    if inquiry.memory.answers_an_agent and not (is_a_farewell and is_pleasantry(inquiry.message)):
        return Reason.RETURNED
    if (
        profile.is_paused
        or step.tag.intent in profile.paused_intents
        or paused_facts.states_one(outcome, dialogue.shop)
    ):
        return Reason.PAUSED
    if inquiry.is_shadowed and isinstance(outcome, Answer | Hedge):
        return Reason.SHADOW
    if isinstance(outcome, Ask) and outcome.is_a_try and dialogue.memory.asked_back >= MOST_QUESTIONS_BACK:
        return Reason.STILL_UNCLEAR
    return None
