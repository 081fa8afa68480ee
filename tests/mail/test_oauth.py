"""Signing in by token, to a real Dovecot and to a mail server that takes no password."""

import uuid
from contextlib import closing
from types import SimpleNamespace

import pytest
from pydantic import SecretStr, ValidationError

from bot.cli.checkups import check_everything
from bot.core.settings import Settings
from bot.jobs import outages
from bot.jobs.outbox import DeliveryError
from bot.mail import oauth, providers, smtp
from bot.mail.mailbox import MailboxReader
from tests import programs
from tests.clients import serving
from tests.standins.loopback import eventually
from tests.standins.mail import Mailbox, mail, words_of
from tests.standins.tokens import REFRESH_TOKEN, TokenServer


@pytest.fixture(scope="module")
def servers():
    with TokenServer() as tokens, programs.Dovecot(f"{tokens.url}/introspect") as dovecot:
        yield tokens, dovecot


@pytest.fixture
def provider(servers, tmp_path):
    tokens, dovecot = servers
    tokens.user, tokens.issued, tokens.life = f"{uuid.uuid4().hex}@shop.example", {}, 3600
    oauth._tokens.clear()
    with Mailbox(tokens) as outgoing:
        given = outgoing.settings() | tokens.settings() | {"mail_from": tokens.user, "imap_seconds": 0.2}
        given |= {"home": tmp_path, "imap_url": f"imap://{tokens.user.replace('@', '%40')}@127.0.0.1:{dovecot.port}"}
        yield SimpleNamespace(tokens=tokens, dovecot=dovecot, outgoing=outgoing, given=given)


@pytest.mark.parametrize("grant", [{}, {"mail_refresh_token": REFRESH_TOKEN}], ids=["Microsoft 365", "Gmail"])
def test_mail_is_read_and_answered_on_one_token(db, provider, grant):
    settings = Settings(**provider.given | grant)
    with closing(MailboxReader(db, settings)) as reader:
        reader.fetch()
    provider.dovecot.deliver(provider.tokens.user, mail("I want my money back").as_bytes())
    with serving(db, settings):
        (letter,) = eventually(lambda: provider.outgoing.letters)
    assert ("I've asked the team" in words_of(letter), len(provider.tokens.issued)) == (True, 1)


def test_a_token_is_renewed_before_it_expires(provider):
    provider.tokens.life = oauth.MARGIN - 1
    assert len({oauth.access_token(Settings(**provider.given)) for _ in range(2)}) == 2


def test_a_revoked_token_costs_one_try(db, provider):
    settings, reader = Settings(**provider.given), MailboxReader(db, Settings(**provider.given))
    oauth.access_token(settings)
    provider.tokens.issued.clear()
    with pytest.raises(DeliveryError, match="535") as refusal:
        smtp.send(settings, letter := mail("Hello"))
    smtp.send(settings, letter)
    assert (refusal.value.permanent, len(provider.outgoing.letters)) == (False, 1)

    provider.tokens.issued.clear()
    down = []
    with closing(reader):
        for _ in range(2):
            reader.fetch()
            with db.read() as session:
                down.append(len(outages.current(session)))
    assert down == [1, 0]


def test_the_doctor_gives_the_token_servers_words_and_not_the_secret(provider):
    found = dict(check_everything(Settings(**provider.given | {"mail_client_secret": "mistaken"})))
    for name in ("Mail", "Mailbox"):
        assert ("secret has expired" in str(found[name]), "mistaken" in str(found[name])) == (True, False)


@pytest.mark.parametrize(
    ("host", "has_oauth", "words"),
    [
        ("outlook.office365.com", False, "takes no password"),
        ("smtp.office365.com", True, "IMAP.AccessAsApp"),
        ("imap.gmail.com", False, "app password"),
        ("imap.gmail.com", True, "CANDOR_MAIL_REFRESH_TOKEN"),
    ],
)
def test_the_doctor_says_what_each_provider_needs(provider, tmp_path, host, has_oauth, words):
    settings = Settings(**provider.given) if has_oauth else Settings(home=tmp_path)
    assert words in providers.advice(settings, SecretStr(f"imaps://ann@{host}"), "CANDOR_IMAP_URL")


@pytest.mark.parametrize("change", [{"mail_client_id": None}, {"mail_token_url": "http://tokens.example/token"}])
def test_a_secret_is_never_sent_in_the_clear_and_half_a_set_up_is_refused(provider, change):
    with pytest.raises(ValidationError, match="CANDOR_MAIL_"):
        Settings(**provider.given | change)
