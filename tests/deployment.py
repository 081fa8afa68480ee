"""A web process and a worker, on PostgreSQL and Redis."""

from contextlib import ExitStack, contextmanager

from bot.core.database import Database
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from tests import programs
from tests.clients import call
from tests.desk import Desk
from tests.standins.slack import Slack

RETURNS = "You can return anything within 45 days."


class Deployment(Desk):
    def __init__(self, db, slack, settings):
        self.redis, port = programs.redis(), programs.free_port()
        settings = settings | slack.settings() | {"broker_url": f"redis://127.0.0.1:{self.redis.port}/0"}
        self.settings = settings
        self.web = programs.candor("serve", settings=settings, port=port)
        self.worker = programs.candor("worker", settings=settings)
        super().__init__(db, f"http://127.0.0.1:{port}", slack)
        self.urls = [self.url]

    @contextmanager
    def second_server(self):
        with programs.candor("serve", settings=self.settings, port=programs.free_port()) as second:
            second.wait_until_ready()
            self.urls.append(f"http://127.0.0.1:{second.port}")
            call("GET", f"{self.urls[-1]}/healthz", timeout=90)
            yield second

    def mend(self):
        for program in (self.redis, self.web, self.worker):
            program.start()
        self.web.wait_until_ready()
        call("GET", f"{self.url}/healthz", timeout=90)


@contextmanager
def deployed(postgres, home, **settings):
    url = programs.new_database(postgres)
    db = Database(url)
    db.migrate()
    import_documents(db, [read("returns.md", f"# Returns\n\n{RETURNS}".encode())])
    with ExitStack() as running:
        running.callback(db.engine.dispose)
        deployment = Deployment(db, running.enter_context(Slack()), settings | {"home": home, "database_url": url})
        for program in (deployment.redis, deployment.web, deployment.worker):
            running.enter_context(program)
        deployment.mend()
        yield deployment
