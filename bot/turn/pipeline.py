"""One turn, top to bottom. Nothing here stores anything or pages anyone."""

import logging
import re
from dataclasses import replace

from bot.handoff.reasons import Reason
from bot.knowledge import notices
from bot.knowledge.questions import ASKS, Question, Said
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
        question = shop.knowledge.understand(inquiry.message, inquiry.page, inquiry.history)
        reply = replace(_route(inquiry, question, tag, shop), tag=tag, product=_subject(question, tag))
        return _with_notice(finished(reply, inquiry), question, shop)
    except Exception:
        log.exception("A turn failed")
        return finished(failed(), inquiry)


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


def _route(inquiry: Inquiry, question: Question, tag: Tag, shop: Shop) -> Reply:
    if tag.risk is Risk.HIGH:
        return _hand_off(inquiry, question, tag, shop)
    if tag.intent == ORDER_STATUS:
        return orders.look_up(inquiry, shop.actions)
    if tag.intent == SMALL_TALK:
        thanked = re.search(r"thank|thx|cheers|bye|great|perfect|\bok", fold(inquiry.message))
        return Reply(Decision.CLARIFY, Reason.SMALL_TALK, wording.ANYTHING_ELSE if thanked else wording.GREETING)

    reply = answering.answer(inquiry, question, shop)
    if tag.intent == OFF_TOPIC and reply.decision is not Decision.ANSWER and not question.named:
        return replace(reply, decision=Decision.DECLINE, reason=Reason.OFF_TOPIC, text=wording.OFF_TOPIC, choices=())
    return answering.ask_which_product(question, reply, about_a_product=tag.intent in ABOUT_A_PRODUCT)


def _hand_off(inquiry: Inquiry, question: Question, tag: Tag, shop: Shop) -> Reply:
    reply = Reply(Decision.ESCALATE, Reason.HIGH_RISK, "")
    if tag.intent == HUMAN or not ASKS.search(fold(inquiry.message)):
        return reply
    # A risky question still gets a draft, held back, since the line that it points at saves the agent a search.
    return replace(reply, attempt=answering.answer(inquiry, question, shop).attempt)


def _subject(question: Question, tag: Tag) -> str | None:
    is_about_one = len(question.products) == 1 and (question.named or tag.intent not in ("shipping", "policy"))
    return question.products[0].handle if is_about_one else None


def _with_notice(reply: Reply, question: Question, shop: Shop) -> Reply:
    """A notice that bears on the question comes first, whatever else is said."""
    if reply.reason in (Reason.SMALL_TALK, Reason.OFF_TOPIC, Reason.WHICH_PRODUCT):
        return reply
    sent = reply.attempt.sources if reply.decision in (Decision.ANSWER, Decision.HEDGE) else ()
    notice = notices.bearing_on(shop.knowledge.lessons(), question, reply.tag.intent, sent)
    if not notice or notice.quote in (source.quote for source in sent):
        return reply
    attempt = replace(reply.attempt, sources=(notice, *sent)) if sent else reply.attempt
    return replace(reply, text=wording.after_notice(notice.quote, reply.text), attempt=attempt)
