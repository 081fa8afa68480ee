"""The memory that a turn leaves: what its flows have changed, and what its reply has asked and offered."""

from collections.abc import Sequence

from bot.turn.dialogue import Dialogue
from bot.turn.effects import AlertSet, EmailLeft, LeftTheQueue
from bot.turn.memory import Memory
from bot.turn.outcomes import Answer, Ask, Card, Choice, Handoff, Hedge, Step
from bot.understanding.commands import Confirm, Question, SetDetails

MOST_MATTERS = 20


def memory_after(steps: list[Step], choices: Sequence[Choice], cards: Sequence[Card], dialogue: Dialogue) -> Memory:
    memory = dialogue.memory
    offered = tuple(choice.product for choice in choices if choice.product) or tuple(card.handle for card in cards)
    queries = [step.query for step in steps if step.query]
    products = [each.products[0].handle for each in queries if len(each.products) == 1 and not each.guessed]
    if cards:
        products.append(cards[0].handle if len(offered) == 1 else "")
    asks_back = any(isinstance(step.outcome, Ask) and step.outcome.is_a_try for step in steps)
    return memory.but(
        buttons={choice.text: choice.command for choice in choices if choice.command},
        last_reply=_last_reply(steps, dialogue),
        language=dialogue.language,
        product=(products[-1] or None) if products else memory.product,
        offered=offered,
        asked_back=memory.asked_back + 1 if asks_back else 0,
        with_the_team=_with_the_team(steps, dialogue),
        answers_an_agent=False,
    )


def _last_reply(steps: list[Step], dialogue: Dialogue) -> str:
    if any(isinstance(effect, EmailLeft) for effect in dialogue.effects):
        return "saved_an_email"
    if any(isinstance(effect, AlertSet) for effect in dialogue.effects):
        return "set_an_alert"
    return "answered" if any(isinstance(step.outcome, Answer | Hedge) for step in steps) else "other"


def _with_the_team(steps: list[Step], dialogue: Dialogue) -> tuple[str, ...]:
    has_left = any(isinstance(effect, LeftTheQueue) for effect in dialogue.effects)
    matters = list(dialogue.memory.with_the_team if dialogue.inquiry.waiting and not has_left else ())
    for step in steps:
        is_new = isinstance(step.command, Question) or step.tag.intent not in matters
        only_follows_up = bool(matters) and isinstance(step.command, SetDetails | Confirm)
        if isinstance(step.outcome, Handoff) and is_new and not only_follows_up:
            matters.append(step.tag.intent)
    return tuple(dict.fromkeys(matters) if len(matters) > MOST_MATTERS else matters)
