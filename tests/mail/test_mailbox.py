"""IMAP, against a real Dovecot."""

import time
import uuid
from contextlib import closing
from datetime import timedelta

import pytest
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError
from sqlalchemy import select

from bot.cli import backups
from bot.cli.checkups import check_everything
from bot.core.settings import Settings
from bot.jobs import outages
from bot.mail import intake, mailbox, parsing
from bot.privacy import restoring
from models.base import now
from models.conversations import Message, Role
from models.settings import Setting
from tests import programs
from tests.clients import call, serving
from tests.conftest import opened
from tests.standins.loopback import eventually
from tests.standins.mail import Mailbox, mail, words_of


@pytest.fixture(scope="module")
def dovecot():
    with programs.Dovecot() as server:
        yield server


class Connected:
    def __init__(self, db, home, dovecot, outgoing):
        self.db, self.dovecot, self.user, self.outgoing = db, dovecot, uuid.uuid4().hex, outgoing
        self.settings = Settings(home=home, imap_url=dovecot.url(self.user), imap_seconds=0.2, **outgoing.settings())

    def deliver(self, message):
        self.dovecot.deliver(self.user, (mail(message) if isinstance(message, str) else message).as_bytes())

    def fetch(self):
        with closing(mailbox.MailboxReader(self.db, self.settings)) as reader:
            reader.fetch()
        with self.db.read() as session:
            return list(session.scalars(select(Message.text).filter_by(role=Role.SHOPPER).order_by(Message.created_at)))


@pytest.fixture
def shop(any_db, tmp_path, dovecot):
    with Mailbox() as outgoing:
        yield Connected(any_db, tmp_path, dovecot, outgoing)


def test_new_mail_is_answered_and_old_mail_is_left_alone_and_unread(shop):
    shop.deliver("An old one")
    shop.fetch()
    shop.deliver("I want my money back")
    with serving(shop.db, shop.settings):
        (letter,) = eventually(lambda: shop.outgoing.letters)
    assert ("I've asked the team" in words_of(letter), shop.fetch()) == (True, ["I want my money back"])
    with shop.dovecot.client(shop.user) as client:
        client.select("INBOX", readonly=True)
        assert client.search(None, "UNSEEN")[1] == [b"1 2"]


@pytest.mark.parametrize("step", [(intake, "receive"), (mailbox, "_save")], ids=["before it is stored", "after"])
def test_a_kill_loses_no_mail_and_doubles_none(shop, monkeypatch, step):
    def die(*_):
        raise KeyboardInterrupt

    shop.fetch()
    for text in ("One", "Two"):
        shop.deliver(f"Mail number {text}")
    with monkeypatch.context() as patch:
        patch.setattr(*step, die)
        with pytest.raises(KeyboardInterrupt):
            shop.fetch()
    assert shop.fetch() == ["Mail number One", "Mail number Two"]


def test_a_folder_that_is_numbered_anew_brings_neither_old_mail_nor_the_same_again(shop):
    shop.deliver("An old one")
    shop.fetch()
    time.sleep(1.1)  # IMAP's dates are in whole seconds.
    shop.deliver("The first mail")
    shop.fetch()
    shop.deliver("The second mail")
    with shop.db.write() as session:
        place = session.scalars(select(Setting).where(Setting.name.startswith("mailbox"))).one()
        place.value = place.value | {"validity": 1, "uid": 500}
    assert shop.fetch() == ["The first mail", "The second mail"]
    shop.deliver("The third mail")
    assert shop.fetch()[2:] == ["The third mail"]


def test_an_old_mail_that_is_moved_into_the_folder_is_left_alone(shop):
    shop.fetch()
    with shop.dovecot.client(shop.user) as client:
        client.append("INBOX", None, '"01-Jan-2020 10:00:00 +0000"', mail("From the archive").as_bytes())
    shop.deliver("A new mail")
    assert shop.fetch() == ["A new mail"]


def test_a_mail_that_the_server_will_not_hand_over_goes_to_a_person_and_holds_up_no_other(shop, monkeypatch):
    def fetch(client, uids, parts):
        if uids == [1] and "BODY.PEEK[]" in parts:
            raise IMAPClientError("NO")
        return real(client, uids, parts)

    real = IMAPClient.fetch
    monkeypatch.setattr(IMAPClient, "fetch", fetch)
    shop.fetch()
    for text in ("The damaged one", "A sound mail"):
        shop.deliver(text)
    assert shop.fetch() == ["A mail with no text.", "A sound mail"]


def test_a_mail_past_the_limit_goes_to_a_person_and_holds_up_no_other(shop, monkeypatch):
    monkeypatch.setattr(parsing, "LARGEST_MAIL", 1000)
    shop.fetch()
    shop.deliver(mail("A long line.\n" * 200, subject="The large one"))
    shop.deliver("A small mail")
    assert shop.fetch() == ["The large one", "A small mail"]


def test_the_doctor_and_the_inbox_name_a_wrong_password_without_giving_it(db, tmp_path, dovecot):
    with Mailbox() as outgoing:
        right, wrong = (
            Settings(home=tmp_path, imap_url=dovecot.url("doctor").replace("secret", password), **outgoing.settings())
            for password in ("secret", "mistaken")
        )
        assert [dict(check_everything(each))["Mailbox"].verdict for each in (right, wrong)] == ["ok", "FAIL"]
    mailbox.MailboxReader(db, wrong).fetch()
    with db.read() as session:
        (cause,) = map(outages.in_words, outages.current(session))
    assert ("Authentication failed" in cause, "mistaken" in cause) == (True, False)


def test_mail_that_came_after_a_backup_is_not_answered_again_after_its_restore(shop, tmp_path):
    shop.fetch()
    shop.deliver("I want my money back")
    shop.fetch()
    backups.back_up(shop.db, file := tmp_path / "shop.db")
    shop.deliver("I want to speak to a person.")

    (home := tmp_path / "new").mkdir()
    backups.restore(file, db := opened(Settings(home=home)), home)

    def unsent():
        with db.read() as session:
            return [each.get("unsent") for each in session.scalars(select(Message.extras).filter_by(role=Role.BOT))]

    with serving(db, shop.settings):
        eventually(lambda: len(unsent()) == 2)
    assert (unsent(), shop.outgoing.letters) == ([restoring.MAY_BE_ANSWERED] * 2, [])
    db.engine.dispose()


def test_a_mail_that_cannot_be_parsed_in_time_holds_up_no_other(shop):
    shop.fetch()
    shop.dovecot.deliver(shop.user, b'From: bo@example.com\nContent-Type: text/plain; a="' + b";" * 400_000 + b"\n\nHi")
    shop.deliver("The next one")
    assert shop.fetch() == ["A mail with no text.", "The next one"]


def test_an_intake_that_has_stalled_shows_in_health(shop, monkeypatch):
    shop.fetch()
    monkeypatch.setattr(mailbox.MailboxReader, "fetch", lambda *_: None)
    with serving(shop.db, shop.settings) as url:
        assert call("GET", f"{url}/healthz").status_code == 200
        monkeypatch.setattr(mailbox, "now", lambda: now() + timedelta(minutes=11))
        assert [call("GET", f"{url}/{check}").status_code for check in ("healthz", "readyz")] == [503, 200]


def test_one_connection_serves_many_looks_and_a_dropped_one_is_no_outage(shop, monkeypatch):
    clients, login = [], IMAPClient.login
    monkeypatch.setattr(IMAPClient, "login", lambda self, *given: clients.append(self) or login(self, *given))
    with closing(mailbox.MailboxReader(shop.db, shop.settings)) as reader:
        for text in ("First", "Second"):
            reader.fetch()
            shop.deliver(f"{text} mail")
        reader.fetch()
        assert len(clients) == 1
        clients[0].logout()
        shop.deliver("Third mail")
        reader.fetch()
    with shop.db.read() as session:
        stored = list(session.scalars(select(Message.text).filter_by(role=Role.SHOPPER).order_by(Message.created_at)))
        assert (stored, outages.current(session)) == (["First mail", "Second mail", "Third mail"], [])
