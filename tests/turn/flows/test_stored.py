"""Flows through the runner and the database, where agents act between turns."""

import secrets
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot import demo
from bot.approvals import lifecycle
from bot.conversations import transcript
from bot.core.settings import Settings
from bot.desk import states
from bot.knowledge.importers import read_file
from bot.turn.flows import codes
from bot.turn.incoming import from_shopper
from bot.turn.runner import Runner
from bot.turn.shop import Shop
from bot.understanding.commands import StartRequest, WantPerson, Withdraw
from bot.understanding.situation import Reading
from models.approvals import Approval, Stage
from models.conversations import Role, State
from models.people import Agent
from tests.conftest import opened
from tests.turn.flows.conftest import KETTLE, MAIL, NO_MODELS, import_orders, who

pytestmark = pytest.mark.quick

MEANINGS = {
    "refund": KETTLE,
    "exchange": StartRequest(kind="exchange", wanted="a new one"),
    "oak street": StartRequest(kind="address_change", address="12 Oak St, Portland, OR 97201, USA", **who(1047)),
    "elm street": StartRequest(kind="address_change", address="14 Elm St, Salem, OR 97301, USA"),
    "complaint": WantPerson(intent="billing_dispute"),
    "never mind": Withdraw(),
}


class StoredChat:
    def __init__(self, shop):
        self.db, self._runner = shop.db, Runner(shop)
        with self.db.write() as session:
            self.id, _ = transcript.start(session)

    def say(self, *texts):
        for text in texts:
            with self.db.write() as session:
                from_shopper(session, transcript.find(session, self.id), text, secrets.token_hex(4), pressed=True)
            self._runner.run_next()
        with self.db.read() as session:
            return transcript.messages(session, self.id)[-1].text

    @property
    def state(self):
        with self.db.read() as session:
            return transcript.find(session, self.id).state

    @property
    def requests(self):
        with self.db.read() as session:
            return [(each.kind, each.stage) for each in session.scalars(select(Approval).order_by(Approval.id))]


@pytest.fixture
def shop(tmp_path, monkeypatch):
    interpreter = SimpleNamespace(read=lambda situation: Reading((MEANINGS[situation.message],)))
    monkeypatch.setattr(Shop, "interpreter", interpreter)
    import_orders(db := opened(Settings(home=tmp_path)), read_file(demo.FOLDER / "orders.csv"))
    yield Shop(db, Settings(home=tmp_path, **MAIL), NO_MODELS)
    db.engine.dispose()


@pytest.fixture
def chat(shop):
    return StoredChat(shop)


def test_a_yes_to_an_agents_question_files_nothing(chat):
    chat.say("refund")
    with chat.db.write() as session:
        conversation, agent = transcript.find(session, chat.id), Agent(name="Sam")
        session.add(agent)
        session.flush()
        states.take(session, conversation, agent)
        transcript.append(session, conversation, Role.AGENT, "Would you rather have a voucher?", agent=agent)
        states.requeue(session, conversation, can_mail=False)
    assert ("Shall I send it" in chat.say("yes"), chat.requests) == (True, [])


def test_an_exchange_ends_the_refund_that_it_replaces(chat):
    chat.say("refund", "yes", "exchange", "yes")
    assert chat.requests == [("refund", "withdrawn"), ("exchange", "pending")]


def test_a_corrected_address_ends_the_wrong_one(chat, monkeypatch):
    monkeypatch.setattr(codes.secrets, "randbelow", lambda limit: 123456)
    chat.say("oak street", "123456", "yes", "elm street", "yes")
    assert chat.requests == [("address_change", "withdrawn"), ("address_change", "pending")]


def test_a_request_that_is_open_elsewhere_is_not_told_as_sent(chat, shop):
    chat.say("refund", "yes")
    text = StoredChat(shop).say("refund", "yes")
    assert ("haven't made another" in text, "sent your request" in text) == (True, False)


def test_a_shopper_who_no_longer_needs_the_team_leaves_the_queue(chat):
    chat.say("complaint", "never mind")
    assert chat.state is State.BOT


def test_a_request_that_failed_in_the_store_keeps_its_place(chat):
    chat.say("refund", "yes")
    with chat.db.write() as session:
        lifecycle.advance(session, transcript.find(session, chat.id), session.scalar(select(Approval)), Stage.FAILED)
    chat.say("never mind")
    assert chat.state is State.WAITING
