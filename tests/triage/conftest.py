import pytest
from sqlalchemy import delete, select

from models.people import Agent
from models.tags import TagRule
from tests.clients import Staff
from tests.mail.conftest import _desk, desk
from tests.standins.slack import CHANNEL

__all__ = ["_desk", "desk"]


@pytest.fixture(autouse=True)
def _afresh(desk):
    desk.manager = Staff(desk.db, desk.url)  # The weeks that a test lets go by would sign them out.
    yield
    desk.settle()
    with desk.db.write() as session:
        session.execute(delete(TagRule))
    desk.slack.channels, desk.slack.public = {CHANNEL, "C2"}, set()


@pytest.fixture
def agent(desk):
    return Staff(desk.db, desk.url, "Inbox agent", is_manager=False)


@pytest.fixture
def id_of(desk):
    def find(name):
        with desk.db.read() as session:
            return session.scalar(select(Agent.id).filter_by(name=name))

    return find
