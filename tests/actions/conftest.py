from contextlib import ExitStack

import pytest

from bot import demo
from bot.core.profile import Profile, save_profile
from bot.core.settings import Settings
from bot.knowledge.importers import read_file
from bot.knowledge.library import import_documents
from bot.turn.backoffice import back_office
from tests.actions import own_actions
from tests.clients import serving
from tests.conftest import opened
from tests.desk import Desk
from tests.standins.loopback import eventually
from tests.standins.mail import Mailbox
from tests.standins.shopify import Shopify
from tests.standins.slack import Slack
from tests.standins.woocommerce import WooCommerce

STANDINS = {"shopify": Shopify, "woocommerce": WooCommerce}
LIVE = pytest.mark.parametrize("desk", STANDINS, indirect=True)
EVERY = pytest.mark.parametrize("desk", ["imported", *STANDINS], indirect=True)


@pytest.fixture(params=STANDINS)
def live(request):
    """Each live store's stand-in in turn."""
    with STANDINS[request.param]() as standin:
        yield standin


@pytest.fixture
def shopify():
    with Shopify() as standin:
        yield standin


@pytest.fixture
def woocommerce():
    with WooCommerce() as standin:
        yield standin


@pytest.fixture(params=["imported", *STANDINS])
def any_store(request):
    """The same, after None for the imported orders."""
    if request.param == "imported":
        yield None
    else:
        with STANDINS[request.param]() as standin:
            yield standin


@pytest.fixture
def client_of(demo_db, demo_home):
    def client(standin, **changes):
        settings = Settings(home=demo_home, **(standin.settings() if standin else {}) | changes)
        return back_office(demo_db, settings).store

    return client


@pytest.fixture(scope="module")
def _desks(tmp_path_factory):
    """A served shop for each store, started when a test first wants it."""
    with ExitStack() as running:
        desks = {}

        def desk_for(name):
            if name not in desks:
                store = running.enter_context(STANDINS[name]()) if name in STANDINS else None
                slack, mailbox = running.enter_context(Slack()), running.enter_context(Mailbox())
                given = slack.settings() | mailbox.settings() | (store.settings() if store else {})
                settings = Settings(home=tmp_path_factory.mktemp(name), actions=own_actions.__name__, **given)
                running.callback((db := opened(settings)).engine.dispose)
                import_documents(db, [read_file(demo.FOLDER / "orders.csv")])
                desks[name] = desk = Desk(db, running.enter_context(serving(db, settings)), slack)
                desk.store, desk.mailbox = store, mailbox
                desk.permit("U1")
            return desks[name]

        yield desk_for


@pytest.fixture
def desk(_desks, request):
    desk = _desks(getattr(request, "param", "shopify"))
    with desk.db.write() as session:
        save_profile(session, Profile(return_days=3650, currency="USD"))
    yield desk
    if desk.store:
        desk.store.reset()
    desk.forget()
    desk.mailbox.letters.clear()
    assert desk.slack.rejected == []


def shows(thread, words):
    return eventually(lambda: words in thread.text())


def amounts(desk):
    return [write[2] for write in desk.store.writes if write[0] == "refund"]
