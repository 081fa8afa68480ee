from contextlib import ExitStack

import pytest
from sqlalchemy import delete, select

from bot.cli.demo import load_demo_shop
from bot.core.settings import Settings
from models.conversations import Conversation
from models.letters import Letter
from tests.clients import API_KEY, Staff, call, serving
from tests.conftest import opened
from tests.desk import Desk
from tests.standins.loopback import eventually
from tests.standins.mail import Mailbox
from tests.standins.shopify import Shopify
from tests.standins.slack import Slack, Thread


class MailDesk(Desk):
    def post(self, message, key=API_KEY):
        raw = message if isinstance(message, bytes) else message.as_bytes()
        return call("POST", f"{self.url}/v1/mail", content=raw, headers={"Authorization": f"Bearer {key}"})

    def answer_to(self, message):
        return self.next_letter(lambda: self.post(message).raise_for_status())

    def next_letter(self, act):
        before = len(self.mailbox.letters)
        act()
        return eventually(lambda: self.mailbox.letters[before:])[0]

    def conversations(self):
        with self.db.read() as session:
            return session.scalars(select(Conversation).order_by(Conversation.created_at)).all()

    def card(self):
        return Thread(self.slack, eventually(lambda: [p for p in self.slack.posts if not p.get("thread_ts")])[-1])

    def page(self):
        return self.manager.get(f"/conversations/{self.conversations()[-1].id}").text


@pytest.fixture(scope="package")
def _desk(tmp_path_factory):
    with ExitStack() as running:
        slack, mailbox, store = (running.enter_context(each) for each in (Slack(), Mailbox(), Shopify()))
        given = slack.settings() | mailbox.settings() | store.settings() | {"allowed_origins": "https://shop.example"}
        settings = Settings(home=tmp_path_factory.mktemp("mail"), api_key=API_KEY, **given)
        running.callback((db := opened(settings)).engine.dispose)
        load_demo_shop(db)
        desk = MailDesk(db, running.enter_context(serving(db, settings)), slack)
        desk.mailbox, desk.store, desk.manager = mailbox, store, Staff(db, desk.url)
        desk.permit("U1")
        yield desk


@pytest.fixture
def desk(_desk):
    yield _desk
    _desk.settle()
    _desk.forget()
    _desk.set(drafts_mail=False, mail_minutes=3, relays="")
    with _desk.db.write() as session:
        session.execute(delete(Letter))
    _desk.mailbox.letters.clear()
    _desk.store.reset()
    assert _desk.slack.rejected == []
