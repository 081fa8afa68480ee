"""Do what the outbox holds."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.orm import Session

from bot import mail
from bot.database import Database
from bot.handoff import outages, outbox, transcript
from bot.handoff.outbox import DeliveryError
from bot.settings import Settings
from bot.slack.client import client
from bot.slack.delivery import Delivery
from bot.slack.fetching import fetch
from bot.worker.uploads import import_uploads
from models.conversations import Conversation
from models.handoffs import Errand, Lane, Outbox, Service

log = logging.getLogger(__name__)

MOST_CRASHES = 10
SERVICES = {Lane.SLACK: Service.SLACK, Lane.MAIL: Service.MAIL}


class Errands:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db, self._settings, self._slack = db, settings, client(settings)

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
        failure, is_telling = None, False
        try:
            with self._leased(errand):
                is_telling = self._run(errand)
        except DeliveryError as error:
            log.warning("Errand %s (%s): %s", errand.id, errand.errand, error)
            # One bad address does not mean that mail is down.
            is_telling = error.retry_after is None and not (errand.lane is Lane.MAIL and error.permanent)
            failure = error
        except Exception as error:
            log.exception("Errand %s (%s) crashed", errand.id, errand.errand)
            failure = DeliveryError(type(error).__name__, permanent=errand.attempts >= MOST_CRASHES)
        with self._db.write() as session:
            conversation = (
                transcript.find(session, errand.conversation_id, lock=True) if errand.conversation_id else None
            )
            outbox.settle(session, errand, failure)
            if is_telling and (service := SERVICES.get(errand.lane)):
                outages.note(session, service, str(failure) if failure else None)
            if conversation and errand.errand is Errand.MAIL_REPLIES and failure and failure.permanent:
                _ask_for_a_mail_by_hand(session, conversation, failure)

    def _run(self, errand: Outbox) -> bool:
        """Whether it used its lane's service."""
        db, settings = self._db, self._settings
        match errand.errand:
            case Errand.IMPORT:
                import_uploads(db, errand.payload["uploads"], errand.attempts)
            case Errand.MAIL:
                mail.send_text(db, settings, errand)
            case Errand.MAIL_REPLIES:
                mail.send_replies(db, settings, errand)
            case Errand.FETCH:
                fetch(db, self._slack, errand)
            # Without Slack there is nothing to deliver: the inbox reads the same rows that a card would show.
            case _ if settings.slack_bot_token:
                return Delivery(db, self._slack, settings.slack_channel or "", errand).carry_out()
        return True

    @contextmanager
    def _leased(self, errand: Outbox) -> Iterator[None]:
        done = threading.Event()

        def renew() -> None:
            while not done.wait(outbox.LEASE.total_seconds() / 3):
                with self._db.write() as session:
                    outbox.renew(session, errand.id)

        renewal = threading.Thread(target=renew, name="errand's lease", daemon=True)
        renewal.start()
        try:
            yield
        finally:
            done.set()
            renewal.join()


def _ask_for_a_mail_by_hand(session: Session, conversation: Conversation, failure: DeliveryError) -> None:
    text = f"A reply is unseen, and could not be mailed. {failure}. Write to {conversation.email}."
    outbox.add(session, Errand.ANNOUNCE, conversation.id, text=text)
