"""One turn, top to bottom. Nothing here stores anything or pages anyone."""

import logging
import re
from dataclasses import replace

from bot.handoff.reasons import Reason
from bot.knowledge.questions import ASKS, Said
from bot.language import fold
from bot.risk.classifier import Tag
from bot.risk.intents import HUMAN, OFF_TOPIC, ORDER_STATUS, SMALL_TALK
from bot.turn import answering, orders, wording
from bot.turn.replies import Inquiry, Memory, Reply
from bot.turn.shop import Shop
from models.conversations import Decision, Risk

log = logging.getLogger(__name__)

ABOUT_A_PRODUCT = {"product", "price", "stock", "sizing"}
MOST_QUESTIONS_BACK = 2


def respond(inquiry: Inquiry, shop: Shop) -> Reply:
    """The reply to a message. Whatever goes wrong on the way, the reply is a handoff and never an error."""
    try:
        tag = _classify(inquiry, shop)
        reply = replace(_route(inquiry, tag, shop), tag=tag)
    except Exception:
        log.exception("A turn failed")
        reply = failed()
    return finished(reply, inquiry)


def resumed(message: str, page: str | None, history: tuple[Said, ...], shop: Shop) -> Inquiry:
    """An inquiry for a conversation that was never stored, with the order details that its history gave."""
    memory = Memory()
    for said in history:
        if said.by_shopper:
            earlier = Inquiry(said.text, memory=memory)
            memory = orders.noted(earlier) if _classify(earlier, shop).intent == ORDER_STATUS else Memory()
    return Inquiry(message, page, history, memory)


def failed() -> Reply:
    return Reply(Decision.ESCALATE, Reason.TURN_FAILED, "")


def finished(reply: Reply, inquiry: Inquiry) -> Reply:
    """The reply with its memory brought up to date and, for a handoff, its wording."""
    memory = reply.memory if reply.memory.finding_order else inquiry.memory
    asks_back = reply.decision is Decision.CLARIFY and reply.reason is not Reason.SMALL_TALK
    asked_back = memory.asked_back + 1 if asks_back else 0
    if asked_back > MOST_QUESTIONS_BACK:
        reply, asked_back = replace(reply, decision=Decision.ESCALATE, reason=Reason.STILL_UNCLEAR), 0
    if reply.decision is Decision.ESCALATE:
        reply = replace(
            reply, text=wording.handoff(reply.reason, reply.tag.intent, waiting=inquiry.waiting), choices=()
        )
    failed_lookups = max(reply.memory.failed_lookups, inquiry.memory.failed_lookups)
    return replace(
        reply, memory=reply.memory.model_copy(update={"asked_back": asked_back, "failed_lookups": failed_lookups})
    )


def _classify(inquiry: Inquiry, shop: Shop) -> Tag:
    if orders.is_only_details(inquiry.message) and (
        inquiry.memory.finding_order or all(orders.details(inquiry.message))
    ):
        return Tag(ORDER_STATUS, Risk.MEDIUM, 1.0)
    tag = shop.classifier.classify(inquiry.message)
    return (
        Tag(ORDER_STATUS, Risk.MEDIUM, tag.confidence)
        if tag.risk is not Risk.HIGH and orders.is_lookup(inquiry, tag)
        else tag
    )


def _route(inquiry: Inquiry, tag: Tag, shop: Shop) -> Reply:
    if tag.risk is Risk.HIGH:
        return _hand_off(inquiry, tag, shop)
    if tag.intent == ORDER_STATUS:
        return orders.look_up(inquiry, shop.actions)
    if tag.intent == SMALL_TALK:
        thanked = re.search(r"thank|thx|cheers|bye|great|perfect|\bok", fold(inquiry.message))
        return Reply(Decision.CLARIFY, Reason.SMALL_TALK, wording.ANYTHING_ELSE if thanked else wording.GREETING)

    question = shop.knowledge.understand(inquiry.message, inquiry.page, inquiry.history)
    reply = answering.answer(inquiry, question, shop)
    if tag.intent == OFF_TOPIC and reply.decision is not Decision.ANSWER and not question.named:
        return replace(reply, decision=Decision.DECLINE, reason=Reason.OFF_TOPIC, text=wording.OFF_TOPIC, choices=())
    return answering.ask_which_product(question, reply, about_a_product=tag.intent in ABOUT_A_PRODUCT)


def _hand_off(inquiry: Inquiry, tag: Tag, shop: Shop) -> Reply:
    reply = Reply(Decision.ESCALATE, Reason.HIGH_RISK, "")
    if tag.intent == HUMAN or not ASKS.search(fold(inquiry.message)):
        return reply
    # A risky question still gets a draft, held back, since the line that it points at saves the agent a search.
    question = shop.knowledge.understand(inquiry.message, inquiry.page, inquiry.history)
    return replace(reply, attempt=answering.answer(inquiry, question, shop).attempt)
