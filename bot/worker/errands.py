"""Do what the outbox holds."""

import logging

from bot.database import Database
from bot.handoff import outbox
from bot.loop import Loop
from bot.settings import Settings
from bot.slack.delivery import Courier, DeliveryError
from bot.worker.uploads import import_uploads
from models.handoffs import Errand, Outbox

log = logging.getLogger(__name__)

MOST_CRASHES = 10


class Errands:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._courier = Courier(db, settings) if settings.slack_bot_token else None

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
        failure = None
        try:
            self._run(errand)
        except DeliveryError as error:
            log.warning("Errand %s (%s): %s", errand.id, errand.errand, error)
            failure = error
        except Exception as error:
            log.exception("Errand %s (%s) crashed", errand.id, errand.errand)
            failure = DeliveryError(type(error).__name__, permanent=errand.attempts >= MOST_CRASHES)
        with self._db.write() as session:
            if failure and not failure.permanent:
                outbox.postpone(session, errand, str(failure), failure.retry_after)
            else:
                outbox.finish(session, errand, str(failure) if failure else None)

    def _run(self, errand: Outbox) -> None:
        if errand.errand is Errand.IMPORT:
            with Loop("import's lease", lambda: self._renew(errand), every=outbox.LEASE.total_seconds() / 3):
                import_uploads(self._db, errand.payload["uploads"], errand.attempts)
        # Without Slack there is nothing to deliver: the inbox reads the same rows that a card would show.
        elif self._courier:
            self._courier.deliver(errand)

    def _renew(self, errand: Outbox) -> None:
        with self._db.write() as session:
            outbox.renew(session, errand)
