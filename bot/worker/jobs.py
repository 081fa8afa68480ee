"""Do what the outbox holds."""

import logging
from datetime import timedelta
from functools import partial

from sqlalchemy import delete

from actions.stores import StoreDown
from bot import mail
from bot.conversations import letters, transcript
from bot.core.database import Database
from bot.core.loop import Loop
from bot.core.settings import Settings
from bot.jobs import outages, outbox
from bot.jobs.outbox import DeliveryError
from bot.knowledge.library.refreshing import refresh
from bot.knowledge.library.syncing import sync
from bot.mail.intake import readmit
from bot.slack.agent_files import fetch
from bot.slack.client import client
from bot.slack.delivery import Delivery
from bot.slack.desk_forms import show_history
from bot.slack.order_forms import show_order
from bot.trust import calibration
from bot.turn.backoffice import back_office
from bot.worker import webhooks
from bot.worker.executing import Executor, NotYet
from bot.worker.uploads import import_uploads
from models.handoffs import Job, JobKind, Lane, Service
from models.letters import Letter

log = logging.getLogger(__name__)

MOST_CRASHES = 10
SERVICES = {
    Lane.SLACK: Service.SLACK,
    Lane.MAIL: Service.MAIL,
    Lane.STORE: Service.STORE,
    Lane.WEBHOOKS: Service.WEBHOOK,
}


class JobRunner:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db, self._settings, self._slack = db, settings, client(settings)
        office = back_office(db, settings)
        self._store, self._executor = office.store, Executor(db, office)

    def next_due(self) -> int | None:
        with self._db.read() as session:
            return session.scalar(outbox.due())

    def drain(self) -> None:
        while job_id := self.next_due():
            with self._db.write() as session:
                job = outbox.claim(session, job_id)
            if job:
                self._attempt(job)

    def _attempt(self, job: Job) -> None:
        failure: DeliveryError | None = None
        is_telling = False
        # A loop outlives a failed renewal, so a moment without the database does not hand the job to another worker.
        renewal = Loop("job's lease", partial(self._renew, job), outbox.LEASE.total_seconds() / 3, at_once=False)
        try:
            with renewal:
                is_telling = self._run(job)
        except NotYet as waiting:
            failure = waiting
        except DeliveryError as error:
            log.warning("Job %s (%s): %s", job.id, job.kind, error)
            # One bad address does not mean that mail is down.
            is_telling = error.retry_after is None and not (job.lane is Lane.MAIL and error.permanent)
            failure = error
        except Exception as error:
            log.exception("Job %s (%s) crashed", job.id, job.kind)
            # An approved request is never given up, and its crashes are shown as the store's.
            is_telling = job.lane is Lane.STORE
            failure = DeliveryError(type(error).__name__, permanent=job.attempts >= MOST_CRASHES and not is_telling)
        with self._db.write() as session:
            conversation = transcript.find(session, job.conversation_id, lock=True) if job.conversation_id else None
            if not outbox.settle(session, job, failure):
                log.warning("Job %s (%s) outlasted its lease, and is another worker's now", job.id, job.kind)
                return
            if conversation and conversation.is_erased and job.kind is not JobKind.ERASE:
                session.execute(delete(Job).filter_by(id=job.id))  # It was running then, and may quote them.
            if is_telling and (service := Service.STORE if job.kind is JobKind.SYNC else SERVICES.get(job.lane)):
                outages.note(session, service, str(failure) if failure else None)
            if conversation and job.kind is JobKind.MAIL_REPLIES and failure and failure.permanent:
                by_hand = f"A reply is unseen, and could not be mailed. {failure}. Write to {conversation.email}."
                letter = session.get(Letter, job.payload.get("letter", ""))
                letters.fail(session, letter, by_hand) if letter else letters.flag(session, conversation, by_hand)

    def _run(self, job: Job) -> bool:
        """Whether it used its lane's service."""
        db, settings = self._db, self._settings
        match job.kind:
            case JobKind.IMPORT:
                import_uploads(db, job.payload["uploads"], job.attempts, is_confirmed="confirmed" in job.payload)
            case JobKind.REFRESH:
                refresh(db, job.payload["address"])
            case JobKind.EXECUTE:
                self._executor.execute(job.payload["approval"])
            case JobKind.LOOK_UP:
                show_order(db, self._slack, self._store, job)
            case JobKind.HISTORY:
                show_history(db, self._slack, self._store, job)
            case JobKind.WEBHOOK:
                webhooks.deliver(db, settings, job)
            case JobKind.RECALIBRATE:
                self._recalibrate()
            case JobKind.SYNC:
                self._sync()
            case JobKind.MAIL:
                mail.send_text(db, settings, job)
            case JobKind.MAIL_REPLIES:
                mail.send_replies(db, settings, job)
            case JobKind.READMIT:
                readmit(db, settings, job.conversation_id or "")
            case JobKind.FETCH:
                fetch(db, self._slack, job)
            # Without Slack there is nothing to deliver: the inbox reads the same rows that a card would show.
            case _ if settings.slack_bot_token:
                return Delivery(db, self._slack, settings, job).carry_out()
        return True

    def _recalibrate(self) -> None:
        from bot.turn.fingerprint import fingerprint  # It brings in litellm, which a worker needs for little else.

        calibration.recalibrate(self._db, fingerprint(self._settings))

    def _sync(self) -> None:
        try:
            sync(self._db, self._store, timedelta(minutes=self._settings.sync_minutes))
        except StoreDown as failure:
            raise DeliveryError(str(failure), permanent=True) from failure  # The next is scheduled anyway.

    def _renew(self, job: Job) -> None:
        with self._db.write() as session:
            outbox.renew(session, job)
