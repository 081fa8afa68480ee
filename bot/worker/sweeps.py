"""What is done because time has passed. Any number of processes may sweep at once."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.orm import Session

from bot.approvals import standing_rules
from bot.conversations import letters, transcript
from bot.core.database import Database, take_lock
from bot.core.profile import PROFILE_LOCK, load_profile
from bot.core.settings import Settings
from bot.desk import deadlines, stock_alerts
from bot.jobs import outbox, spending
from bot.knowledge.library import refreshing
from bot.privacy import shoppers_data
from bot.teaching.gaps import GAPS_LOCK
from bot.trust import audit
from models.base import now
from models.conversations import ChatLink, Conversation, State, Turn
from models.gaps import Gap, Unanswered
from models.handoffs import HandoffRecord, Job, JobKind, JobStatus, Lane, Thread
from models.knowledge import Upload
from models.letters import Letter
from models.people import Submission
from models.settings import Setting
from models.trust import Draw

EVERY, THROW_OUT_EVERY = 2.0, 3600.0
KEEP_ERRANDS = timedelta(days=7)
KEEP_UNMAPPED = KEEP_SUBMISSIONS = timedelta(days=1)
DIGEST_TIME = timedelta(hours=9)
RETRY_REFUSED = timedelta(minutes=1)


def sweep(db: Database, settings: Settings) -> None:
    with db.read() as session:
        due, expired = deadlines.due(session), shoppers_data.expired(session)
        undelivered = _undelivered(session) if settings.slack_bot_token else []
        approved_by_rule = standing_rules.due(session)
        has_alerts = settings.can_mail and bool(stock_alerts.to_check(session))
    if has_alerts:
        with db.write() as session:
            stock_alerts.check(session, settings.storefront)
    _audit(db, settings)
    for approval_id in approved_by_rule:
        with db.write() as session:
            standing_rules.apply(session, approval_id)
    for conversation_id in due:
        with db.write() as session:
            deadlines.enforce(session, conversation_id, can_mail=settings.can_mail)
    for conversation_id, gravity in undelivered:
        with db.write() as session:
            conversation = transcript.find(session, conversation_id, lock=True)
            is_idle = not outbox.is_busy(session, conversation_id, Lane.SLACK)
            if is_idle and _undelivered(session, Conversation.id == conversation_id):  # It may have just gone out.
                outbox.add(
                    session, JobKind.CARD, conversation_id, gravity, seq=conversation.last_seq, announce="Still waiting"
                )
    for conversation_id in expired:
        with db.write() as session:
            if (conversation := transcript.find(session, conversation_id, lock=True)).state is State.CLOSED:
                shoppers_data.erase(session, conversation)
    with db.write() as session:
        deadlines.tidy(session)
        if settings.slack_bot_token:
            _schedule_digest(session)
        else:  # The inbox is then where the team sees a request.
            standing_rules.note_shown(session)
        if settings.has_a_live_store:
            _schedule_sync(session, timedelta(minutes=settings.sync_minutes))
        if settings.refresh_hours:
            for address in refreshing.claim_due(session, timedelta(hours=settings.refresh_hours)):
                outbox.add(session, JobKind.REFRESH, None, outbox.CAN_WAIT, address=address)


def throw_out(db: Database) -> None:
    """What nothing reads any more."""
    finished = (Job.status != JobStatus.PENDING, Job.created_at < now() - KEEP_ERRANDS)
    with db.write() as session:
        take_lock(session, GAPS_LOCK)
        session.execute(delete(Job).where(*finished))
        session.execute(delete(ChatLink).where(ChatLink.expires_at < now()))
        session.execute(delete(Submission).where(Submission.created_at < now() - KEEP_SUBMISSIONS))
        loose = (Letter.conversation_id.is_(None), Letter.note != "")
        letters.erase(session, *loose, Letter.created_at < now() - letters.SET_ASIDE_LIFE)
        unwanted = (Upload.batch.is_not(None), Upload.finished_at < now() - KEEP_UNMAPPED)
        session.execute(
            update(Upload).where(*unwanted).values(data=None, batch=None, is_unmapped=False, is_unconfirmed=False)
        )
        session.execute(delete(Gap).where(~exists().where(Unanswered.gap_id == Gap.id)))
    with db.write() as session:
        spending.forget_earlier_days(session)
        stock_alerts.forget_old_ones(session)
    db.empty_journal()


def _audit(db: Database, settings: Settings) -> None:
    """The draws are made after midnight, and posted when the shop opens."""
    with db.read() as session:
        is_due = audit.is_due(session)
        is_heard = settings.slack_bot_token and load_profile(session).hours.is_open(now())
        to_post = [each.turn_id for each in audit.to_label(session) if not each.is_announced] if is_heard else []
    if is_due:
        with db.write() as session:
            audit.draw(session)
    for turn_id in to_post:
        with db.write() as session:
            conversation = transcript.find(session, session.get_one(Turn, turn_id).conversation_id, lock=True)
            if not (draw := session.get_one(Draw, turn_id)).is_announced:
                draw.is_announced = True
                outbox.add(session, JobKind.DRAW, conversation.id, outbox.CAN_WAIT, turn=turn_id)


def _schedule_digest(session: Session) -> None:
    """On Monday morning, or as soon after as a server is running."""
    take_lock(session, PROFILE_LOCK)
    today = (now().astimezone(load_profile(session).hours.zone) - DIGEST_TIME).date()
    sunday, last = (today - timedelta(days=today.isoweekday())).isoformat(), session.get(Setting, "digest")
    if last and last.value["week"] < sunday:
        outbox.add(session, JobKind.DIGEST, None, outbox.CAN_WAIT, last=sunday)
    if not last or last.value["week"] < sunday:
        session.merge(Setting(name="digest", value={"week": sunday}))


def _schedule_sync(session: Session, every: timedelta) -> None:
    take_lock(session, PROFILE_LOCK)
    last = session.get(Setting, "sync")
    is_due = not last or now() - datetime.fromisoformat(last.value["at"]) >= every
    if is_due and not outbox.is_busy(session, None, Lane.IMPORT):
        session.merge(Setting(name="sync", value={"at": now().isoformat()}))
        outbox.add(session, JobKind.SYNC, None, outbox.CAN_WAIT)


def _undelivered(session: Session, *among: ColumnElement[bool]) -> list[tuple[str, int]]:
    """Open handoffs that Slack refused, or that came before it was set up. It may have been mended since."""
    own = (Job.conversation_id == Conversation.id, Job.kind.in_([JobKind.CARD, JobKind.MIRROR]))
    last_try = select(Job.status).where(*own).order_by(Job.id.desc()).limit(1).scalar_subquery()
    has_thread = exists().where(Thread.conversation_id == Conversation.id, ~Thread.is_lost)
    tried_lately = exists().where(*own, Job.created_at > now() - RETRY_REFUSED)
    query = (
        select(Conversation.id, HandoffRecord.gravity)
        .join(HandoffRecord)
        .where(HandoffRecord.ended_at.is_(None), ~HandoffRecord.is_held)
    )
    is_open = Conversation.state.in_([State.WAITING, State.HUMAN])
    rows = session.execute(query.where(*among, is_open, ~tried_lately, ~has_thread | (last_try == JobStatus.FAILED)))
    return [(conversation_id, gravity) for conversation_id, gravity in rows]
