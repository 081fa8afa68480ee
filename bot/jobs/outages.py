"""Notice when a service stays down, and tell the manager once."""

from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.core.database import take_lock
from bot.core.profile import load_profile
from bot.jobs import outbox
from models.base import now
from models.handoffs import JobKind, Outage, Service

OUTAGE_LOCK = 0xD09E
PATIENCE = timedelta(minutes=10)
MEANING = {
    Service.SLACK: ("Slack", "Handoffs are not reaching Slack, so answer them in the inbox."),
    Service.SLACK_SOCKET: ("Socket Mode", "Nothing done in Slack reaches Candor, so work in the inbox."),
    Service.MODEL: ("The model", "The model cannot be used, so questions go to its fallback or to the team."),
    Service.STORE: ("The store", "The store is not answering, so questions about orders go to the team."),
    Service.MAIL: ("Mail", "Mail is not going out, so shoppers who have left do not get your replies."),
    Service.MAILBOX: ("The mailbox", "The mailbox cannot be read, so shoppers' mail is waiting there."),
    Service.WEBHOOK: ("The webhook", "The webhook is failing, so your other tools are not being told."),
    Service.ACTIONS: ("An action", "One of the shop's own actions failed, and its shopper went to the team."),
}


def note(session: Session, service: Service, cause: str | None) -> None:
    """Record a use of the service: why it failed, or None if it worked."""
    if cause is None:
        session.execute(delete(Outage).where(Outage.service == service))
        return
    take_lock(session, OUTAGE_LOCK)
    outage = session.get(Outage, service) or Outage(service=service, since=now())
    outage.cause = cause
    session.add(outage)
    manager = load_profile(session).manager_email
    if now() - outage.since >= PATIENCE and manager and not outage.is_reported and service is not Service.MAIL:
        outage.is_reported = True
        text = (
            f"{in_words(outage)}\n\nIt has been failing since {outage.since:%Y-%m-%d %H:%M} UTC. "
            "Run `candor doctor` on the server to see how to mend it. You will get no more mail about this outage."
        )
        outbox.add(session, JobKind.MAIL, None, to=manager, subject=f"Candor: {MEANING[service][0]} is down", text=text)


def current(session: Session) -> list[Outage]:
    return list(session.scalars(select(Outage).order_by(Outage.since)))


def in_words(outage: Outage) -> str:
    return f"{MEANING[outage.service][1]} {outage.cause.rstrip('.')}."
