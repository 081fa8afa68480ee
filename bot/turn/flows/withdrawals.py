"""A shopper takes something back: the task in hand, a request that is filed, or their wish for the team."""

from bot.conversations.reasons import Reason
from bot.core.intents import DAMAGED_OR_MISSING, GRAVE
from bot.locales import chat, request_news, requests
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.effects import LeftTheQueue, Withdrawn
from bot.turn.flows import cases, own_actions
from bot.turn.flows.order_choice import is_same_order
from bot.turn.inquiry import Filed
from bot.turn.outcomes import ASK_THE_TEAM, Ask, Choice, Handoff
from bot.turn.tasks import FillingCase, FindingOrder, Idle
from bot.understanding.commands import Chat, Reject, Withdraw
from models.approvals import Kind, Stage

MUST_BE_SEEN = {*GRAVE, "unknown"}
"""The team must see these, whatever the shopper says next. The last is a message that the bot could not read."""
ALL_SET = Choice(chat.ALL_SET, Withdraw(words=chat.ALL_SET))


def withdraw(command: Withdraw, dialogue: Dialogue) -> Ask | Handoff:
    still_open = [each for each in dialogue.inquiry.filed if each.is_open]
    if still_open and (isinstance(dialogue.task, Idle) or _names_another(command, still_open, dialogue)):
        return _filed(command, still_open, dialogue)
    is_pressed = command == ALL_SET.command
    may_be_about_the_question = dialogue.memory.asked_back > 0 and isinstance(dialogue.task, Idle)
    has_one_matter = len(dialogue.memory.with_the_team) <= 1 and not may_be_about_the_question
    return _drop(dialogue, is_sure=is_pressed or has_one_matter)


def after_a_no(dialogue: Dialogue) -> Ask:
    """A no ends the task. It does not say that they are done with the team."""
    return _drop(dialogue, is_sure=False)


def _names_another(command: Withdraw, still_open: list[Filed], dialogue: Dialogue) -> bool:
    """Whether it names a filed request, and not the one that is being collected."""

    def names(kind: Kind, number: str | None) -> bool:
        return command.kind in (None, kind) and is_same_order(command.order_number, number)

    request = dialogue.memory.request
    if not (command.kind or command.order_number) or (request and names(request.kind, request.number)):
        return False
    return any(names(each.subject.kind, each.subject.order_name) for each in still_open)


def _drop(dialogue: Dialogue, *, is_sure: bool) -> Ask:
    memory, opening, may_leave = dialogue.memory, chat.NO_PROBLEM, True
    if request := memory.request:
        own_actions.forget(request, dialogue)
        if isinstance(memory.task, FillingCase):
            cases.drop(memory.task, dialogue)
        dialogue.remember(withdrawn=None if request.kind is Kind.CUSTOM else request)
        opening, may_leave = requests.DROPPED, request.intent in memory.with_the_team
    elif isinstance(memory.task, FindingOrder):
        dialogue.remember(order_number=None)
        may_leave = DAMAGED_OR_MISSING in memory.with_the_team
    dialogue.stop_asking()

    if memory.queued or not all(isinstance(each, Withdraw | Reject | Chat) for each in dialogue.reading.commands):
        return Ask(Reason.SMALL_TALK, opening)  # The next request, or the rest of the message, says what happens now.
    if not dialogue.inquiry.waiting:
        return Ask(Reason.SMALL_TALK, joined(opening, chat.WHAT_ELSE))
    if not may_leave or _must_be_seen(dialogue):
        return Ask(Reason.SMALL_TALK, joined(opening, chat.STILL_WITH_THE_TEAM))
    if not is_sure:
        return Ask(Reason.SMALL_TALK, joined(opening, chat.STILL_NEED_THE_TEAM), (ALL_SET,))
    dialogue.effects.append(LeftTheQueue())
    return Ask(Reason.SMALL_TALK, joined(opening, chat.LEFT_THE_QUEUE), (ASK_THE_TEAM,))


def _must_be_seen(dialogue: Dialogue) -> bool:
    inquiry = dialogue.inquiry
    has_a_request = inquiry.has_a_failed_request or any(each.is_open for each in inquiry.filed)
    is_grave = not MUST_BE_SEEN.isdisjoint(dialogue.memory.with_the_team)
    return has_a_request or is_grave or inquiry.envelope is not None or dialogue.shop.profile().is_paused


def _filed(command: Withdraw, still_open: list[Filed], dialogue: Dialogue) -> Handoff:
    """It is only marked, and goes to a person with the shopper's words."""
    meant = [each for each in still_open if is_same_order(command.order_number, each.subject.order_name)] or still_open
    filed = ([each for each in meant if each.subject.kind is command.kind] or meant)[-1]
    last = dialogue.memory.last_filed
    is_the_last = last is not None and (last.kind, last.number) == (filed.subject.kind, filed.subject.order_name)
    dialogue.remember(withdrawn=last if is_the_last else None)
    dialogue.effects.append(Withdrawn(filed.id, dialogue.inquiry.message))
    marked = request_news.marked(filed.subject, may_be_too_late=filed.stage not in (Stage.PENDING, Stage.APPROVED))
    return Handoff(Reason.REQUEST_WITHDRAWN, opening=marked)
