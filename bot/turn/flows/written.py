"""A question that the shop's own model has read: verify its draft, or do as it found."""

import logging
import random
from dataclasses import replace

from bot.answers.forms import Result
from bot.answers.signals import verified
from bot.answers.signals.scorer import CLEAR, Score
from bot.answers.verifier import Verdict
from bot.answers.writer import Written
from bot.core.intents import OFF_TOPIC
from bot.handoff.reasons import Reason
from bot.llm import recording
from bot.llm.model import ModelFailed, NoReply
from bot.locales import chat
from bot.turn.attempts import attempt_of, guard
from bot.turn.flows import suggestions
from bot.turn.outcomes import Answer, Ask, Attempt, Decline, Handoff, Outcome
from bot.turn.shop import Shop
from bot.understanding.meaning import Part

log = logging.getLogger(__name__)

WITHIN_REACH = 0.55
"""Below this confidence, not even unanimous samples would make a plain answer of a draft."""


def reply_to(part: Part, shop: Shop) -> Outcome:
    if (written := part.written) is None:
        return Handoff(Reason.MODEL_FAILED)
    if part.tag.intent == OFF_TOPIC and written.result is not Result.ANSWER:
        return Decline()
    match written.result:
        case Result.ANSWER:
            return _verified(part, written, shop)
        case Result.WHICH_PRODUCT:
            choices = suggestions.choices([line.product for line in written.draft.cited if line.product], shop)
            text = chat.which_of([choice.text for choice in choices], guessed=False) if choices else chat.WHICH_PRODUCT
            return Ask(Reason.WHICH_PRODUCT, text, choices)
        case Result.UNCLEAR:
            return Ask(Reason.FRAGMENT, chat.SAY_MORE)
        case Result.CONFLICT:
            return Handoff(Reason.CONFLICT)
        case Result.UNKNOWN:
            return Handoff(Reason.NO_ANSWER)


def unverified(part: Part) -> Attempt:
    """For the agent alone, so it is not worth a second call."""
    draft = part.written.draft if part.written else None
    return Attempt(draft.text, sources=draft.cited, question=part.text) if draft and draft.knows else Attempt()


def _verified(part: Part, written: Written, shop: Shop) -> Answer | Handoff:
    if not written.draft.cited:
        return Handoff(Reason.UNSUPPORTED, unverified(part))
    try:
        verdict = _verdict(written, shop)
    except ModelFailed as failure:
        log.warning("%s could not verify its draft: %s", shop.model.name, failure)
        return Handoff(Reason.MODEL_FAILED, unverified(part))
    score = _scored(written, verdict, shop)
    attempt = attempt_of(part, written.brief, written.draft, score)
    if verdict and verdict.findings.needs_a_person:
        return Handoff(Reason.HIGH_RISK, attempt)
    if reason := guard(score):
        return Handoff(reason, attempt)
    return Answer(Reason.CONFIDENT, attempt, suggestions.cards_for(attempt, shop))


def _verdict(written: Written, shop: Shop) -> Verdict | None:
    """None from a model that is not trusted anyway, if it replies but not in the form asked for."""
    try:
        return shop.verifier.verify(written.brief, written.draft)
    except ModelFailed as failure:
        if isinstance(failure, NoReply) or shop.is_trusted():
            raise
        return None


def _scored(written: Written, verdict: Verdict | None, shop: Shop) -> Score:
    """Samples are drawn only where they could change the decision, and for an audit of the sure."""
    brief, draft, is_trusted = written.brief, written.draft, shop.is_trusted()
    score = verified.score(brief, draft, verdict, shop.encoders, is_trusted=is_trusted)
    is_sendable = not (guard(score) or score.doubt.forbids_answer or (verdict and verdict.findings.needs_a_person))
    may_audit = is_sendable and score.confidence >= CLEAR and not recording.current().is_a_replay
    audited = may_audit and random.random() < shop.settings.audit_share
    if audited or (is_sendable and WITHIN_REACH <= score.confidence < CLEAR):
        draft = replace(draft, samples=shop.drafter.samples(brief, written.allowance))
        score = verified.score(brief, draft, verdict, shop.encoders, is_trusted=is_trusted)
    calls = 0.0 if recording.current().is_a_replay else written.allowance.calls_made + 1.0
    work = {"calls": calls, "audited": float(audited), "trusted": float(is_trusted)}
    return replace(score, signals=score.signals | work)
