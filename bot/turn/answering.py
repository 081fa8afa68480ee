"""A question's way through search, draft, score and decision."""

import logging
import re
from dataclasses import replace

from bot.handoff.reasons import Reason
from bot.knowledge import conflicts
from bot.knowledge.questions import PRONOUN, Question
from bot.knowledge.sources import the
from bot.language import listed
from bot.llm import prompt
from bot.llm.model import ModelFailed
from bot.signals.scorer import score
from bot.turn import policy, wording
from bot.turn.replies import Attempt, Choice, Inquiry, Reply
from bot.turn.shop import Shop
from models.conversations import Decision

log = logging.getLogger(__name__)

MOST_CHOICES = 4


def answer(inquiry: Inquiry, question: Question, shop: Shop) -> Reply:
    sources = shop.knowledge.search(question)
    if not sources:
        return Reply(Decision.ESCALATE, Reason.NO_ANSWER, "")
    try:
        draft = shop.model.draft(prompt.messages(inquiry.message, question, inquiry.history, sources), sources)
    except ModelFailed as failure:
        log.warning("%s failed: %s", shop.model.name, failure)
        return Reply(Decision.ESCALATE, Reason.MODEL_FAILED, "")
    if not draft.knows:
        return Reply(Decision.ESCALATE, Reason.NO_ANSWER, "")

    scored = score(draft, question.text, question.about_it, shop.model.name)
    attempt = Attempt(draft.text, scored.confidence, draft.cited, scored.signals)
    decision, reason = policy.decide(scored, f"{question.text} {draft.text}")
    if decision is not Decision.ESCALATE and (rival := conflicts.rival(draft.cited[0], sources)):
        both = replace(attempt, sources=(draft.cited[0], rival), confidence=attempt.confidence / 2)
        return Reply(Decision.ESCALATE, Reason.CONFLICT, "", attempt=both)
    if decision is Decision.HEDGE:
        return Reply(
            decision, reason, wording.hedge(draft.text), attempt=attempt, choices=(Choice(wording.ASK_THE_TEAM),)
        )
    return Reply(decision, reason, draft.text, attempt=attempt)


def ask_which_product(question: Question, reply: Reply, *, about_a_product: bool) -> Reply:
    """Ask back instead of replying, if the reply depends on a product that the shopper has not pinned down."""
    sources = reply.attempt.sources
    from_a_page = reply.decision is Decision.ANSWER and sources[0].product is None
    if from_a_page or reply.reason is Reason.MODEL_FAILED:
        return reply
    asking = replace(reply, decision=Decision.CLARIFY, reason=Reason.WHICH_PRODUCT, choices=(), cards=())
    is_choosing = reply.decision is Decision.ANSWER and re.search(r"\b(which|any of)\b", question.text)
    if question.guessed or (len(question.products) > 1 and about_a_product and not is_choosing):
        choices = _choices(question)
        names = listed([the(choice.text) for choice in choices], "or")
        return replace(asking, text=wording.which_of(names, guessed=question.guessed), choices=choices)
    if not question.products and about_a_product and PRONOUN.search(question.text):
        return replace(asking, text=wording.WHICH_PRODUCT)
    return reply


def _choices(question: Question) -> tuple[Choice, ...]:
    products = question.products[:MOST_CHOICES]
    choices = []
    for product in products:
        # Products that share a title are told apart by what only one of them is offered in.
        twins = [other for other in products if other is not product and other.title == product.title]
        own = [
            option
            for option in (*product.options, product.brand)
            if all(option not in (*t.options, t.brand) for t in twins)
        ]
        label = f"{product.title} ({next(iter(own), product.handle)})" if twins else product.title
        choices.append(Choice(label, product.handle))
    return tuple(choices)
