"""One turn, top to bottom. Nothing here stores anything or pages anyone."""

import logging

from bot.core.snapshot import snapshot
from bot.handoff.reasons import Reason
from bot.knowledge.questions import Said
from bot.turn import mail
from bot.turn.dialogue import Dialogue, advance
from bot.turn.flows import lookups
from bot.turn.gate import gate
from bot.turn.inquiry import Inquiry
from bot.turn.outcomes import Handoff, Step
from bot.turn.rendering import render, text_of
from bot.turn.reply import Reply
from bot.turn.routing import route
from bot.turn.shop import Shop
from bot.turn.state import State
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
    dialogue, envelope = Dialogue(inquiry, shop), inquiry.envelope
    if envelope and mail.is_for_a_person(inquiry, envelope):
        return failed(inquiry, Reason.UNREADABLE)
    understood = mail.read(inquiry, envelope, shop) if envelope else shop.interpreter.read(inquiry.situation)
    steps = route(understood, dialogue)
    steps = gate(steps, dialogue)
    return render(steps, understood, advance(dialogue.state, steps), dialogue)


def failed(inquiry: Inquiry, reason: Reason = Reason.TURN_FAILED) -> Reply:
    text = text_of([Step(Handoff(reason))], is_waiting=inquiry.waiting)
    return Reply(Decision.ESCALATE, reason, text, memory=inquiry.memory)


def resumed(message: str, page: str | None, history: tuple[Said, ...], shop: Shop) -> Inquiry:
    """An inquiry for a conversation that was never stored, with what its history left to remember."""
    state = State()
    for said in history:
        if said.by_shopper:
            parts = shop.local_interpreter.read(Inquiry(said.text, memory=state).situation).parts
            own = [part for part in parts if lookups.is_about_an_order(part)]
            state = lookups.noted(state, own[-1].details) if own else state.but(finding_order=False)
    if history and not history[-1].by_shopper:  # The bot names what it offers in full.
        listings, text = shop.knowledge.index().listings.values(), history[-1].text
        named = sorted((text.index(each.title), each.handle) for each in listings if each.title in text)
        state = state.but(offered=tuple(handle for _, handle in named))
    return Inquiry(message, page, history, state)
