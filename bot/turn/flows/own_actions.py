"""The shop's own Rasa actions in a turn. Those that only read run at once, and any other becomes a request."""

import secrets
from dataclasses import replace

from actions.custom import Custom
from actions.identity import Identity
from actions.rasa.payloads import Payload
from actions.rasa.running import Run
from actions.rasa.tracker import ActionMemory, Scene, Utterance
from actions.stores import StoreOrder
from bot.handoff.reasons import Reason
from bot.turn.dialogue import Dialogue
from bot.turn.effects import ActionsRan
from bot.turn.flows.collecting import Collector
from bot.turn.flows.selection import Selection
from bot.turn.outcomes import Answer, Ask, Attempt, Choice, Handoff, Outcome
from bot.turn.state import Form, Request

MOST_STALLS = 3


class ActionCollector(Collector):
    """It finds the order if the action needs one. Then it runs the action, or has it confirmed."""

    def next_step(self, *, has_consent: bool = False) -> Outcome:
        dialogue, custom = self.dialogue, _custom(self.request, self.dialogue)
        dialogue.remember(request=self.request)
        found = self._find() if custom.needs_order else (None, dialogue.identity)
        if not isinstance(found, tuple):
            return found
        order, identity = found
        if custom.read_only:
            run = start(self.request, dialogue, order, identity)
            run.perform(custom.name)
            return outcome(run, self.request, dialogue)
        step = self._conclude(order, identity, Selection(()), has_consent=has_consent)
        if dialogue.proposal:
            dialogue.proposal.approval.action = custom.name
            dialogue.proposal.approval.slots = dialogue.action_memory.slots
        return step


def begin(request: Request, dialogue: Dialogue) -> Outcome:
    if not (form := _custom(request, dialogue).form):
        return ActionCollector(request, dialogue).next_step()
    run = start(request, dialogue, None, dialogue.identity)
    run.perform(form)
    return outcome(run, request, dialogue)


def start(request: Request, dialogue: Dialogue, order: StoreOrder | None, identity: Identity | None) -> Run:
    inquiry = dialogue.inquiry
    scene = Scene(
        sender_id=inquiry.conversation,
        text=inquiry.payload or inquiry.message,
        intent=request.intent,
        history=tuple(Utterance(said.by_shopper, said.text) for said in inquiry.history),
        identity=identity,
        order_name=order.name if order else None,
        message=request.reason,
        key=secrets.token_hex(16),
        payload=Payload.read(inquiry.payload),
    )
    return Run(dialogue.shop.own_actions, scene, dialogue.action_memory)


def outcome(run: Run, request: Request, dialogue: Dialogue) -> Outcome:
    before = dialogue.state.form
    dialogue.stop_asking()
    dialogue.remember_for_actions(run.memory)
    dialogue.effects.append(ActionsRan(tuple(run.faults)))
    choices = tuple(map(Choice, run.buttons))
    if run.faults or run.is_paused:
        return Handoff(Reason.ACTION_FAILED if run.faults else Reason.CUSTOM_ACTION, opening=run.text)
    if run.waiting:
        details = ", ".join(f"{slot.replace('_', ' ')} {value}" for slot, value in run.filled_in(run.waiting).items())
        following = request.but(action=run.waiting.name, wanted=details, asked=None, shown="")
        return _after(run.text, ActionCollector(following, dialogue).next_step())
    if run.form and run.requested:
        stalls = before.stalls + 1 if before and before.slot == run.requested else 0
        if stalls >= MOST_STALLS:
            return Handoff(Reason.REQUEST_UNFINISHED)
        form = Form(name=run.form, slot=run.requested, question=run.said[-1], request=request, stalls=stalls)
        dialogue.remember(form=form)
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
