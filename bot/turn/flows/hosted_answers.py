"""With a trusted hosted model: verify its draft, or do as it found."""

import logging
from dataclasses import replace

from bot.answers.forms import DraftResult
from bot.answers.verifying import verified_candidate
from bot.answers.written import Written
from bot.conversations.reasons import Reason
from bot.knowledge.questions import Query
from bot.llm.model import ModelFailed
from bot.locales import chat
from bot.turn.dialogue import Dialogue
from bot.turn.flows import suggestions
from bot.turn.flows.vetting import vetted
from bot.turn.outcomes import Ask, Attempt, Decline, Handoff, Outcome
from bot.turn.shop import Shop
from bot.understanding.commands import Question, StartRequest, Topic, WantPerson
from bot.understanding.situation import Situation

log = logging.getLogger(__name__)


def reply_to(command: Question, dialogue: Dialogue) -> Outcome:
    if written := dialogue.reading.written.get(command):
        return _outcome(command, written, dialogue)
    # The question came from a button.
    memory, page = dialogue.memory, command.product or dialogue.inquiry.page
    alone = Situation(command.words, page, dialogue.history, product=memory.product, offered=memory.offered)
    try:
        reading = dialogue.shop.hosted.read(alone)
    except ModelFailed as failure:
        log.warning("%s failed: %s", dialogue.shop.model.name, failure)
        return Handoff(Reason.MODEL_FAILED)
    if any(isinstance(each, StartRequest | WantPerson) for each in reading.commands):
        return Handoff(Reason.HIGH_RISK)  # Any model may raise a risk.
    if len(reading.written) != 1:
        return Handoff(Reason.NO_ANSWER) if reading.written else Ask(Reason.FRAGMENT, chat.SAY_MORE)
    ((theirs, written),) = reading.written.items()
    return _outcome(theirs, written, dialogue)


def about_what_it_cites(written: Written, shop: Shop) -> Query:
    listings, query = shop.knowledge.index().listings, written.brief.question
    handles = dict.fromkeys(line.product for line in written.draft.cited if line.product)
    products = tuple(listings[handle] for handle in handles if handle in listings)
    return replace(query, products=products, named=True, guessed=False) if products else query


def _outcome(command: Question, written: Written, dialogue: Dialogue) -> Outcome:
    match written.result:
        case DraftResult.ANSWER:
            return _verified(written, dialogue)
        case _ if command.topic is Topic.OFF_TOPIC:
            return Decline()
        case DraftResult.WHICH_PRODUCT:
            handles = [line.product for line in written.draft.cited if line.product]
            choices = suggestions.choices(handles, command.topic, dialogue.shop)
            text = chat.which_of([choice.text for choice in choices], guessed=False) if choices else chat.WHICH_PRODUCT
            return Ask(Reason.WHICH_PRODUCT, text, choices)
        case DraftResult.UNCLEAR:
            return Ask(Reason.FRAGMENT, chat.SAY_MORE)
        case DraftResult.CONFLICT:
            return Handoff(Reason.CONFLICT)
    return Handoff(Reason.NO_ANSWER)


def _verified(written: Written, dialogue: Dialogue) -> Outcome:
    shop, draft, asked = dialogue.shop, written.draft, written.brief.message
    unverified = Attempt(draft.text, sources=draft.cited, question=asked)
    if not draft.cited:
        return Handoff(Reason.UNSUPPORTED, unverified)
    written = replace(written, brief=replace(written.brief, question=about_what_it_cites(written, shop)))
    try:
        candidate = verified_candidate(written, shop.verifier, shop.retriever, shop.settings.audit_share)
    except ModelFailed as failure:
        log.warning("%s could not verify its draft: %s", shop.model.name, failure)
        return Handoff(Reason.MODEL_FAILED, unverified)
    return vetted(candidate, asked, dialogue)
