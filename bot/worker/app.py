"""The Celery app. Its one task carries no data. Jobs are stored in the database, and the broker only wakes a worker."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from uuid import uuid4

from celery import Celery
from celery.concurrency.thread import TaskPool

from bot.core.database import Database
from bot.core.database_health import fault_of
from bot.core.errors import CandorError
from bot.core.loop import Loop
from bot.core.settings import EMBEDDED_BROKER, Settings
from bot.jobs import events
from bot.mail import mailbox
from bot.worker import broker, sweeps
from bot.worker.jobs import JobRunner

THREADS = 4
HEARTBEAT_EVERY = 5
WAKING_LIFE = 30


class Threads(TaskPool):  # type: ignore[misc]
    """Celery's own pool looks tasks up in the process's default app, which need not be this worker's."""

    def on_start(self) -> None:
        self.executor = ThreadPoolExecutor(self.limit, "job", initializer=self.app.set_current)


class Worker:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db, self._settings = db, settings
        self._jobs = JobRunner(db, settings)
        self._embedded = settings.broker_url == EMBEDDED_BROKER
        # kombu warns of an address without a host, even one that it never connects to.
        url = f"{EMBEDDED_BROKER}localhost" if self._embedded else broker.url_of(settings)
        self._celery = Celery("candor", broker=url, set_as_current=False)
        self._celery.conf.update(
            # Everything on memory:// shares the process's queues, so each embedded worker has its own.
            task_default_queue=f"candor-{uuid4().hex}" if self._embedded else "candor",
            task_ignore_result=True,
            task_publish_retry=False,
            worker_enable_remote_control=False,
            worker_hijack_root_logger=False,
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            # Without these, publishing to a hung Redis blocks for minutes.
            broker_transport_options=(
                {"polling_interval": 0.05}
                if self._embedded
                else {"max_retries": 0, "socket_timeout": 2, "socket_connect_timeout": 1}
            ),
        )

        def drain() -> None:
            self._jobs.drain()

        self._drain = self._celery.task(drain, name="candor.drain", shared=False)
        self._waker = Loop("call to the broker", self._wake_a_worker, every=0.25)
        self._sweeper = Loop("sweep", partial(sweeps.sweep, db, settings), every=sweeps.EVERY)
        self._bin = Loop("throwing out", partial(sweeps.throw_out, db), every=sweeps.THROW_OUT_EVERY)
        with db.write() as session:
            events.note_listener(session, is_listening=settings.webhook_url is not None)
        db.after_write(self._waker.wake)

    @contextmanager
    def beside_server(self) -> Iterator[None]:
        """Wake a worker for a web process's jobs or, when there is no real broker, do them here."""
        with ExitStack() as running:
            if self._embedded:
                ready = threading.Event()
                consumer = self._celery.WorkController(**self._options(), ready_callback=lambda _: ready.set())
                threading.Thread(target=consumer.start, name="worker", daemon=True).start()
                ready.wait(30)
                running.callback(consumer.stop)
                running.enter_context(self._reading_mail())
            with self._waker, self._sweeper, self._bin:
                yield

    def run(self, heartbeat: Path | None = None) -> None:
        """Be a worker process until told to stop. `heartbeat` is touched for as long as it can work."""
        beating = Loop("heartbeat", partial(self._beat, heartbeat), HEARTBEAT_EVERY) if heartbeat else nullcontext()
        with self._waker, self._sweeper, self._bin, self._reading_mail(), beating:
            self._celery.Worker(**self._options(), quiet=True, redirect_stdouts=False).start()

    @contextmanager
    def _reading_mail(self) -> Iterator[None]:
        reader = mailbox.MailboxReader(self._db, self._settings)
        looking = Loop("mailbox", reader.fetch, every=self._settings.imap_seconds)
        with closing(reader), looking if self._settings.imap_url else nullcontext():
            yield

    def _beat(self, file: Path) -> None:
        broker.reach(self._settings)
        if fault := fault_of(self._db):
            raise CandorError(fault)
        file.touch()

    def _options(self) -> dict[str, object]:
        alone = dict.fromkeys(("without_heartbeat", "without_mingle", "without_gossip"), True)
        return {"pool_cls": Threads, "concurrency": THREADS, "prefetch_multiplier": 0, **alone}

    def _wake_a_worker(self) -> None:
        if self._jobs.next_due():
            self._drain.apply_async(expires=WAKING_LIFE)
