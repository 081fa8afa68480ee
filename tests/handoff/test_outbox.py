import threading
from datetime import timedelta

from sqlalchemy import select

from bot.core.settings import Settings
from bot.jobs import outbox
from bot.worker.jobs import JobRunner
from models.handoffs import Job, JobKind, JobStatus
from tests.desk import age


def test_a_worker_that_lost_its_lease_can_neither_renew_nor_settle(any_db):
    with any_db.write() as session:
        outbox.add(session, JobKind.ANNOUNCE, None, text="Hello")
    with any_db.write() as session:
        first = outbox.claim(session, session.scalar(outbox.due()))
    age(any_db, outbox.LEASE * 2)
    with any_db.write() as session:
        second = outbox.claim(session, first.id)

    with any_db.write() as session:
        assert not outbox.renew(session, first)
        assert not outbox.settle(session, first, outbox.DeliveryError("Too late", retry_after=0))
        assert session.scalar(outbox.due()) is None
        assert outbox.settle(session, second, None)
        assert session.scalar(select(Job.status)) is JobStatus.DONE


def test_a_failed_renewal_is_tried_again(db, tmp_path, monkeypatch):
    jobs, tries, renewed, renew = JobRunner(db, Settings(home=tmp_path)), [], threading.Event(), outbox.renew

    def fail_once(session, job):
        tries.append(job.id)
        if len(tries) == 1:
            raise ConnectionError
        renewed.set()
        return renew(session, job)

    waited = []
    monkeypatch.setattr(outbox, "LEASE", timedelta(seconds=0.3))
    monkeypatch.setattr(outbox, "renew", fail_once)
    monkeypatch.setattr(jobs, "_run", lambda job: waited.append(renewed.wait(20)))
    with db.write() as session:
        outbox.add(session, JobKind.ANNOUNCE, None, text="Hello")
    jobs.drain()
    assert waited == [True]
