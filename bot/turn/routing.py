"""Send each part of a message to its flow. Digressions are handled here, once, for every step of every request."""

import logging
from contextlib import suppress
from dataclasses import replace

from actions.stores import StoreDown
from bot.core.intents import DAMAGED_OR_MISSING, HUMAN, ORDER_STATUS
from bot.handoff.reasons import Reason
from bot.knowledge import notices
from bot.knowledge.sources import Kind, Source
from bot.locales import chat
from bot.turn.dialogue import Dialogue
from bot.turn.effects import StoreFailed
from bot.turn.flows import action_replies, codes, filed, foreign, lookups, questions, requests, small_talk, written
from bot.turn.outcomes import Answer, Ask, Attempt, Handoff, Outcome, Step
from bot.understanding.classifier import Tag
from bot.understanding.language_detection import ENGLISH
from bot.understanding.meaning import Act, Arrival, Part, Understanding
from models.conversations import Risk

log = logging.getLogger(__name__)

TRUSTED_INTENT = 0.55
"""How sure the classifier must be of an intent for the shop's fixed reply or own action to be used."""
ABOUT_AN_ORDER = (Reason.REQUEST_DETAILS, Reason.ORDER_DETAILS, Reason.ORDER_NOT_FOUND)
NO_REMINDER_AFTER = {Reason.REQUEST_DETAILS, Reason.ORDER_NOT_FOUND, Reason.WHICH_PRODUCT, Reason.STORE_DOWN}


def route(understood: Understanding, dialogue: Dialogue) -> list[Step]:
    if answered := action_replies.step(understood, dialogue):
        return [answered]
    if taken_back := filed.withdrawal(understood, dialogue):
        grave = [part for part in understood.parts if part.tag.intent in requests.TAKES_OVER]
        return [taken_back, *(Step(Handoff(Reason.HIGH_RISK), part.tag) for part in grave)]
    steps = [Step(Handoff(Reason.ATTACHMENT))] if dialogue.inquiry.has_file else []
    for part in understood.parts:
        if understood.language != ENGLISH and not understood.is_fluent:
            steps.append(foreign.step(part, understood.language, dialogue))
        else:
            steps += _guarded(part, dialogue, may_prepare=understood.language == ENGLISH)
    steps = _with_one_question(steps)
    return steps + _reminder(steps, dialogue)


def _guarded(part: Part, dialogue: Dialogue, *, may_prepare: bool) -> list[Step]:
    try:
        return _steps(part, dialogue, may_prepare=may_prepare)
    except StoreDown as failure:
        log.warning("%s", failure)
        dialogue.effects.append(StoreFailed(str(failure)))
        return [Step(Handoff(Reason.STORE_DOWN), part.tag, part)]


def _steps(part: Part, dialogue: Dialogue, *, may_prepare: bool) -> list[Step]:
    request = dialogue.state.request
    tag = requests.tag_of(request, part) if request else part.tag
    if part.details.code and (refusal := codes.redeem(part.details.code, dialogue)):
        return [Step(refusal, tag, part)]
    if request and may_prepare and not dialogue.proposal and requests.concerns(part, request, dialogue):
        outcome = requests.carry_on(part, request, dialogue)
        return [Step(outcome, requests.tag_of(dialogue.state.request or request, part), part)]

    if request and may_prepare and not dialogue.proposal and requests.is_a_grave_reason(part, request, dialogue):
        outcome = requests.carry_on(part, request, dialogue)
        return [Step(Handoff(Reason.HIGH_RISK), part.tag, part), Step(outcome, tag, part, follows=True)]

    if about_it := filed.asked_again(part, dialogue):
        return [Step(about_it, replace(part.tag, risk=Risk.HIGH), part)]
    if lookups.arrival_in(part) and may_prepare and not request:
        return _not_arrived(part, dialogue)

    is_trusted = part.tag.confidence >= TRUSTED_INTENT
    action = dialogue.shop.custom.get(part.tag.intent) if is_trusted else None
    fixed = _fixed_reply(part.tag, dialogue) if is_trusted else None
    is_withdrawal = part.act is Act.DROP and dialogue.inquiry.waiting and not dialogue.state.finding_order
    if part.tag.risk is Risk.HIGH or (action and not action.read_only) or is_withdrawal:
        steps = _for_a_person(part, dialogue, may_prepare=may_prepare)
        return [Step(fixed, steps[0].tag, part), *steps] if fixed else steps
    if action and may_prepare and not request and (begun := requests.begin(part, dialogue)):
        return [Step(begun, part.tag, part)]
    outcome = fixed or _low_risk(part, dialogue)
    if outcome.reason is Reason.HIGH_RISK:  # The verifier saw what the reading had not.
        return [Step(outcome, Tag(part.tag.intent, Risk.HIGH, 0.0), part)]
    return [Step(_aside(outcome, dialogue) if request else outcome, part.tag, part)]


def _not_arrived(part: Part, dialogue: Dialogue) -> list[Step]:
    """The status comes first. A parcel that the shopper calls lost goes to a person whatever the status is."""
    status = lookups.look_up(part, dialogue)
    is_told = isinstance(status, Answer)  # Then it has only read an order, and is gated like any other status.
    tag = Tag(ORDER_STATUS, Risk.MEDIUM, part.tag.confidence) if is_told else part.tag
    if part.arrival is Arrival.AWAITED:
        return [Step(status, tag, part)]
    handoff = Step(Handoff(Reason.HIGH_RISK), Tag(DAMAGED_OR_MISSING, Risk.HIGH, 1.0), part)
    return [handoff, Step(status, tag, part, follows=isinstance(status, Ask))]


def _low_risk(part: Part, dialogue: Dialogue) -> Outcome:
    if lookups.is_about_an_order(part):
        return lookups.look_up(part, dialogue)
    knowledge = dialogue.shop.knowledge
    stopped = notices.stopping_delivery(knowledge.lessons(), part.question, part.tag.intent)
    if approved := stopped or knowledge.approved_for(part.question):
        return Answer(Reason.CONFIDENT, Attempt(approved.quote, 1.0, (approved,)))
    if chatting := small_talk.reply_to(part, dialogue):
        return chatting
    return questions.reply_to(part, dialogue) if dialogue.shop.model.is_local else written.reply_to(part, dialogue.shop)


def _for_a_person(part: Part, dialogue: Dialogue, *, may_prepare: bool) -> list[Step]:
    """The handoff comes first, so a shopper who stops half-way through a request is still waiting for a person."""
    tag = replace(part.tag, risk=Risk.HIGH)
    draft = questions.draft_for_the_agent(part, dialogue) if dialogue.shop.model.is_local else written.unverified(part)
    handoff = Step(Handoff(Reason.HIGH_RISK, draft), tag, part)
    if tag.intent == HUMAN or dialogue.inquiry.wants_person:
        dialogue.stop_asking()
        return [handoff]
    if dialogue.state.request or dialogue.proposal or not may_prepare:
        return [handoff]
    first = requests.prepare(part, dialogue)
    if isinstance(first, Handoff):
        return [Step(Handoff(Reason.HIGH_RISK, handoff.outcome.attempt, first.note, first.opening), tag, part)]
    return [handoff, Step(first, tag, part, follows=isinstance(first, Ask))] if first else [handoff]


def _fixed_reply(tag: Tag, dialogue: Dialogue) -> Answer | None:
    if not (text := dialogue.shop.house_rules().intents()[tag.intent].reply):
        return None
    return Answer(Reason.FIXED_REPLY, Attempt(text, tag.confidence, (Source(Kind.ANSWER, chat.TEAM_ANSWER, "", text),)))


def _aside(outcome: Outcome, dialogue: Dialogue) -> Outcome:
    """In the middle of a request, nothing else may ask for an order, and a stray word is not worth a question."""
    match outcome:
        case Ask(reason=reason) if reason in ABOUT_AN_ORDER:
            dialogue.remember(finding_order=False, wants_code=False)
            return Handoff(Reason.ORDER_DETAILS)
        case Ask(reason=Reason.FRAGMENT, cards=()):
            return Ask(Reason.SMALL_TALK, chat.NOT_CAUGHT)
    return outcome


def _with_one_question(steps: list[Step]) -> list[Step]:
    """A reply cannot ask back twice. The latest question about an order stands, and other doubts go to a person."""
    asking = [step for step in steps if isinstance(step.outcome, Ask) and step.outcome.reason is not Reason.SMALL_TALK]
    about_an_order = [step for step in asking if step.outcome.reason in ABOUT_AN_ORDER]
    standing = about_an_order[-1:] or asking[:1]
    kept = []
    for step in steps:
        if step not in asking or step in standing or any(step.outcome == each.outcome for each in standing):
            kept.append(step)
        elif step not in about_an_order or step.tag.risk is not standing[0].tag.risk:
            kept.append(replace(step, outcome=Handoff(Reason.LOW_CONFIDENCE, step.outcome.attempt), follows=False))
    return kept


def _reminder(steps: list[Step], dialogue: Dialogue) -> list[Step]:
    """After a digression, a request's question is put again, unless the reply has a question of its own."""
    request = dialogue.state.request
    reasons = {step.outcome.reason for step in steps}
    if reasons & NO_REMINDER_AFTER:
        return []
    if not request:
        return [action_replies.reminder(form, dialogue)] if (form := dialogue.state.form) else []
    with suppress(StoreDown):
        return [Step(requests.remind(request, dialogue), Tag(request.intent, Risk.HIGH, 1.0), follows=True)]
    return []
