"""A question's way to an answer: the shop's own approved words, or else a draft."""

import logging

from bot.answers.computed import SURELY_ASKED
from bot.answers.computed.everyday import EXCEPTIONS, subject_of
from bot.conversations.reasons import Reason
from bot.knowledge import notices
from bot.knowledge.lessons import digest_of
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source
from bot.locales import ENGLISH, chat
from bot.turn.dialogue import Dialogue
from bot.turn.flows import hosted_answers, local_answers
from bot.turn.memory import LastQuestion
from bot.turn.outcomes import Answer, Ask, Attempt, Handoff, Outcome
from bot.understanding.commands import Question
from bot.understanding.exact import ORDINAL, ORDINALS

log = logging.getLogger(__name__)

MOST_TIMES = 2
"""A shopper who asks the same thing once more is not being helped."""


def query_for(command: Question, dialogue: Dialogue) -> Query:
    shop, page = dialogue.shop, command.product or dialogue.inquiry.page
    if written := dialogue.reading.written.get(command):
        return hosted_answers.about_what_it_cites(written, shop)
    if shop.is_trusted():
        return shop.knowledge.as_typed(command.words, page)
    text, listings = command.english or command.words, shop.knowledge.index().listings
    offered = [listings[handle] for handle in dialogue.memory.offered if handle in listings]
    if len(offered) > 1 and (pick := ORDINAL.search(text)) and (place := ORDINALS[pick[1].lower()]) < len(offered):
        text, page = text.replace(pick[0], f"the {offered[place].title}"), offered[place].handle
    return shop.knowledge.understand(text, page, dialogue.history, dialogue.memory.product)


def answer(command: Question, query: Query, dialogue: Dialogue) -> Outcome:
    knowledge = dialogue.shop.knowledge
    if _times_asked(command, dialogue) > MOST_TIMES:
        return Handoff(Reason.REPEATED)
    stopped = notices.stopping_delivery(knowledge.lessons(), query, command.topic.intent)
    if approved := stopped or _approved_for(query, knowledge):
        return Answer(Reason.CONFIDENT, Attempt(approved.quote, 1.0, (approved,)))
    if _is_withheld(command, query, knowledge):
        return Handoff(Reason.WITHHELD)
    if dialogue.shop.is_trusted():
        return _in_passing(hosted_answers.reply_to(command, dialogue), dialogue)
    if dialogue.language == ENGLISH:
        return _in_passing(local_answers.reply_to(command, query, dialogue), dialogue)
    # Nothing between the shop's own line and a person is worth a misunderstanding.
    translated = local_answers.reply_to(command, query, dialogue) if command.english else None
    return translated if isinstance(translated, Answer) else Handoff(Reason.OTHER_LANGUAGE)


def draft_for_the_agent(words: str, dialogue: Dialogue) -> Attempt:
    """A risky question still gets a draft, held back, since the line that it points at saves the agent a search."""
    if dialogue.shop.is_trusted() or "?" not in words or dialogue.language != ENGLISH:
        return Attempt()
    try:
        command = Question(words=words)
        return local_answers.best_draft(command, query_for(command, dialogue), dialogue).attempt
    except Exception:
        log.exception("A handoff goes without its draft")
        return Attempt()


def _approved_for(query: Query, knowledge: Knowledge) -> Source | None:
    """The product in view may be an exception to an everyday answer, which only a draft can tell."""
    approved = knowledge.approved_for(query)
    subjects = (subject for subject, answer in knowledge.lessons().everyday.items() if answer == approved)
    return None if query.products and next(subjects, None) in EXCEPTIONS else approved


def _is_withheld(command: Question, query: Query, knowledge: Knowledge) -> bool:
    if not (withheld := knowledge.lessons().withheld):
        return False
    if not query.asking.subjects:  # A hosted model has read it, and names no everyday question.
        query = knowledge.understand(command.english or command.words)
    subject, chance = subject_of(query, knowledge)
    return subject in withheld and chance >= SURELY_ASKED


def _times_asked(command: Question, dialogue: Dialogue) -> int:
    before, digest = dialogue.memory.question, digest_of(f"{command.words} {dialogue.inquiry.page or ''}")
    times = before.times + 1 if before and before.digest == digest else 1
    dialogue.remember(question=LastQuestion(digest=digest, topic=command.topic, times=times))
    return times


def _in_passing(outcome: Outcome, dialogue: Dialogue) -> Outcome:
    """In the middle of a request, a stray word is not worth a question back."""
    is_stray = isinstance(outcome, Ask) and outcome.reason is Reason.FRAGMENT and not outcome.cards
    return Ask(Reason.SMALL_TALK, chat.NOT_CAUGHT) if is_stray and dialogue.memory.request else outcome
