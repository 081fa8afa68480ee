"""The shop's own Rasa actions in a turn. Those that only read run at once, and any other becomes a request."""

import secrets
from dataclasses import replace

from actions.custom import Custom
from actions.identity import Identity
from actions.rasa.payloads import Payload
from actions.rasa.running import Run
from actions.rasa.tracker import ActionMemory, Scene, Utterance
from actions.stores import StoreOrder
from bot.conversations.reasons import Reason
from bot.turn.dialogue import Dialogue
from bot.turn.effects import ActionsRan
from bot.turn.flows.collecting import Collector
from bot.turn.flows.selection import Selection
from bot.turn.outcomes import Answer, Ask, Attempt, Choice, Handoff, Outcome
from bot.turn.tasks import Confirming, Filling, FillingForm, Request
from bot.understanding.commands import Confirm, Reject, RunAction, SetDetails
from models.approvals import Kind

MOST_STALLS = 3
RASA_INTENTS = {"confirm": "affirm", "reject": "deny"}


class ActionCollector(Collector):
    """It finds the order if the action needs one. Then it runs the action, or has it confirmed."""

    def next_step(self, *, consented: Confirming | None = None) -> Outcome:
        dialogue, custom = self.dialogue, _custom(self.request, self.dialogue)
        found = self._find() if custom.needs_order else (None, dialogue.identity)
        if not isinstance(found, tuple):
            return found
        order, identity = found
        if custom.read_only:
            run = _run(self.request, dialogue, order, identity)
            run.perform(custom.name)
            return _outcome(run, self.request, dialogue)
        step = self._conclude(order, identity, Selection(()), None, consented)
        if dialogue.proposal:
            dialogue.proposal.approval.action = custom.name
            dialogue.proposal.approval.slots = dialogue.action_memory.slots
        return step


def begin(request: Request, dialogue: Dialogue) -> Outcome:
    if not (form := _custom(request, dialogue).form):
        return ActionCollector(request, dialogue).next_step()
    run = _run(request, dialogue, None, dialogue.identity)
    run.perform(form)
    return _outcome(run, request, dialogue)


def press(command: RunAction, dialogue: Dialogue) -> Outcome:
    if dialogue.shop.profile().is_paused:
        return Handoff(Reason.PAUSED)
    number, email = dialogue.memory.order_number, dialogue.memory.email
    request = Request(kind=Kind.CUSTOM, intent=command.intent, number=number, email=email, reason=command.words)
    run = _run(request, dialogue, None, dialogue.identity)
    run.press(Payload.read(command.payload))
    return _outcome(run, request, dialogue)


def fill_in(form: FillingForm, answer: RunAction | SetDetails | Confirm | Reject, dialogue: Dialogue) -> Outcome:
    if dialogue.shop.profile().is_paused:
        dialogue.stop_asking()
        return Handoff(Reason.PAUSED)
    payload = (
        Payload.read(answer.payload) if isinstance(answer, RunAction) else Payload(RASA_INTENTS.get(answer.do, ""))
    )
    text = answer.wanted if isinstance(answer, SetDetails) and answer.wanted else answer.words
    run = _run(form.request, dialogue, None, dialogue.identity)
    run.answer(form.form, form.slot, payload, text)
    return _outcome(run, form.request, dialogue)


def remind(form: Filling, dialogue: Dialogue) -> Ask:
    return Ask(Reason.REQUEST_DETAILS, form.question, tuple(map(Choice, dialogue.action_memory.buttons)))


def retire_buttons(dialogue: Dialogue) -> None:
    """So that a later "Yes" presses none. A form's stay, since its question is put again after a digression."""
    if dialogue.action_memory.buttons and not isinstance(dialogue.task, FillingForm):
        dialogue.remember_for_actions(dialogue.action_memory.model_copy(update={"buttons": {}}))


def _run(request: Request, dialogue: Dialogue, order: StoreOrder | None, identity: Identity | None) -> Run:
    inquiry = dialogue.inquiry
    payload = next((each.payload for each in dialogue.reading.commands if isinstance(each, RunAction)), "")
    scene = Scene(
        sender_id=inquiry.conversation,
        text=payload or inquiry.situation.message,
        intent=request.intent,
        history=tuple(Utterance(said.by_shopper, said.text) for said in inquiry.history),
        identity=identity,
        order_name=order.name if order else None,
        message=request.reason,
        key=secrets.token_hex(16),
        payload=Payload.read(payload),
    )
    return Run(dialogue.shop.own_actions, scene, dialogue.action_memory)


def _outcome(run: Run, request: Request, dialogue: Dialogue) -> Outcome:
    before = dialogue.task
    dialogue.stop_asking()
    dialogue.remember_for_actions(run.memory)
    dialogue.effects.append(ActionsRan(tuple(run.faults)))
    choices = tuple(map(Choice, run.buttons))
    if run.faults or run.is_paused:
        return Handoff(Reason.ACTION_FAILED if run.faults else Reason.CUSTOM_ACTION, opening=run.text)
    if run.waiting:
        details = ", ".join(f"{slot.replace('_', ' ')} {value}" for slot, value in run.filled_in(run.waiting).items())
        following = request.but(action=run.waiting.name, wanted=details)
        return _after(run.text, ActionCollector(following, dialogue).next_step())
    if run.form and run.requested:
        stalls = before.stalls + 1 if isinstance(before, FillingForm) and before.slot == run.requested else 0
        if stalls >= MOST_STALLS:
            return Handoff(Reason.REQUEST_UNFINISHED)
        form = FillingForm(form=run.form, slot=run.requested, question=run.said[-1], request=request, stalls=stalls)
        dialogue.remember(task=form)
        return Ask(Reason.REQUEST_DETAILS, run.text, choices)
    if not run.text:
        return Handoff(Reason.CUSTOM_ACTION)
    return Answer(Reason.CUSTOM_ACTION, Attempt(run.text, 1.0), choices=choices)


def forget(request: Request, dialogue: Dialogue) -> None:
    """A dropped form's answers, so that it can be filled in anew."""
    own, memory = dialogue.shop.own_actions, dialogue.action_memory
    custom = own.by_name.get(request.action) or own.by_intent.get(request.intent)
    if custom and custom.form:
        kept = {name: value for name, value in memory.slots.items() if name not in own.domain.required_by(custom.form)}
        dialogue.remember_for_actions(ActionMemory(slots=kept))


def _custom(request: Request, dialogue: Dialogue) -> Custom:
    own = dialogue.shop.own_actions
    return own.by_name[request.action] if request.action else own.by_intent[request.intent]


def _after(said: str, step: Outcome) -> Outcome:
    if not said:
        return step
    if isinstance(step, Ask):
        return replace(step, text=f"{said}\n\n{step.text}")
    if isinstance(step, Handoff):
        return replace(step, opening=f"{said}\n\n{step.opening}".strip())
    return replace(step, attempt=replace(step.attempt, text=f"{said}\n\n{step.attempt.text}"))
