"""Flows are driven by commands, so no model is loaded and no refit can break these tests."""

from dataclasses import fields
from types import SimpleNamespace

import pytest

from bot import demo
from bot.conversations.reasons import Reason
from bot.core.settings import Settings
from bot.knowledge.importers import read_file
from bot.knowledge.library import import_documents
from bot.knowledge.questions import Query
from bot.runtime import Encoders
from bot.turn.flows import local_answers, questions
from bot.turn.offline import OfflineChat
from bot.turn.outcomes import Answer, Ask, Attempt, Choice, Handoff
from bot.turn.shop import Shop
from bot.understanding.commands import Item, Question, SetDetails, StartRequest
from tests.conftest import opened

NO_MODELS = Encoders(**{each.name: lambda: pytest.fail("A flow has loaded a model") for each in fields(Encoders)})
MAIL = {"smtp_url": "smtp://127.0.0.1:1", "mail_from": "shop@example.com", "public_url": "https://shop.example"}
KNOWN, UNKNOWN, WHICH = Question(words="known?"), Question(words="unknown?"), Question(words="which?")
OUTCOMES = {
    "known?": Answer(Reason.CONFIDENT, Attempt("It is so.", 1.0)),
    "unknown?": Handoff(Reason.NO_ANSWER),
    "which?": Ask(
        Reason.WHICH_PRODUCT, "Which one?", (Choice("Oak Tray", KNOWN.model_copy(update={"product": "oak"})),)
    ),
}


def who(number):
    return {"order_number": str(number), "email": f"order{number}@example.com"}


def items(*names, edit="item", count=None):
    return {"items": [Item(words=name, edit=edit, count=count) for name in names]}


EVERYTHING = {"items": [Item(edit="all")]}
KETTLE = StartRequest(kind="refund", reason="it leaks", **who(1042), **items("the kettle"))
WHOLE_ORDER = (
    StartRequest(kind="refund"),
    SetDetails(**who(1042)),
    SetDetails(**EVERYTHING),
    SetDetails(reason="slow"),
)


def last(talk, *turns):
    """Each is one turn: a command, or a text that needs no interpreter."""
    return [talk.say(each) if isinstance(each, str) else talk.run(each) for each in turns][-1]


def quantities(reply):
    return {item["name"].split()[2]: item["quantity"] for item in reply.proposal.approval.items}


def import_orders(db, *documents):
    """Orders have no text to embed."""
    import_documents(db, documents, encoders=Encoders(embedder=lambda: SimpleNamespace(id="none")))


@pytest.fixture(scope="package")
def orders_db(tmp_path_factory):
    import_orders(db := opened(Settings(home=tmp_path_factory.mktemp("flows"))), read_file(demo.FOLDER / "orders.csv"))
    yield db
    db.engine.dispose()


@pytest.fixture
def shop_with(orders_db, tmp_path):
    return lambda **settings: Shop(orders_db, Settings(home=tmp_path, **settings), NO_MODELS)


@pytest.fixture
def shop(shop_with):
    return shop_with()


@pytest.fixture
def mailing(shop_with):
    return OfflineChat(shop_with(**MAIL))


@pytest.fixture(autouse=True)
def _three_questions(monkeypatch):
    """How a question is answered is tested elsewhere. Here it is only a digression."""
    monkeypatch.setattr(questions, "query_for", lambda command, dialogue: Query(command.words, command.words))
    monkeypatch.setattr(local_answers, "reply_to", lambda command, query, dialogue: OUTCOMES[command.words])
