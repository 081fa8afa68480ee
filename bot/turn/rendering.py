"""Put a turn's outcomes into one reply. What is sure comes first, and the least sure part sets the decision."""

from dataclasses import replace

from bot.answers.computed import SURELY_ASKED
from bot.answers.computed.everyday import subject_of
from bot.conversations.reasons import HELD_BACK, Reason
from bot.core.intents import ORDER_STATUS, POLICY, SHIPPING
from bot.knowledge import notices
from bot.knowledge.notices import Matter
from bot.knowledge.sources import Source
from bot.locales import ENGLISH, chat
from bot.locales.grammar import joined
from bot.turn import translation
from bot.turn.dialogue import Dialogue
from bot.turn.effects import MailCode
from bot.turn.outcomes import ASK_THE_TEAM, Answer, Ask, Attempt, Choice, Decline, Handoff, Hedge, Outcome, Step
from bot.turn.remembering import memory_after
from bot.turn.reply import Reply
from bot.turn.tasks import Confirming
from bot.understanding.commands import Chat
from models.conversations import Risk

SURE = 0.4
"""Below this confidence, the risk may be right but the intent is a guess."""
READING_ORDER = (Answer, Decline, Hedge, Handoff, Ask)
DECIDING_ORDER = (Decline, Answer, Hedge, Ask, Handoff)
NEED_NO_NAME = (Reason.REQUEST_DETAILS, Reason.NOT_POSSIBLE, Reason.SMALL_TALK)
NEEDS_NO_NOTICE = (Reason.SMALL_TALK, Reason.OFF_TOPIC, Reason.WHICH_PRODUCT, Reason.FRAGMENT, Reason.REQUEST_DETAILS)


def render(steps: list[Step], dialogue: Dialogue) -> Reply:
    inquiry, lead = dialogue.inquiry, max(steps, key=_weight)
    outcomes = [step.outcome for step in steps]
    sent = [each for each in outcomes if isinstance(each, Answer | Hedge)]
    asked = next((each for each in reversed(outcomes) if isinstance(each, Ask)), None)
    sources = tuple(dict.fromkeys(source for each in sent for source in each.attempt.sources))

    text = text_of(steps, is_waiting=inquiry.waiting)
    if news := _notices(steps, sources, dialogue):
        text, sources = f"{chat.please_note(' '.join(each.quote for each in news))}\n\n{text}", (*news, *sources)
    choices = next(
        (each.choices for each in reversed(outcomes) if isinstance(each, Ask) and each.choices), _choices(sent)
    )
    cards = tuple(dict.fromkeys(card for each in [*sent, asked] if each for card in each.cards))
    return Reply(
        lead.outcome.decision,
        lead.outcome.reason,
        _in_their_language(text, outcomes, dialogue),
        lead.tag,
        _attempt(lead, steps),
        shown_sources=sources,
        choices=choices,
        cards=cards,
        form=asked.form if asked else None,
        product=_product(lead),
        is_thanked=any(isinstance(each, Chat) and each.kind == "thanks" for each in dialogue.reading.commands),
        drafts=tuple(each.attempt for each in outcomes if each.attempt.signals),
        memory=memory_after(steps, choices, cards, dialogue),
        # A code is mailed only if the shopper is told of it.
        effects=tuple(each for each in dialogue.effects if asked or not isinstance(each, MailCode)),
        proposal=dialogue.proposal,
        owes_a_reply=any(isinstance(each, Handoff) and each.owes_a_reply for each in outcomes),
    )


def text_of(steps: list[Step], *, is_waiting: bool) -> str:
    has_several = len({step.words for step in steps if step.words}) > 1
    paragraphs, handoffs = [], [step.outcome for step in steps if isinstance(step.outcome, Handoff)]
    for kind in READING_ORDER:
        said: dict[str, list[Step]] = {}
        for step in steps:
            if isinstance(step.outcome, kind):
                said.setdefault(_words(step), []).append(step)
        lines = [joined(_naming(own) if has_several else "", words) for words, own in said.items()]
        if kind is Handoff and handoffs:
            paragraphs += [handoff.opening for handoff in handoffs]
            paragraphs.append(joined(*lines, chat.team_asked(is_waiting=is_waiting)))
            paragraphs += [handoff.note for handoff in handoffs]
        else:
            paragraphs += lines
    text = "\n\n".join(filter(None, paragraphs))
    return text.removeprefix(f"{chat.AS_FOR_THE_REST} ")  # With nothing before it, there is no rest.


def _words(step: Step) -> str:
    match step.outcome:
        case Answer(attempt=attempt):
            return attempt.text
        case Hedge(text=text) | Ask(text=text):
            return text
        case Decline():
            return chat.OFF_TOPIC
        case Handoff(reason=reason):
            is_known_risk = reason is Reason.HIGH_RISK and step.tag.confidence >= SURE
            return chat.why_handed_off(reason, step.tag.intent if is_known_risk else None)


def _naming(steps: list[Step]) -> str:
    """Which parts these words are about. A risky part is never repeated, or the bot could be made to say it."""
    words = dict.fromkeys(step.words for step in steps if step.words and not step.follows)
    if not words or isinstance(steps[0].outcome, Answer) or steps[0].outcome.reason in NEED_NO_NAME:
        return ""
    if all(step.tag.risk is not Risk.HIGH for step in steps):
        return chat.as_for(" ".join(words))
    return chat.AS_FOR_THE_REST


def _weight(step: Step) -> tuple[bool, int, bool, int, float]:
    outcome = step.outcome
    decides = not step.follows and outcome.reason is not Reason.SMALL_TALK
    is_filed = outcome.reason is Reason.REQUEST_FILED
    return (
        not step.follows,
        DECIDING_ORDER.index(type(outcome)) * decides,
        is_filed,
        step.tag.risk.level,
        outcome.attempt.confidence,
    )


def _attempt(lead: Step, steps: list[Step]) -> Attempt:
    """The lead's draft. Several answers count as one, which is as sure as its weakest."""
    answers = [step.outcome.attempt for step in steps if isinstance(step.outcome, Answer)]
    if not isinstance(lead.outcome, Answer) or len(answers) == 1:
        return lead.outcome.attempt
    text = "\n\n".join(dict.fromkeys(each.text for each in answers))
    sources = tuple(source for each in answers for source in each.sources)
    return replace(min(answers, key=lambda each: each.confidence), text=text, sources=sources, sample=None)


def _choices(sent: list[Answer | Hedge]) -> tuple[Choice, ...]:
    if any(isinstance(each, Hedge) for each in sent):
        return (ASK_THE_TEAM,)
    return tuple(choice for each in sent if isinstance(each, Answer) for choice in each.choices)


def _product(step: Step) -> str | None:
    if not (question := step.query) or len(question.products) != 1:
        return None
    return question.products[0].handle if question.named or step.tag.intent not in (SHIPPING, POLICY) else None


def _notices(steps: list[Step], shown: tuple[Source, ...], dialogue: Dialogue) -> list[Source]:
    """Those that bear on the message come first, whatever else is said, and also when its draft is held back."""
    lessons = dialogue.shop.knowledge.lessons()
    found: dict[str, Source] = {}
    for step in steps:
        if step.words and step.outcome.reason not in NEEDS_NO_NOTICE and lessons.notices:
            cited = step.outcome.attempt.sources if step.outcome.reason in HELD_BACK else shown
            home = dialogue.shop.profile().likely_country
            found |= {each.quote: each for each in notices.bearing_on(lessons, _matter(step, cited, dialogue), home)}
    said = {source.quote for source in shown}
    return [notice for quote, notice in found.items() if quote not in said]


def _matter(step: Step, cited: tuple[Source, ...], dialogue: Dialogue) -> Matter:
    knowledge, page = dialogue.shop.knowledge, dialogue.inquiry.page
    if not step.query:
        subject = "tracking" if step.tag.intent == ORDER_STATUS else None
        return Matter(knowledge.as_typed(step.words, page), step.tag.intent, subject, cited)
    # A hosted model names no everyday question.
    read = step.query if step.query.asking.subjects else knowledge.understand(step.words, page)
    subject, chance = subject_of(read, knowledge)
    question = step.query if step.query.places or not read.places else read
    return Matter(question, step.tag.intent, subject if chance >= SURELY_ASKED else None, cited)


def _in_their_language(text: str, outcomes: list[Outcome], dialogue: Dialogue) -> str:
    """A model's answer is in their language already, and a bare handoff must not wait for a model."""
    shop, language = dialogue.shop, dialogue.language
    is_handed_off = any(isinstance(each, Handoff) for each in outcomes)
    has_more_to_say = dialogue.proposal or any(isinstance(each, Ask) for each in outcomes)
    if language == ENGLISH:
        return text
    if is_handed_off and not (shop.is_trusted() and has_more_to_say):
        return "\n\n".join(filter(None, [chat.HANDOFF_IN.get(language), text]))
    if not shop.is_trusted():
        return "\n".join(filter(None, [chat.IN_ENGLISH.get(language), text]))
    if any(each.attempt.signals for each in outcomes):
        return text
    translated = translation.into(language, text, shop.model, shop.encoders)
    if isinstance(dialogue.task, Confirming) and translated != text:  # What is confirmed is worded by code.
        return f"{translated}\n\n{text}"
    return translated
