"""For whatever watches the server."""

from fastapi import APIRouter, Depends, HTTPException, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from sqlalchemy import func, select

from bot.core.database_health import fault_of
from bot.core.errors import Busy
from bot.desk import queue
from bot.jobs import outages, outbox, spending
from bot.mail import mailbox
from bot.turn import incoming
from bot.web.check import has_the_key
from bot.web.site import ThisSite
from models.base import now
from models.handoffs import Job, JobStatus, Service

router = APIRouter()


@router.get("/healthz")
def healthz(site: ThisSite) -> dict[str, str]:
    _require_the_database(site)
    with site.db.read() as session:
        if stall := mailbox.stall(session, site.settings):
            raise Busy(stall)
    return {"status": "ok"}


def _require_the_database(site: ThisSite) -> None:
    if fault := fault_of(site.db):
        raise Busy(f"Messages cannot be stored: {fault}.")


@router.get("/readyz")
def readyz(site: ThisSite) -> dict[str, str]:
    """The models are loaded before any request is answered. The broker may be down, since no shopper waits for it."""
    if site.streams.closed:
        raise HTTPException(503, "The server is stopping.")
    _require_the_database(site)
    return {"status": "ok"}


@router.get("/metrics", dependencies=[Depends(has_the_key)], include_in_schema=False)
def metrics(site: ThisSite) -> Response:
    """This process's counts, and the whole shop's state, which every process reports alike."""
    shop = CollectorRegistry()
    with site.db.read() as session:
        overdue = session.scalar(outbox.due().with_only_columns(Job.due_at).order_by(None).order_by(Job.due_at))
        down = {outage.service for outage in outages.current(session)}
        down |= {Service.MAILBOX} if mailbox.stall(session, site.settings) else set()
        gauges = {
            "waiting_conversations": queue.length(session),
            "queued_turns": incoming.queued_turns(session),
            "pending_errands": session.scalar(select(func.count()).where(Job.status == JobStatus.PENDING)) or 0,
            "errand_delay_seconds": (now() - overdue).total_seconds() if overdue else 0,
            "spent_today_dollars": spending.today(session),
        }
    for name, value in gauges.items():
        Gauge(f"candor_{name}", name.replace("_", " ").capitalize(), registry=shop).set(value)
    failing = Gauge("candor_service_down", "Whether a service failed when last used", ["service"], registry=shop)
    for service in Service:
        failing.labels(service.value).set(service in down)
    failing.labels("database").set(bool(fault_of(site.db)))
    return Response(generate_latest() + generate_latest(shop), media_type=CONTENT_TYPE_LATEST)
