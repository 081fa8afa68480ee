"""A conversation that waits for its shopper, or is snoozed. Its deadlines stand still until it comes back."""

from datetime import datetime, time, timedelta

from sqlalchemy.orm import Session

from bot.core.errors import CandorError
from bot.core.hours import Hours
from bot.core.profile import load_profile
from bot.desk import queue
from bot.jobs import outbox
from models.base import now
from models.conversations import Conversation, State
from models.handoffs import HandoffRecord, JobKind, Parking

PATIENCE = timedelta(days=7)
"""A shopper who has not answered by then is their agent's to deal with again."""
LONGEST_SNOOZE = timedelta(days=90)
MORNING = time(9)
SNOOZES = {"hour": "For an hour", "four_hours": "For four hours", "tomorrow": "Until tomorrow", "week": "For a week"}
WHY_IT_IS_BACK = {
    Parking.SHOPPER: f"the shopper has not answered in {PATIENCE.days} days.",
    Parking.SNOOZED: "this one's snooze has ended.",
}


def end_of(snooze: str, hours: Hours) -> datetime:
    """`snooze` is a key of SNOOZES, or a time as ISO 8601 writes it. With no zone, that is in the shop's."""
    morning = datetime.combine(now().astimezone(hours.zone).date(), MORNING, hours.zone)
    match snooze:
        case "hour" | "four_hours":
            return now() + timedelta(hours=1 if snooze == "hour" else 4)
        case "tomorrow" | "week":
            return hours.next_opening(morning + timedelta(days=1 if snooze == "tomorrow" else 7))
    try:
        given = datetime.fromisoformat(snooze)
    except ValueError as error:
        raise CandorError("Choose when it should come back.") from error
    moment = given if given.tzinfo else given.replace(tzinfo=hours.zone)
    if not now() < moment <= now() + LONGEST_SNOOZE:
        raise CandorError(f"Choose a time within the next {LONGEST_SNOOZE.days} days.")
    return moment


def in_words(handoff: HandoffRecord, hours: Hours) -> str:
    """Empty for one that is neither parked nor just back."""
    if handoff.parking is Parking.SNOOZED and handoff.parked_until:
        return f"Snoozed until {handoff.parked_until.astimezone(hours.zone):%a %d %b, %H:%M}"
    return "Waiting for the shopper" if handoff.parking else "Follow up" if handoff.is_back else ""


def park(session: Session, conversation: Conversation, parking: Parking, until: datetime) -> None:
    if handoff := queue.open_handoff(session, conversation):
        handoff.parked_at = handoff.parked_at if handoff.parking else now()
        handoff.parking, handoff.parked_until, handoff.is_back = parking, until, False
        outbox.add(session, JobKind.CARD, conversation.id)


def wake(session: Session, conversation: Conversation, *, announce: str = "") -> None:
    """The clocks go on from where they stood. `announce` is for the channel, if nobody has taken it."""
    handoff = queue.open_handoff(session, conversation)
    if not (handoff and handoff.parking and handoff.parked_at):
        return
    unpark(session, handoff)
    if conversation.owed_since:
        conversation.owed_since += now() - max(handoff.parked_at, conversation.owed_since)
    if conversation.state is State.WAITING:
        handoff.nudged_at = now()
    conversation.updated_at = now()
    outbox.add(session, JobKind.CARD, conversation.id, announce=announce)


def unpark(session: Session, handoff: HandoffRecord) -> None:
    if handoff.parking and handoff.parked_at and not handoff.replied_at:
        parked = load_profile(session).hours.open_time(handoff.parked_at, now())
        handoff.parked_seconds += round(parked.total_seconds())
    handoff.parking = None


def wake_for_the_shopper(session: Session, conversation: Conversation, *, is_only_thanks: bool) -> None:
    """Thanks end no snooze. But "no thanks" may be the very answer that an agent is waiting for."""
    handoff = queue.open_handoff(session, conversation)
    if handoff and handoff.parking and not (is_only_thanks and handoff.parking is Parking.SNOOZED):
        wake(session, conversation, announce="The shopper has written")
        handoff.is_back = is_only_thanks
        _tell_its_agent(session, conversation, "the shopper has written.")


def wake_on_time(session: Session, conversation: Conversation, handoff: HandoffRecord, parking: Parking) -> None:
    wake(session, conversation, announce="Back from its snooze")
    handoff.is_back = True
    _tell_its_agent(session, conversation, WHY_IT_IS_BACK[parking])


def _tell_its_agent(session: Session, conversation: Conversation, news: str) -> None:
    if conversation.agent and conversation.agent.slack_user:
        outbox.add(session, JobKind.ANNOUNCE, conversation.id, text=news, user=conversation.agent.slack_user)
