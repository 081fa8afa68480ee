"""What a shopper has to say to the team: a matter for a person, more about it, or where to write back."""

from bot.conversations.reasons import Reason
from bot.core.intents import HUMAN
from bot.locales import desk, request_news
from bot.turn.dialogue import Dialogue
from bot.turn.effects import EmailLeft
from bot.turn.flows import questions
from bot.turn.outcomes import Ask, Handoff, Outcome
from bot.turn.tasks import Idle
from bot.understanding.commands import INTENT_OF, Command, LeaveEmail, Question, SetDetails, WantPerson
from bot.understanding.situation import Slot
from models.conversations import Risk


def hand_off(command: WantPerson, dialogue: Dialogue) -> Handoff:
    if command.intent == HUMAN:
        if dialogue.task == dialogue.inquiry.memory.task:  # What this very message began is still wanted.
            dialogue.stop_asking()
            dialogue.remember(queued=())
        return Handoff(Reason.HIGH_RISK)
    if asked_after := [each for each in dialogue.inquiry.filed if INTENT_OF.get(each.subject.kind) == command.intent]:
        return Handoff(
            Reason.HIGH_RISK, opening=request_news.still_open(asked_after[-1].subject, asked_after[-1].stage)
        )
    return Handoff(Reason.HIGH_RISK, questions.draft_for_the_agent(command.words, dialogue))


def leave_email(email: str, dialogue: Dialogue) -> list[Outcome]:
    dialogue.effects.append(EmailLeft(email))
    saved = Ask(
        Reason.SMALL_TALK, desk.will_write_to(email) if dialogue.shop.settings.can_mail else desk.cannot_mail(email)
    )
    is_for_nobody = not dialogue.inquiry.waiting and len(dialogue.reading.commands) == 1
    is_a_correction = dialogue.memory.last_reply == "saved_an_email"
    return [Handoff(Reason.HIGH_RISK), saved] if is_for_nobody and not is_a_correction else [saved]


def corrects_their_email(details: SetDetails, dialogue: Dialogue) -> bool:
    is_only_an_email = bool(details.email) and not (details.order_number or details.gap or dialogue.inquiry.envelope)
    is_for_the_order = dialogue.memory.awaited is Slot.ORDER
    return is_only_an_email and dialogue.memory.last_reply == "saved_an_email" and not is_for_the_order


def adds_to_their_matter(details: SetDetails, dialogue: Dialogue) -> bool:
    """With nothing being asked, details are for whoever has the shopper's complaint or request."""
    memory, intents = dialogue.memory, dialogue.shop.house_rules().intents()
    latest = intents.get(memory.with_the_team[-1]) if memory.with_the_team and dialogue.inquiry.waiting else None
    has_a_matter = latest is not None and latest.risk is Risk.HIGH and latest.name != HUMAN
    return has_a_matter and isinstance(dialogue.task, Idle) and not (details.gap or details.code)


def intent_behind(command: Command, own: str, dialogue: Dialogue) -> str:
    """For a command that is harmless by itself, and has turned out to be for a person."""
    if isinstance(command, LeaveEmail):
        return HUMAN
    if isinstance(command, Question) or own in dialogue.shop.custom:
        return own
    filed = [INTENT_OF.get(each.subject.kind, own) for each in dialogue.inquiry.filed if each.is_open]
    return [own, *dialogue.memory.with_the_team, *filed][-1]
