import logging
import os
import shutil
import sys

import pytest
from hypothesis import settings as hypothesis_settings

from bot import runtime
from bot.cli import main
from bot.cli.demo import load_demo_shop
from bot.core.database import Database
from bot.core.settings import Settings
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop
from tests import programs
from tests.clients import API_KEY, Chat, Staff, serving
from tests.standins.hosted import HostedModel
from tests.standins.slack import Slack

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _isolated():
    """No test can reach a real shop, Slack or hosted model."""
    kept = ("CANDOR_MODEL_CACHE", "CANDOR_REQUIRE_PROGRAMS")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if (name.startswith("CANDOR_") and name not in kept) or name.upper().endswith(("_API_KEY", "_PROXY")):
                patch.delenv(name)
        patch.setenv("OPENAI_API_KEY", "stand-in")
        yield


@pytest.fixture(autouse=True)
def _models(request, monkeypatch):
    """A quick test fails if it loads a model. For the others, no download runs into a test's patience."""
    if request.node.get_closest_marker("quick"):
        monkeypatch.setattr(runtime, "ensure", lambda checkpoint: pytest.fail(f"It needs the {checkpoint.job}"))
    else:
        request.getfixturevalue("_downloaded")


@pytest.fixture(scope="session")
def _downloaded():
    for checkpoint in runtime.CHECKPOINTS:
        runtime.ensure(checkpoint)


class Crashes(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.causes = []

    def emit(self, record):
        self.causes.append(record.exc_info[1] if record.exc_info else record.getMessage())


@pytest.fixture(autouse=True)
def crashes():
    """A turn that crashes ends in a handoff, on which "it never said X" would pass. So any crash fails the test.

    A test that crashes a turn on purpose takes its causes from this list.
    """
    logger, handler = logging.getLogger("bot.turn"), Crashes()
    logger.addHandler(handler)
    yield handler.causes
    logger.removeHandler(handler)
    assert handler.causes == []


def opened(settings):
    db = Database(settings.database)
    db.migrate()
    return db


@pytest.fixture(scope="session")
def postgres():
    with programs.postgres() as url:
        yield url


@pytest.fixture
def postgres_url(postgres):
    return programs.new_database(postgres)


@pytest.fixture(scope="session")
def _migrated_sqlite(tmp_path_factory):
    """Tests copy a migrated database, which is much quicker than migrating each."""
    database = opened(Settings(home=tmp_path_factory.mktemp("migrated")))
    database.engine.dispose()
    return database.file


@pytest.fixture(scope="session")
def _migrated_postgres(postgres, tmp_path_factory):
    url = programs.new_database(postgres)
    opened(Settings(home=tmp_path_factory.mktemp("migrated"), database_url=url)).engine.dispose()
    return url.rpartition("/")[2]


@pytest.fixture
def db(tmp_path, _migrated_sqlite):
    """An empty SQLite database."""
    shutil.copy(_migrated_sqlite, tmp_path)
    database = Database(Settings(home=tmp_path).database)
    yield database
    database.engine.dispose()


@pytest.fixture
def postgres_db(tmp_path, postgres, _migrated_postgres):
    url = programs.new_database(postgres, template=_migrated_postgres)
    database = Database(Settings(home=tmp_path, database_url=url).database)
    yield database
    database.engine.dispose()


@pytest.fixture(params=["sqlite", "postgresql"])
def any_db(request):
    """An empty database of each kind in turn."""
    return request.getfixturevalue("postgres_db" if request.param == "postgresql" else "db")


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="session")
def demo_db(demo_home):
    database = opened(Settings(home=demo_home))
    load_demo_shop(database)
    yield database
    database.engine.dispose()


@pytest.fixture(scope="session")
def shop(demo_db, demo_home):
    return Shop(demo_db, Settings(home=demo_home))


@pytest.fixture
def talk(shop):
    return OfflineChat(shop)


@pytest.fixture(scope="session")
def _slack():
    with Slack() as standin:
        yield standin


@pytest.fixture(scope="session")
def server(demo_db, demo_home, _slack):
    """The address of the demo shop, served with the local models and connected to the Slack stand-in."""
    with serving(demo_db, Settings(home=demo_home, api_key=API_KEY, **_slack.settings())) as url:
        _slack.candor = url
        yield url


@pytest.fixture
def slack(server, _slack):
    yield _slack
    assert _slack.rejected == []


@pytest.fixture
def chat(server):
    return Chat(server)


@pytest.fixture
def manager(demo_db, server):
    return Staff(demo_db, server)


@pytest.fixture(scope="session")
def _hosted():
    with HostedModel() as standin:
        yield standin


@pytest.fixture
def hosted(_hosted):
    _hosted.reset()
    yield _hosted
    _hosted.gate.set()


@pytest.fixture
def hosted_settings(demo_home, hosted):
    return Settings(home=demo_home, **hosted.settings())


@pytest.fixture
def hosted_shop(demo_db, hosted_settings):
    """The demo shop, with drafts from the hosted stand-in."""
    return Shop(demo_db, hosted_settings)


@pytest.fixture
def auditing_shop(demo_db, hosted_settings):
    """The same, sampling even the drafts that it is sure of."""
    return Shop(demo_db, hosted_settings.model_copy(update={"audit_share": 1}))


# Playwright keeps an event loop running in this thread, which no later module may inherit.
@pytest.fixture(scope="module")
def _browser():
    from playwright.sync_api import expect, sync_playwright

    executable = programs.need("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=executable, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        )
        yield browser
        browser.close()


@pytest.fixture
def new_page(_browser):
    """Opens pages that share no cookies or storage, and fails the test on any script error in them."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(_browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def candor(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty data folder, and returns its output. A failure raises SystemExit."""
    monkeypatch.setenv("CANDOR_HOME", str(tmp_path / "home"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["candor", *map(str, arguments)])
        try:
            main()
        except SystemExit as ending:
            if ending.code:
                raise
        return capsys.readouterr().out

    return run
