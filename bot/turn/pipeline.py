"""One turn, top to bottom. Nothing here stores anything or pages anyone."""

import logging
from dataclasses import replace

from bot.conversations.reasons import Reason
from bot.core.snapshot import snapshot
from bot.llm.model import ModelFailed
from bot.turn import mail
from bot.turn.dialogue import Dialogue
from bot.turn.executor import execute_all
from bot.turn.gate import gate
from bot.turn.inquiry import Inquiry
from bot.turn.outcomes import Handoff, Step
from bot.turn.rendering import render, text_of
from bot.turn.reply import Reply
from bot.turn.shop import Shop
from bot.understanding import exact
from bot.understanding.risk_floor import with_risk_floor
from bot.understanding.situation import Reading
from models.conversations import Decision

log = logging.getLogger(__name__)


def respond(inquiry: Inquiry, shop: Shop) -> Reply:
    """The reply to a message. Whatever goes wrong on the way, the reply is a handoff and never an error."""
    try:
        with snapshot():
            reply = _reply(inquiry, shop)
    except Exception:
        log.exception("A turn failed")
        reply = failed(inquiry)
    return mail.as_a_letter(reply, inquiry.envelope) if inquiry.envelope else reply


def _reply(inquiry: Inquiry, shop: Shop) -> Reply:
    if mail.is_for_a_person(inquiry):
        return failed(inquiry, Reason.UNREADABLE)
    reading = read(inquiry, shop)
    dialogue = Dialogue(inquiry, shop, reading)
    steps = execute_all(reading.commands, dialogue)
    steps = gate(steps, dialogue)
    return render(steps, dialogue)


def read(inquiry: Inquiry, shop: Shop) -> Reading:
    """What the shopper wants. There are no commands for a file with no words, or if the model has failed."""
    situation = inquiry.situation
    reading = Reading(inquiry.pressed or exact.commands_in(situation), is_exact=True)
    if situation.message and not reading.commands:
        try:
            reading = shop.interpreter.read(situation)
        except ModelFailed as failure:
            log.warning("%s failed: %s", shop.model.name, failure)
    commands = with_risk_floor(reading.commands, situation)
    return replace(reading, commands=mail.from_its_sender(commands, inquiry))


def without_a_model(inquiry: Inquiry) -> Reply:
    reply = failed(inquiry, Reason.MODEL_FAILED)
    return mail.as_a_letter(reply, inquiry.envelope) if inquiry.envelope else reply


def failed(inquiry: Inquiry, reason: Reason = Reason.TURN_FAILED) -> Reply:
    text = text_of([Step(Handoff(reason))], is_waiting=inquiry.waiting)
    with_the_team = (*(inquiry.memory.with_the_team if inquiry.waiting else ()), "unknown")
    return Reply(Decision.ESCALATE, reason, text, memory=inquiry.memory.but(buttons={}, with_the_team=with_the_team))
