"""What happens when nobody acts. A deadline is worked out from the rows, so a restart forgets none."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from bot.conversations import channels, letters, transcript
from bot.core.database import take_lock
from bot.core.profile import PROFILE_LOCK, Profile, load_profile
from bot.desk import parking, queue, states, unfinished_cases, visitors
from bot.jobs import outbox
from models.base import now
from models.conversations import Conversation, State
from models.handoffs import HandoffRecord, JobKind
from models.settings import Setting

MOST_NUDGES = 3
Step = Callable[[Session], None]


def due(session: Session) -> list[str]:
    """The ids of the conversations that need `enforce`."""
    profile = load_profile(session)
    may_need_mail = (
        Conversation.unseen_since.is_not(None) & Conversation.email.is_not(None) & ~Conversation.email_is_doubted
    )
    rows = session.execute(
        select(Conversation, HandoffRecord)
        .outerjoin(HandoffRecord, (HandoffRecord.conversation_id == Conversation.id) & HandoffRecord.ended_at.is_(None))
        .where(
            Conversation.state.in_([State.WAITING, State.HUMAN]) | may_need_mail | (Conversation.case_due_at <= now())
        )
        .options(joinedload(Conversation.agent))
    )
    # Whether mail can be sent changes only a step's words.
    return [each.id for each, handoff in rows if _step(session, each, handoff, profile, can_mail=False)]


def enforce(session: Session, conversation_id: str, *, can_mail: bool) -> None:
    """Several processes sweep, so the step is worked out again under the lock."""
    conversation = transcript.find(session, conversation_id, lock=True)
    handoff = queue.latest_handoff(session, conversation_id)
    if step := _step(session, conversation, handoff, load_profile(session), can_mail=can_mail):
        step(session)


def is_overdue(conversation: Conversation, handoff: HandoffRecord, profile: Profile) -> bool:
    """Whether the reply that is owed is past its deadline, in opening hours."""
    if handoff.parking or not conversation.is_with_the_team:
        return False
    deadline = timedelta(minutes=handoff.reply_minutes or profile.reply_minutes)
    if not handoff.replied_at:
        return profile.hours.open_time(handoff.created_at, now()) > deadline + timedelta(seconds=handoff.parked_seconds)
    if conversation.owed_since:
        return profile.hours.open_time(conversation.owed_since, now()) > deadline
    return conversation.state is State.WAITING and handoff.nudges > 0


def pace(handoff: HandoffRecord, profile: Profile) -> float:
    """A tag's deadline stretches or shortens every wait alike."""
    return (handoff.reply_minutes or profile.reply_minutes) / profile.reply_minutes


def tidy(session: Session) -> None:
    """Close what the bot has left idle, and post the backlog if the shop has just opened."""
    take_lock(session, PROFILE_LOCK)
    profile = load_profile(session)
    states.close_idle_with_the_bot(session, now() - timedelta(hours=profile.idle_hours))
    opened, posted = profile.hours.last_opening(now()), session.get(Setting, "backlog")
    if opened and (not posted or datetime.fromisoformat(posted.value["opened"]) < opened):
        session.merge(Setting(name="backlog", value={"opened": opened.isoformat()}))
        if session.scalars(queue.waiting().where(HandoffRecord.created_at < opened).limit(1)).first():
            outbox.add(session, JobKind.BACKLOG, None)


def _step(
    session: Session,
    conversation: Conversation,
    handoff: HandoffRecord | None,
    profile: Profile,
    *,
    can_mail: bool,
) -> Step | None:
    has_an_address = conversation.email and not conversation.email_is_doubted
    wait = channels.of(conversation).mails_the_teams_reply_after(profile)
    if has_an_address and _is_past(conversation.unseen_since, seconds=wait.total_seconds()):
        return partial(letters.mail_what_is_unseen, conversation=conversation)
    if _is_past(conversation.case_due_at):
        return partial(unfinished_cases.hand_over, conversation=conversation)
    if handoff and handoff.parking:
        waking = partial(parking.wake_on_time, conversation=conversation, handoff=handoff, parking=handoff.parking)
        return waking if _is_past(handoff.parked_until) else None
    if handoff and conversation.state is State.WAITING:
        if handoff.is_held and visitors.is_blocked(session, conversation):
            return partial(states.shut_out, conversation=conversation)
        if handoff.is_held:
            is_next = not visitors.has_had_their_share(session, conversation, handoff.gravity)
            return partial(_release, handoff) if is_next else None
        waited = profile.hours.open_time(handoff.nudged_at or handoff.created_at, now())
        is_due = waited >= timedelta(minutes=profile.nudge_minutes * pace(handoff, profile) * 2**handoff.nudges)
        return partial(_nudge, handoff, None) if is_due and handoff.nudges < MOST_NUDGES else None
    if handoff and conversation.state is State.HUMAN:
        return _for_the_holder(session, conversation, handoff, profile, can_mail=can_mail)
    return None


def _for_the_holder(
    session: Session, conversation: Conversation, handoff: HandoffRecord, profile: Profile, *, can_mail: bool
) -> Step | None:
    """These run by the clock, since an agent who has gone home should not keep a shopper overnight."""
    if (owed := conversation.owed_since) is None:
        is_idle = _is_past(conversation.updated_at, hours=profile.idle_hours) and not handoff.is_back
        is_idle = is_idle and not states.owes_a_request(session, conversation)
        return partial(states.close_idle, conversation=conversation) if is_idle else None
    if handoff.nudged_at is None or handoff.nudged_at < owed:
        is_due = _is_past(owed, minutes=profile.nudge_minutes * pace(handoff, profile))
        return partial(_nudge, handoff, conversation.agent_id) if is_due else None
    is_due = _is_past(owed, minutes=profile.requeue_minutes * pace(handoff, profile))
    is_due = is_due and _is_past(handoff.nudged_at, minutes=1)
    return partial(states.requeue, conversation=conversation, can_mail=can_mail) if is_due else None


def _is_past(start: datetime | None, **span: float) -> bool:
    return start is not None and now() - start >= timedelta(**span)


def _release(handoff: HandoffRecord, session: Session) -> None:
    handoff.is_held, handoff.nudged_at = False, now()
    outbox.add(session, JobKind.CARD, handoff.conversation_id, handoff.gravity, announce=states.WAITING_AGAIN)


def _nudge(handoff: HandoffRecord, agent_id: int | None, session: Session) -> None:
    handoff.nudges, handoff.nudged_at = handoff.nudges + 1, now()
    priority = outbox.LIVE if agent_id else outbox.CAN_WAIT
    outbox.add(session, JobKind.NUDGE, handoff.conversation_id, priority, agent=agent_id)
