"""What the shop has tied to an intent: words to say, details to collect, an action of its own, or a higher risk."""

from collections.abc import Callable

from bot.conversations.reasons import Reason
from bot.turn.dialogue import Dialogue
from bot.turn.flows import cases, requests
from bot.turn.outcomes import Handoff, Outcome, Tag
from bot.understanding.commands import (
    Command,
    LeaveEmail,
    Question,
    Reaction,
    RunAction,
    StartRequest,
    WantPerson,
    WatchStock,
)
from models.conversations import Risk

TRUSTED = 0.55
"""How sure the interpreter must be of an intent for the shop's fixed reply or own action to be used."""


def as_a_question(command: Command, dialogue: Dialogue) -> Question | None:
    """A taught intent to which nothing is tied is only a name for a question."""
    if not isinstance(command, RunAction) or command.payload:
        return None
    intent = dialogue.shop.house_rules().intents()[command.intent]
    if intent.risk is Risk.HIGH or intent.reply or intent.name in dialogue.shop.custom:
        return None
    return Question(words=command.words, own_intent=intent.name, confidence=command.confidence)


def as_ruled(command: Command, tag: Tag, dialogue: Dialogue, as_usual: Callable[[], list[Outcome]]) -> list[Outcome]:
    is_pressed = isinstance(command, RunAction) and bool(command.payload)
    if isinstance(command, Reaction | LeaveEmail | WatchStock) or is_pressed:
        return as_usual()
    is_sure = tag.confidence >= TRUSTED
    intent = dialogue.shop.house_rules().intents().get(tag.intent)
    fixed = cases.what_to_say(intent, tag.confidence) if intent and is_sure else []
    if intent and intent.collects and is_sure:
        return cases.take_up(intent, command, dialogue)
    if is_sure and (action := dialogue.shop.custom.get(tag.intent)) and not dialogue.memory.request:
        needs_approval = tag.risk is Risk.HIGH or not action.read_only
        started = requests.start_an_action(command, tag.intent, dialogue, needs_approval=needs_approval)
        return [*fixed, *started] if needs_approval else started
    if isinstance(command, StartRequest | WantPerson):
        return [*fixed, *as_usual()]
    if tag.risk is Risk.HIGH:
        return [*fixed, Handoff(Reason.HIGH_RISK)]
    return fixed or ([Handoff(Reason.CUSTOM_ACTION)] if isinstance(command, RunAction) else as_usual())
