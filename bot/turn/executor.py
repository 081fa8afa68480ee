"""Do what the shopper wants. Digressions are handled here, once, for every step of every task."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from actions.stores import StoreDown
from bot.conversations.reasons import Reason
from bot.knowledge.questions import Query, Said
from bot.turn.dialogue import Dialogue
from bot.turn.effects import CaseNoted, StoreFailed
from bot.turn.flows import (
    cases,
    chatting,
    codes,
    follow_ups,
    lookups,
    own_actions,
    own_intents,
    questions,
    requests,
    stock_alerts,
    team,
    withdrawals,
)
from bot.turn.memory import Memory
from bot.turn.outcomes import Ask, Handoff, Outcome, Step, Tag
from bot.turn.tasks import Collecting, Confirming, Filling, FillingAlert, FillingCase, FillingForm, FindingOrder, Idle
from bot.understanding.commands import (
    Chat,
    Command,
    Confirm,
    LeaveEmail,
    Question,
    Reaction,
    Reject,
    RunAction,
    SetDetails,
    StartRequest,
    TrackOrder,
    WantPerson,
    WatchStock,
    Withdraw,
    intent_of,
)
from bot.understanding.house_rules import HouseRules
from models.conversations import Risk

log = logging.getLogger(__name__)

MOST_QUESTIONS = 5
"""In one message. Each may cost a call to a model, so the rest go to a person."""
ABOUT_AN_ORDER = (Reason.REQUEST_DETAILS, Reason.ORDER_DETAILS, Reason.ORDER_NOT_FOUND)
ASK_NOTHING = (Reason.SMALL_TALK, Reason.NOT_POSSIBLE)
NO_REMINDER_AFTER = {Reason.REQUEST_DETAILS, Reason.ORDER_NOT_FOUND, Reason.WHICH_PRODUCT, Reason.STORE_DOWN}
RAISE_THE_RISK = (Reason.HIGH_RISK, Reason.REQUEST_OPEN, Reason.REQUEST_WITHDRAWN)


def execute_all(commands: Sequence[Command], dialogue: Dialogue) -> list[Step]:
    own_actions.retire_buttons(dialogue)
    if dialogue.inquiry.message and not commands:
        return [Step(Handoff(Reason.MODEL_FAILED))]
    steps: list[Step] = []
    for command in cases.as_answers(commands, dialogue):
        steps += _steps(command, dialogue, may_ask=sum(step.query is not None for step in steps) < MOST_QUESTIONS)
        dialogue.history += (Said(True, command.words, dialogue.inquiry.page),)
    if dialogue.inquiry.has_file and not any(isinstance(effect, CaseNoted) for effect in dialogue.effects):
        steps.insert(0, Step(Handoff(Reason.ATTACHMENT)))
    steps = _with_one_question(steps)
    return steps + _reminder(steps, dialogue) + _queued(dialogue)


def execute(command: Command, query: Query | None, dialogue: Dialogue) -> list[Outcome]:
    if isinstance(command, SetDetails) and (refusal := codes.redeem(command.code, dialogue)):
        return [refusal]
    match command, dialogue.task:
        case Question() as question, _:
            assert query
            return [stock_alerts.offered_with(questions.answer(question, query, dialogue), question, dialogue)]
        case Chat() as chat, _:
            return [chatting.reply_to(chat, dialogue)]
        case WantPerson() as wish, _:
            return [team.hand_off(wish, dialogue)]
        case SetDetails() | Confirm() | Reject() | LeaveEmail(), FillingCase() as own_case:
            return cases.fill_in(own_case, command.words, dialogue)
        case SetDetails() | Confirm() | LeaveEmail(), FillingAlert() as under_way:
            return [stock_alerts.fill_in(under_way, command.words, dialogue)]
        case WatchStock() as alert, _:
            return [stock_alerts.watch(alert, dialogue)]
        case Withdraw() as withdrawal, Idle() if reply := stock_alerts.take_back(withdrawal, dialogue):
            return [reply]
        case LeaveEmail(email=email), _:
            return team.leave_email(email, dialogue)
        case Withdraw() as withdrawal, _:
            return [withdrawals.withdraw(withdrawal, dialogue)]
        case SetDetails() as details, _ if team.corrects_their_email(details, dialogue):
            return team.leave_email(details.email, dialogue)

        case RunAction() | SetDetails() | Confirm() | Reject() as answer, FillingForm() as form:
            return [own_actions.fill_in(form, answer, dialogue)]
        case RunAction() as action, _:
            return [own_actions.press(action, dialogue)]

        case StartRequest() | SetDetails() as details, Collecting() | Confirming() as task:
            return [requests.amend(task, details, dialogue)]
        case Confirm(), Confirming() as task:
            return [requests.confirm(task, dialogue)]
        case Reject(), Confirming() as task:
            return [requests.reject(task, dialogue)]
        case TrackOrder() as tracking, Collecting() | Confirming() | Filling():
            return [requests.track_meanwhile(tracking, dialogue)]
        case StartRequest() as start, _:
            return requests.start(start, dialogue)
        case SetDetails() as details, Idle() if amendment := follow_ups.as_an_amendment(details, dialogue):
            return requests.start(amendment, dialogue)

        case SetDetails() as details, _ if team.adds_to_their_matter(details, dialogue):
            return [Handoff(Reason.HIGH_RISK), *([lookups.track(details, dialogue)] if details.order_number else [])]
        case TrackOrder() as tracking, _:
            return [lookups.track(tracking, dialogue)]
        case SetDetails() as details, _ if lookups.takes(details, dialogue):
            return [lookups.track(details, dialogue)]
        case Reject(), FindingOrder() | FillingAlert():
            return [withdrawals.after_a_no(dialogue)]
        case Reject(), _:
            return [chatting.after_a_no(dialogue)]
        case Confirm(), _:
            return [chatting.reply_to(Chat(), dialogue)]
    return [chatting.reply_to(Chat(kind="noise"), dialogue)]


def tag_of(command: Command, memory: Memory, rules: HouseRules) -> Tag:
    """A command's risk follows from its intent. What only reacts is as risky as the request that it belongs to."""
    request = memory.request if isinstance(command, Reaction) else None
    intent = request.intent if request else intent_of(command)
    known = rules.intents().get(intent)
    is_for_a_person = request and not isinstance(memory.task, Filling)
    return Tag(intent, Risk.HIGH if is_for_a_person else known.risk if known else Risk.LOW, command.confidence)


def _steps(command: Command, dialogue: Dialogue, *, may_ask: bool) -> list[Step]:
    command = own_intents.as_a_question(command, dialogue) or lookups.as_a_question(command, dialogue) or command
    tag, query = tag_of(command, dialogue.memory, dialogue.shop.house_rules()), None
    if isinstance(command, Question):
        if not may_ask:
            return [Step(Handoff(Reason.NO_ANSWER), tag, command)]
        query = questions.query_for(command, dialogue)
    try:
        outcomes = own_intents.as_ruled(command, tag, dialogue, lambda: execute(command, query, dialogue))
    except StoreDown as failure:
        outcomes = [_store_is_down(failure, dialogue)]
    if tag.risk is not Risk.HIGH and any(outcome.reason in RAISE_THE_RISK for outcome in outcomes):
        tag = replace(tag, risk=Risk.HIGH, intent=team.intent_behind(command, tag.intent, dialogue))
    is_handed_off = any(isinstance(outcome, Handoff) for outcome in outcomes)
    return [Step(each, tag, command, query, follows=is_handed_off and isinstance(each, Ask)) for each in outcomes]


def _with_one_question(steps: list[Step]) -> list[Step]:
    """A reply cannot ask back twice. The latest question about an order stands, and other doubts go to a person."""
    asking = [step for step in steps if isinstance(step.outcome, Ask) and step.outcome.reason not in ASK_NOTHING]
    about_an_order = [step for step in asking if step.outcome.reason in ABOUT_AN_ORDER]
    standing = about_an_order[-1:] or asking[:1]
    kept = []
    for step in steps:
        if step not in asking or step in standing or any(step.outcome == each.outcome for each in standing):
            kept.append(step)
        elif step not in about_an_order or step.tag.risk is not standing[0].tag.risk:
            kept.append(replace(step, outcome=Handoff(Reason.LOW_CONFIDENCE, step.outcome.attempt), follows=False))
    return kept


def _reminder(steps: list[Step], dialogue: Dialogue) -> list[Step]:
    """After a digression, the task's question is put again, unless the reply has a question of its own."""
    if not dialogue.memory.request or {step.outcome.reason for step in steps} & NO_REMINDER_AFTER:
        return []
    task, tag = dialogue.task, tag_of(SetDetails(), dialogue.memory, dialogue.shop.house_rules())
    if isinstance(task, Filling):
        return [Step(own_actions.remind(task, dialogue), tag, follows=True)]
    with suppress(StoreDown):
        return [Step(requests.remind(dialogue.memory.request, dialogue), tag, follows=True)]
    return []


def _queued(dialogue: Dialogue) -> list[Step]:
    """Once a request has ended, the next that the shopper has asked for begins."""
    steps = []
    while dialogue.memory.queued and isinstance(dialogue.task, Idle):
        tag = Tag(dialogue.memory.queued[0].intent, Risk.HIGH, 1.0)
        try:
            outcome = requests.start_the_next(dialogue)
        except StoreDown as failure:
            outcome = _store_is_down(failure, dialogue)
            dialogue.remember(task=Idle(), queued=())
        if isinstance(outcome, Ask) and dialogue.memory.request and not dialogue.inquiry.waiting:
            steps.append(Step(Handoff(Reason.HIGH_RISK, opens_a_request=True), tag))
        steps.append(Step(outcome, tag, follows=isinstance(outcome, Ask)))
    return steps


def _store_is_down(failure: StoreDown, dialogue: Dialogue) -> Handoff:
    log.warning("%s", failure)
    dialogue.effects.append(StoreFailed(str(failure)))
    return Handoff(Reason.STORE_DOWN)
