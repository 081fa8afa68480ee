"""What an agent's buttons do, by the name that Slack and the inbox both use."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy.orm import Session

from bot.conversations.reasons import GRAVITY
from bot.core.errors import CandorError
from bot.core.profile import change_profile, load_profile
from bot.desk import parking, queue, states
from bot.jobs import outbox
from models.base import now
from models.conversations import Conversation, State
from models.handoffs import HandoffRecord, JobKind, Parking
from models.people import Agent


@dataclass(frozen=True)
class Move:
    label: str
    make: Callable[[Session, Conversation, Agent], bool | None]
    """True if the agent has just got the conversation."""
    warning: str = ""


def wait_for_the_shopper(session: Session, conversation: Conversation, agent: Agent) -> None:
    states.require_a_say(conversation, agent)
    if conversation.owed_since:
        raise CandorError("The shopper is waiting for a reply. Send one first, or snooze the conversation.")
    parking.park(session, conversation, Parking.SHOPPER, now() + parking.PATIENCE)


def snooze(session: Session, conversation: Conversation, agent: Agent, until: str) -> None:
    if conversation.state is not State.WAITING:
        states.require_a_say(conversation, agent)
    elif (handoff := queue.open_handoff(session, conversation)) and handoff.gravity >= GRAVITY["safety_health"]:
        raise CandorError("This one is about someone's safety. Take it and read it before you snooze it.")
    parking.park(session, conversation, Parking.SNOOZED, parking.end_of(until, load_profile(session).hours))


def bring_back(session: Session, conversation: Conversation, agent: Agent) -> None:
    if conversation.state is not State.WAITING:
        states.require_a_say(conversation, agent)
    parking.wake(session, conversation)


MOVES = {
    "take": Move("Take", states.take),
    "wait": Move("Wait for shopper", wait_for_the_shopper),
    "wake": Move("Bring back", bring_back),
    "back_to_bot": Move("Back to bot", states.back_to_bot),
    "close": Move("Close", states.close),
    "take_over": Move("Take over", states.take_over, "Your colleague's replies will no longer reach the shopper."),
    "block": Move("Block", states.block, "The chat closes, and this visitor cannot write again. You can undo it."),
    "unblock": Move("Unblock", states.unblock),
}


def offered(conversation: Conversation, handoff: HandoffRecord | None) -> dict[str, Move]:
    is_parked = handoff and handoff.parking
    by_state = {
        State.WAITING: ["take", "wake", "block"] if is_parked else ["take", "block"],
        State.HUMAN: ["wake" if is_parked else "wait", "back_to_bot", "close", "take_over", "block"],
    }
    names = ["unblock"] if conversation.blocked_at else by_state.get(conversation.state, [])
    return {name: MOVES[name] for name in names}


def pause_the_bot(session: Session, agent: Agent, *, paused: bool) -> None:
    if load_profile(session).is_paused != paused:
        change_profile(session, agent, is_paused=paused)
        news = "paused the bot. Every message now comes here." if paused else "resumed the bot."
        outbox.add(session, JobKind.ANNOUNCE, None, text=f"{agent.name} {news}")
