"""With no trusted model: a template's answer, a quotation, a suggestion or a question back."""

import logging
from dataclasses import replace

from bot.answers import computed
from bot.answers.computed.findings import Finding
from bot.answers.paraphrasing import paraphrase
from bot.answers.quoting import best_quotation
from bot.answers.signals.scorer import CLEAR
from bot.conversations.reasons import Reason
from bot.core.intents import ABOUT_A_PRODUCT
from bot.core.text import terms, words
from bot.knowledge.catalogue import recommending
from bot.knowledge.questions import ASKS, PRONOUN, Query
from bot.llm.model import ModelFailed
from bot.locales import chat
from bot.runtime.asking import SHOPPING, Asks
from bot.turn.dialogue import Dialogue
from bot.turn.flows import suggestions
from bot.turn.flows.vetting import vetted
from bot.turn.outcomes import Answer, Ask, Attempt, Decline, Handoff, Outcome
from bot.turn.shop import Shop
from bot.understanding.commands import Question, Topic

log = logging.getLogger(__name__)

LIKELY = 0.6
"""From this confidence the shop's words seem to answer, which steers the dialogue whatever the shop's budget."""
SURE = 0.92
"""A computed answer that is so sure is not compared with a quotation."""
DESPITE_A_GUESS = 0.75
"""A page's line that answers so well needs no product. A product's own line may be of the wrong one."""
ON_THE_SUBJECT = 0.3
"""A relevance. The close reading alone would take any product's care advice for an answer about "it"."""
OVERVIEW = {"it", "the", "this", "tell", "me", "more", "about", "can", "you", "what", "is", "info", "details", "on"}
"""A question with no other words than these and a product's name asks nothing in particular."""


def reply_to(command: Question, query: Query, dialogue: Dialogue) -> Outcome:
    shop, says_it = dialogue.shop, bool(PRONOUN.search(query.text))
    if len(query.products) == 1 and not query.guessed and set(words(query.about_it)) <= OVERVIEW:
        return suggestions.describe(query.products[0], shop)

    drafted = best_draft(command, query, dialogue)
    likely = drafted if isinstance(drafted, Answer) and drafted.attempt.confidence >= LIKELY else None
    if not likely and _needs_narrowing(query):
        return Ask(Reason.FRAGMENT, chat.WHAT_NEED)
    if asking := _which_product(command, query, likely, drafted.attempt, shop):
        return asking
    # A bare number is in many a sentence by chance.
    if _is_a_fragment(command, query) and not (likely and (likely.cards or any(map(str.isalpha, query.text)))):
        return Ask(Reason.FRAGMENT, chat.SAY_MORE, attempt=drafted.attempt)
    if command.topic is Topic.OFF_TOPIC and not (likely or query.named or (query.products and says_it)):
        return Decline(drafted.attempt)
    return drafted if shop.model.is_local else _or_a_paraphrase(drafted, command, query, dialogue)


def _or_a_paraphrase(own: Answer | Handoff, command: Question, query: Query, dialogue: Dialogue) -> Answer | Handoff:
    """A model that is not trusted is asked only where the local models are unsure, so it can take no answer away."""
    shop, to_beat = dialogue.shop, min(own.attempt.confidence, CLEAR)
    if (to_beat == CLEAR and _is_sendable(own)) or own.reason is Reason.CONFLICT:
        return own
    try:
        candidate = paraphrase(query, shop.knowledge, shop.model, shop.allowance(), shop.settings.audit_share)
    except ModelFailed as failure:
        log.warning("%s failed: %s", shop.model.name, failure)
        return own
    theirs = vetted(candidate, command.words, dialogue) if candidate else own
    is_better = _is_sendable(theirs) and theirs.attempt.confidence > to_beat
    return theirs if is_better or not own.attempt.text else own


def _is_sendable(outcome: Answer | Handoff) -> bool:
    return isinstance(outcome, Answer) and not outcome.attempt.doubt.forbids_answer


def best_draft(command: Question, query: Query, dialogue: Dialogue) -> Answer | Handoff:
    shop = dialogue.shop
    finding = computed.find(query, shop.knowledge)
    by_template = _by_template(finding, command, query, dialogue) if finding else None
    if finding and by_template and computed.settles(finding, query):
        return by_template
    if by_template and by_template.reason is Reason.CONFLICT:  # The reader weighs both lines.
        by_template = None
    if by_template and by_template.attempt.confidence >= SURE:
        return by_template
    quotation = best_quotation(query, shop.knowledge, shop.settings.audit_share)
    quoted = vetted(quotation, command.words, dialogue) if quotation else Handoff(Reason.NO_ANSWER)
    if not by_template or (quoted.reason is Reason.CONFLICT and quoted.attempt.confidence >= LIKELY):
        return quoted
    if not (isinstance(quoted, Answer) and quoted.attempt.confidence > by_template.attempt.confidence):
        return by_template
    if finding and {line.key for line in quoted.attempt.sources} <= {line.key for line in finding.sources}:
        return _by_template(replace(finding, seconded=quoted.attempt.confidence), command, query, dialogue)
    return quoted


def _by_template(finding: Finding, command: Question, query: Query, dialogue: Dialogue) -> Answer | Handoff:
    outcome = vetted(finding.as_candidate(query), command.words, dialogue)
    if isinstance(outcome, Answer) and finding.family in ("advice", "browsing"):
        return replace(outcome, reason=Reason.RECOMMENDED, cards=suggestions.on_offer(outcome.cards))
    return outcome


def _is_a_fragment(command: Question, query: Query) -> bool:
    """A word or two that neither asks anything nor continues an earlier question."""
    is_short = len([word for word in words(command.words) if word not in ("the", "one")]) <= 2
    return is_short and len(terms(query.text)) <= 3 and not ASKS.search(query.text.rstrip("?"))


def _needs_narrowing(query: Query) -> bool:
    """They want help with choosing, and have said neither what for nor at what price."""
    need = recommending.need_in(query)
    return query.asking.asks is Asks.ADVICE and not (need.wanted or need.is_about_price or need.instead_of)


def _which_product(command: Question, query: Query, likely: Answer | None, attempt: Attempt, shop: Shop) -> Ask | None:
    """Ask back instead of replying, if the reply depends on a product that the shopper has not pinned down."""
    if likely and attempt.sample is None:  # A template wrote it, for just the products that were meant.
        return None
    if likely and attempt.sources[0].shared:
        return None
    if not query.products and command.topic.intent in ABOUT_A_PRODUCT and "it" in words(query.text):
        return Ask(Reason.WHICH_PRODUCT, chat.WHICH_PRODUCT, attempt=attempt)  # No page can say what "it" is.
    if likely and attempt.sources[0].product is None and attempt.sources[0].relevance >= ON_THE_SUBJECT:
        return None
    if likely and attempt.sources[0].product is None and attempt.confidence >= DESPITE_A_GUESS and query.guessed:
        return None
    is_only_a_name = query.named and set(words(query.about_it)) <= OVERVIEW
    is_about_a_product = command.topic.intent in ABOUT_A_PRODUCT or is_only_a_name
    if query.guessed or (len(query.products) > 1 and is_about_a_product and query.asking.asks not in SHOPPING):
        choices = suggestions.choices([product.handle for product in query.products], command.topic, shop)
        text = chat.which_of([choice.text for choice in choices], guessed=query.guessed)
        return Ask(Reason.WHICH_PRODUCT, text, choices, attempt=attempt)
    if not query.products and is_about_a_product and PRONOUN.search(query.text):
        return Ask(Reason.WHICH_PRODUCT, chat.WHICH_PRODUCT, attempt=attempt)
    return None
