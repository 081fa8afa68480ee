"""Run one of the shop's own actions, once a person has approved it."""

import logging

from rasa_sdk.interfaces import ActionExecutionRejection
from sqlalchemy.orm import Session

from actions.custom import OwnActions
from actions.rasa.running import Run, failure_of
from actions.rasa.server import ServerUnreached
from actions.rasa.tracker import ActionMemory, Scene, Utterance
from actions.stores import StoreOrder
from bot.approvals import lifecycle
from bot.conversations import identities, transcript
from bot.core.database import Database
from bot.desk import states
from bot.turn.effects import ActionsRan, Remembered
from models.approvals import Approval, Kind, Stage
from models.conversations import Conversation, Role

log = logging.getLogger(__name__)


def run_approved(db: Database, own: OwnActions, approval: Approval, order: StoreOrder | None) -> None:
    if not (custom := own.by_name.get(approval.action)):
        _stop(db, approval, Stage.FAILED, f"There is no action {approval.action} any more")
        return
    with db.read() as session:
        memory = ActionMemory.model_validate(transcript.find(session, approval.conversation_id).action_memory)
        # It runs on the slots that the approver saw.
        run = Run(own, _scene(session, approval, custom.intent), ActionMemory(slots=approval.slots))
    try:
        following = run.call(custom)
    except Exception as error:
        log.exception("The action %s failed", approval.action)
        _stop(db, approval, _stage_after(error), failure_of(approval.action, error))
        return
    run.perform(following)
    if run.form or (run.waiting and run.waiting.needs_order and not order):
        run.faults.append(f"{approval.action} was approved, so what follows it cannot ask the shopper for anything")
    with db.write() as session:
        if held := lifecycle.locked(session, approval.id, [Stage.RUNNING, Stage.UNKNOWN]):
            _finish(session, *held, run, order)
            changed = {name: run.memory.slots.get(name) for name in approval.slots.keys() | run.memory.slots.keys()}
            changed = {name: value for name, value in changed.items() if value != approval.slots.get(name)}
            Remembered(ActionMemory(slots=memory.slots | changed, buttons=run.buttons)).apply(session, held[0])


def _scene(session: Session, approval: Approval, intent: str) -> Scene:
    """As it was when the shopper asked."""
    said = transcript.standing(transcript.messages(session, approval.conversation_id)).values()
    history = [Utterance(each.role is Role.SHOPPER, each.text) for each in said if each.role is not Role.SYSTEM]
    asking = [place for place, each in enumerate(history) if each.by_shopper and approval.reason in each.text]
    return Scene(
        sender_id=approval.conversation_id,
        text=approval.reason,
        intent=intent,
        history=tuple(history[: asking[-1]] if asking else history),
        identity=identities.from_json(approval.identity) if approval.identity else None,
        order_name=approval.order_name,
        message=approval.reason,
        key=approval.key,
    )


def _stage_after(error: Exception) -> Stage:
    if isinstance(error, ServerUnreached):
        return Stage.PENDING
    return Stage.FAILED if isinstance(error, ActionExecutionRejection) else Stage.UNKNOWN  # It may have got half-way.


def _stop(db: Database, approval: Approval, stage: Stage, cause: str) -> None:
    with db.write() as session:
        if held := lifecycle.locked(session, approval.id, [Stage.RUNNING]):
            lifecycle.advance(session, *held, stage, note=cause)


def _finish(
    session: Session, conversation: Conversation, approval: Approval, run: Run, order: StoreOrder | None
) -> None:
    note = ". ".join(run.faults)
    lifecycle.advance(session, conversation, approval, Stage.DONE, note=note, said=run.text, choices=list(run.buttons))
    ActionsRan(tuple(run.faults)).apply(session, conversation)
    if run.faults or run.is_paused:
        states.call_back(session, conversation)
        states.owe_a_reply(session, conversation)
    elif run.waiting:
        following = lifecycle.drafted(session, Kind.CUSTOM, order, run.scene.identity, {})
        following.action, following.reason, following.slots = run.waiting.name, approval.reason, run.memory.slots
        if lifecycle.file(session, conversation, following, order):
            lifecycle.advance(session, conversation, following, Stage.PENDING)
