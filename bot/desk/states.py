"""Every change of a conversation's state. Slack and the inbox both come through here."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import exists, func, literal, select, update
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.conversations.reasons import Reason, gravity
from bot.core.errors import CandorError
from bot.desk import parking, queue, tags, unanswered, visitors, wait_times
from bot.jobs import events, outbox
from bot.jobs.events import Event
from bot.locales import desk, refusals
from bot.locales.grammar import quoted
from models.approvals import ENDED, Approval, Stage
from models.base import Moment, now
from models.conversations import Conversation, Role, State, Turn, TurnStatus
from models.handoffs import HandoffRecord, JobKind, Parking
from models.people import Agent

WAITING_AGAIN = "Waiting for a person again"


class NotYours(CandorError):
    """An agent acted on a conversation that is not in their hands."""

    def __init__(self, conversation: Conversation) -> None:
        holder = conversation.agent.name if conversation.agent else ""
        super().__init__(
            {
                State.BOT: "The bot has this conversation.",
                State.WAITING: "Nobody has taken this conversation yet. Press Take first.",
                State.HUMAN: f"{holder} has taken this conversation.",
                State.CLOSED: "This conversation is closed.",
            }[conversation.state]
        )


def hand_off(session: Session, conversation: Conversation, turn: Turn, reason: Reason, *, owes_a_reply: bool) -> None:
    """No reply is owed for a request, since its decision is the reply."""
    weight = gravity(reason, turn.intent)
    if _move(session, conversation, {State.BOT}, State.WAITING):
        visitors.lock(session, conversation)
        is_held = visitors.has_had_their_share(session, conversation, weight)
        handoff = HandoffRecord(
            conversation_id=conversation.id, turn=turn, reason=reason, gravity=weight, is_held=is_held
        )
        handoff.seq, handoff.is_owed_a_reply = conversation.last_seq, owes_a_reply
        session.add(handoff)
        outbox.add(session, JobKind.CARD, conversation.id, weight, announce=WAITING_AGAIN)
        tags.route(session, conversation, handoff)
        events.publish(session, Event.HANDED_OFF, conversation.id, reason=reason, intent=turn.intent)
    elif (waiting := queue.latest_handoff(session, conversation.id)) and weight > waiting.gravity:
        # It is waiting already, but now for something graver, which is what the queue should show.
        waiting.turn, waiting.reason, waiting.gravity = turn, reason, weight
        waiting.nudges, waiting.nudged_at = 0, now()
        outbox.add(session, JobKind.CARD, conversation.id, weight, announce="Now more urgent")
        tags.route(session, conversation, waiting)
    if owes_a_reply:
        owe_a_reply(session, conversation)


def owe_a_reply(session: Session, conversation: Conversation) -> None:
    _mark_handoff(session, conversation, is_owed_a_reply=True)


def take(session: Session, conversation: Conversation, agent: Agent) -> bool:
    """False if the agent has it already, as after a double click."""
    is_new = _give(session, conversation, agent, {State.WAITING})
    if is_new:
        parking.wake(session, conversation)
    return is_new


def take_over(session: Session, conversation: Conversation, agent: Agent) -> bool:
    colleague = conversation.agent
    is_new = _give(session, conversation, agent, {State.WAITING, State.HUMAN})
    if is_new and colleague:
        news = f"{agent.name} has taken over. Your replies there are no longer sent."
        hint(session, conversation, colleague, news, in_channel=True)
    return is_new


def assign(session: Session, conversation: Conversation, agent: Agent, colleague: Agent) -> None:
    """Anyone may assign one that is waiting. One that is taken is its holder's, or a manager's, to pass on."""
    if holds(conversation, colleague):
        return
    if conversation.state is not State.WAITING:
        require_a_say(conversation, agent)
    holder = conversation.agent
    _give(session, conversation, colleague, {State.WAITING, State.HUMAN})
    if colleague.id != agent.id:
        hint(session, conversation, colleague, f"{agent.name} has assigned a conversation to you.", in_channel=True)
    if holder and holder.id != agent.id:
        hint(session, conversation, holder, f"{agent.name} has passed it to {colleague.name}.", in_channel=True)


def take_next(session: Session, agent: Agent) -> Conversation | None:
    """One that is for a colleague is left to them, until the channel has been nudged about it."""
    is_free = (func.coalesce(HandoffRecord.assignee_id, agent.id) == agent.id) | (HandoffRecord.nudges > 0)
    for handoff in session.scalars(queue.waiting().where(is_free).limit(20)).all():
        conversation = transcript.find(session, handoff.conversation_id, lock=True)
        if conversation.state is State.WAITING:  # A colleague may have been quicker.
            take(session, conversation, agent)
            return conversation
    return None


def back_to_bot(session: Session, conversation: Conversation, agent: Agent) -> None:
    require_a_say(conversation, agent)
    _require_decisions(session, conversation)
    left_open = unanswered.left_open(session, conversation)
    _end(session, conversation, State.BOT, desk.BACK_WITH_THE_BOT)
    if left_open:
        session.add(Turn(conversation_id=conversation.id, first_seq=left_open[0].seq, last_seq=left_open[-1].seq))


def close(session: Session, conversation: Conversation, agent: Agent) -> None:
    require_a_say(conversation, agent)
    _require_decisions(session, conversation)
    if unseen := unanswered.not_shown(session, conversation, agent):
        words = quoted(unseen[-1].text[:300])
        raise CandorError(f"It is still open, because the shopper has just written {words} Read that, then close it.")
    _end(session, conversation, State.CLOSED, desk.CLOSED)


def leave(session: Session, conversation: Conversation) -> None:
    """The shopper ends a chat in which nothing is owed to them."""
    if conversation.state is State.CLOSED:
        return
    if owes_a_request(session, conversation) or not _move(session, conversation, {State.BOT}, State.CLOSED, memory={}):
        raise CandorError(refusals.WITH_THE_TEAM)
    _stop_drafting(session, conversation)
    transcript.append(session, conversation, Role.SYSTEM, desk.CLOSED, mirror=False)
    events.publish(session, Event.CLOSED, conversation.id)


def close_silently(session: Session, conversation: Conversation) -> None:
    if _move(session, conversation, set(State) - {State.CLOSED}, State.CLOSED, agent_id=None, owed_since=None):
        _stop_drafting(session, conversation)
        _end_handoff(session, conversation)


def block(session: Session, conversation: Conversation, agent: Agent) -> None:
    if conversation.state is State.HUMAN:
        require_a_say(conversation, agent)
    if not conversation.blocked_at:
        shut_out(session, conversation)


def shut_out(session: Session, conversation: Conversation) -> None:
    _stop_drafting(session, conversation)
    _end(session, conversation, State.CLOSED, desk.SHUT_OUT, blocked_at=now())


def unblock(session: Session, conversation: Conversation, agent: Agent) -> None:
    """Undo a block. The shopper was waiting for something, so they rejoin the queue."""
    if conversation.blocked_at and not conversation.is_erased:
        handoff = queue.latest_handoff(session, conversation.id)
        _move(session, conversation, {State.CLOSED}, State.WAITING if handoff else State.BOT, blocked_at=None)
        if handoff:
            handoff.ended_at, handoff.is_held = None, False
        _announce(session, conversation, desk.LET_BACK_IN)
        if conversation.email:
            outbox.add(session, JobKind.READMIT, conversation.id)


def requeue(session: Session, conversation: Conversation, *, can_mail: bool) -> None:
    """For a conversation whose agent has left the shopper without a reply."""
    if _move(session, conversation, {State.HUMAN}, State.WAITING, agent_id=None, owed_since=None):
        _mark_handoff(session, conversation, nudges=0, nudged_at=now(), is_owed_a_reply=True, parking=None)
        warning = wait_times.warning(session, conversation, can_mail=can_mail)
        notice = f"{desk.ASKING_ANOTHER} {warning}".strip()
        _announce(session, conversation, notice, announce=WAITING_AGAIN)


def call_back(session: Session, conversation: Conversation) -> None:
    """For a request that needs a person again, after its conversation has left the queue or been parked."""
    parking.wake(session, conversation)
    handoff = queue.latest_handoff(session, conversation.id)
    if (
        handoff
        and not conversation.blocked_at
        and _move(session, conversation, {State.BOT, State.CLOSED}, State.WAITING)
    ):
        handoff.ended_at, handoff.nudges, handoff.nudged_at, handoff.is_owed_a_reply = None, 0, now(), False


def release(session: Session, conversation: Conversation) -> None:
    """Leave the queue once its requests are dealt with, unless the shopper has asked the team for anything else."""
    handoff = queue.latest_handoff(session, conversation.id)
    if conversation.state is not State.WAITING or not handoff or conversation.request_under_way:
        return
    is_undecided = _has_request(session, conversation, (Stage.PENDING, Stage.UNKNOWN, Stage.APPROVED, Stage.RUNNING))
    if not (handoff.is_owed_a_reply or is_undecided):
        _move(session, conversation, {State.WAITING}, State.BOT)
        _end_handoff(session, conversation)


def leave_the_queue(session: Session, conversation: Conversation) -> None:
    """The shopper no longer needs the team."""
    if not owes_a_request(session, conversation) and _move(session, conversation, {State.WAITING}, State.BOT):
        _end_handoff(session, conversation)
        outbox.add(session, JobKind.CARD, conversation.id)


def owes_a_request(session: Session, conversation: Conversation) -> bool:
    return _has_request(session, conversation, set(Stage) - set(ENDED))


def close_idle(session: Session, conversation: Conversation) -> None:
    """The shopper may yet answer the agent's last message, which the bot could make nothing of."""
    _end(session, conversation, State.CLOSED, desk.CLOSED)
    conversation.memory = {"answers_an_agent": True}


def close_idle_with_the_bot(session: Session, since: datetime) -> None:
    drafting = exists().where(Turn.conversation_id == Conversation.id, Turn.status == TurnStatus.OPEN)
    undecided = exists().where(Approval.conversation_id == Conversation.id, Approval.stage.not_in(ENDED))
    is_owed_nothing = (~drafting, ~undecided, Conversation.case_due_at.is_(None))
    idle = (Conversation.state == State.BOT, Conversation.updated_at < since, *is_owed_nothing)
    closing = update(Conversation).where(*idle).values(state=State.CLOSED, memory={})
    for conversation_id, last_seq in session.execute(closing.returning(Conversation.id, Conversation.last_seq)).all():
        if last_seq:
            events.publish(session, Event.CLOSED, conversation_id)


def reopen(session: Session, conversation: Conversation) -> None:
    _move(session, conversation, {State.CLOSED}, State.BOT)


def note_reply(session: Session, conversation: Conversation, agent: Agent) -> None:
    first = {"replied_at": func.coalesce(HandoffRecord.replied_at, literal(now(), Moment))}
    _mark_handoff(
        session, conversation, **first, agent_id=func.coalesce(HandoffRecord.agent_id, agent.id), is_back=False
    )


def holds(conversation: Conversation, agent: Agent) -> bool:
    return conversation.state is State.HUMAN and conversation.agent_id == agent.id


def require_holder(conversation: Conversation, agent: Agent) -> None:
    if not holds(conversation, agent):
        raise NotYours(conversation)


def require_a_say(conversation: Conversation, agent: Agent) -> None:
    # A manager can free a conversation whose agent has gone home.
    if not (agent.is_manager and conversation.state is State.HUMAN):
        require_holder(conversation, agent)


def hint(session: Session, conversation: Conversation, agent: Agent, text: str, *, in_channel: bool = False) -> None:
    """Tell an agent something in Slack, where nobody else sees it. Slack hides a hint in a thread with no replies."""
    if agent.slack_user:
        outbox.add(session, JobKind.HINT, conversation.id, user=agent.slack_user, text=text, in_channel=in_channel)


def _give(session: Session, conversation: Conversation, agent: Agent, start: set[State]) -> bool:
    if agent.is_removed:
        raise CandorError(f"{agent.name} has been removed from the team.")
    if holds(conversation, agent):
        return False
    handoff = queue.latest_handoff(session, conversation.id)
    owed_since = None if handoff and handoff.parking is Parking.SHOPPER else now()
    if not _move(session, conversation, start, State.HUMAN, agent_id=agent.id, owed_since=owed_since):
        raise NotYours(conversation)
    _mark_handoff(session, conversation, taken_at=now(), agent_id=agent.id, is_held=False)
    _stop_drafting(session, conversation)
    _announce(session, conversation, desk.joined(agent.name))
    return True


def _stop_drafting(session: Session, conversation: Conversation) -> None:
    """Whatever the bot is drafting now must not arrive after a person has stepped in."""
    drafting = (Turn.conversation_id == conversation.id, Turn.status == TurnStatus.OPEN)
    session.execute(update(Turn).where(*drafting).values(status=TurnStatus.DROPPED, finished_at=now()))


def _has_request(session: Session, conversation: Conversation, stages: Collection[Stage]) -> bool:
    found = exists().where(Approval.conversation_id == conversation.id, Approval.stage.in_(stages))
    return bool(session.scalar(select(found)))


def _require_decisions(session: Session, conversation: Conversation) -> None:
    if _has_request(session, conversation, (Stage.PENDING, Stage.UNKNOWN)):
        raise CandorError("The shopper's request must be approved or denied first.")


def _end(session: Session, conversation: Conversation, state: State, notice: str, **columns: Any) -> None:
    conversation.case_due_at = conversation.case_turn_id = None
    _move(session, conversation, {conversation.state}, state, agent_id=None, owed_since=None, memory={}, **columns)
    _end_handoff(session, conversation)
    _announce(session, conversation, notice)
    if state is State.CLOSED:
        events.publish(session, Event.CLOSED, conversation.id)


def _move(session: Session, conversation: Conversation, start: set[State], end: State, **columns: Any) -> bool:
    # Two agents can press Take at once; the WHERE clause lets only one of them win.
    moved = session.scalar(
        update(Conversation)
        .where(Conversation.id == conversation.id, Conversation.state.in_(start))
        .values(state=end, updated_at=now(), **columns)
        .returning(Conversation.id)
    )
    session.refresh(conversation)
    return moved is not None


def _end_handoff(session: Session, conversation: Conversation) -> None:
    if handoff := queue.latest_handoff(session, conversation.id):
        parking.unpark(session, handoff)
    _mark_handoff(session, conversation, ended_at=now(), is_back=False)


def _mark_handoff(session: Session, conversation: Conversation, **columns: Any) -> None:
    unended = (HandoffRecord.conversation_id == conversation.id, HandoffRecord.ended_at.is_(None))
    session.execute(update(HandoffRecord).where(*unended).values(**columns))


def _announce(session: Session, conversation: Conversation, notice: str, **payload: Any) -> None:
    transcript.append(session, conversation, Role.SYSTEM, notice, mirror=False)
    outbox.add(session, JobKind.CARD, conversation.id, **payload)
