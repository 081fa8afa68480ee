"""Do what the outbox holds."""

import logging
from datetime import timedelta
from functools import partial

from sqlalchemy import delete

from actions.stores import StoreDown
from bot import mail
from bot.core.database import Database
from bot.core.loop import Loop
from bot.core.settings import Settings
from bot.handoff import letters, outages, outbox, transcript
from bot.handoff.outbox import DeliveryError
from bot.knowledge.refreshing import refresh
from bot.knowledge.syncing import sync
from bot.slack.agent_files import fetch
from bot.slack.client import client
from bot.slack.delivery import Delivery
from bot.slack.desk_forms import show_history
from bot.slack.order_forms import show_order
from bot.turn.backoffice import back_office
from bot.worker import webhooks
from bot.worker.executing import Executor, NotYet
from bot.worker.uploads import import_uploads
from models.handoffs import Errand, Lane, Outbox, Service
from models.letters import Letter

log = logging.getLogger(__name__)

MOST_CRASHES = 10
SERVICES = {
    Lane.SLACK: Service.SLACK,
    Lane.MAIL: Service.MAIL,
    Lane.STORE: Service.STORE,
    Lane.WEBHOOKS: Service.WEBHOOK,
}


class Errands:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db, self._settings, self._slack = db, settings, client(settings)
        office = back_office(db, settings)
        self._store, self._executor = office.store, Executor(db, office)

    def next_due(self) -> int | None:
        with self._db.read() as session:
            return session.scalar(outbox.due())

    def drain(self) -> None:
        while errand_id := self.next_due():
            with self._db.write() as session:
                errand = outbox.claim(session, errand_id)
            if errand:
                self._attempt(errand)

    def _attempt(self, errand: Outbox) -> None:
        failure: DeliveryError | None = None
        is_telling = False
        # A loop outlives a failed renewal, so a moment without the database does not hand the errand to another worker.
        renewal = Loop("errand's lease", partial(self._renew, errand), outbox.LEASE.total_seconds() / 3, at_once=False)
        try:
            with renewal:
                is_telling = self._run(errand)
        except NotYet as waiting:
            failure = waiting
        except DeliveryError as error:
            log.warning("Errand %s (%s): %s", errand.id, errand.errand, error)
            # One bad address does not mean that mail is down.
            is_telling = error.retry_after is None and not (errand.lane is Lane.MAIL and error.permanent)
            failure = error
        except Exception as error:
            log.exception("Errand %s (%s) crashed", errand.id, errand.errand)
            # An approved request is never given up, and its crashes are shown as the store's.
            is_telling = errand.lane is Lane.STORE
            failure = DeliveryError(type(error).__name__, permanent=errand.attempts >= MOST_CRASHES and not is_telling)
        with self._db.write() as session:
            conversation = (
                transcript.find(session, errand.conversation_id, lock=True) if errand.conversation_id else None
            )
            if not outbox.settle(session, errand, failure):
                log.warning("Errand %s (%s) outlasted its lease, and is another worker's now", errand.id, errand.errand)
                return
            if conversation and conversation.is_erased and errand.errand is not Errand.ERASE:
                session.execute(delete(Outbox).filter_by(id=errand.id))  # It was running then, and may quote them.
            if is_telling and (service := Service.STORE if errand.errand is Errand.SYNC else SERVICES.get(errand.lane)):
                outages.note(session, service, str(failure) if failure else None)
            if conversation and errand.errand is Errand.MAIL_REPLIES and failure and failure.permanent:
                by_hand = f"A reply is unseen, and could not be mailed. {failure}. Write to {conversation.email}."
                letter = session.get(Letter, errand.payload.get("letter", ""))
                letters.fail(session, letter, by_hand) if letter else letters.flag(session, conversation, by_hand)

    def _run(self, errand: Outbox) -> bool:
        """Whether it used its lane's service."""
        db, settings = self._db, self._settings
        match errand.errand:
            case Errand.IMPORT:
                import_uploads(
                    db, errand.payload["uploads"], errand.attempts, is_confirmed="confirmed" in errand.payload
                )
            case Errand.REFRESH:
                refresh(db, errand.payload["address"])
            case Errand.EXECUTE:
                self._executor.execute(errand.payload["approval"])
            case Errand.LOOK_UP:
                show_order(db, self._slack, self._store, errand)
            case Errand.HISTORY:
                show_history(db, self._slack, self._store, errand)
            case Errand.WEBHOOK:
                webhooks.deliver(db, settings, errand)
            case Errand.SYNC:
                self._sync()
            case Errand.MAIL:
                mail.send_text(db, settings, errand)
            case Errand.MAIL_REPLIES:
                mail.send_replies(db, settings, errand)
            case Errand.FETCH:
                fetch(db, self._slack, errand)
            # Without Slack there is nothing to deliver: the inbox reads the same rows that a card would show.
            case _ if settings.slack_bot_token:
                return Delivery(db, self._slack, settings, errand).carry_out()
        return True

    def _sync(self) -> None:
        try:
            sync(self._db, self._store, timedelta(minutes=self._settings.sync_minutes))
        except StoreDown as failure:
            raise DeliveryError(str(failure), permanent=True) from failure  # The next is scheduled anyway.

    def _renew(self, errand: Outbox) -> None:
        with self._db.write() as session:
            outbox.renew(session, errand)
