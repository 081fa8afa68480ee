"""Shoppers who digress, send photos and change their minds, with a server that restarts under them.

Whatever happens on the way, nothing is filed before their yes, and then exactly what they last confirmed.
"""

import random
from dataclasses import dataclass, field
from uuid import uuid4

import pytest
from sqlalchemy import delete, select, update

from actions.identity import Identity, Proof
from bot.cli.demo import load_demo_shop
from bot.conversations import files, identities, transcript
from bot.core.profile import change_profile
from bot.core.settings import Settings
from bot.turn import incoming
from bot.turn.effects import PROOF_LIFE
from bot.turn.runner import Runner
from bot.turn.shop import Shop
from models.approvals import Approval, Guess
from models.base import now
from models.conversations import Turn
from tests.clients import photo
from tests.conftest import opened

ORDERS = {
    1038: {"dutch oven": "Hearth Dutch Oven - Paprika", "spoons": "Beech Spoon Set"},
    1043: {"teapot": "Harbor Teapot - Sage", "breakfast tea": "Orchard Breakfast Tea"},
    1040: {"bowls": "Supper Bowls - Oat", "towels": "Waffle Tea Towels - Sage"},
}
OPENINGS = {"refund": ["I want a refund", "Please refund me"], "return": ["I'd like to return something"]}
SWITCHES = {"refund": "actually I'd rather have a refund", "return": "actually I want to return it instead"}
REASONS = ["it arrived too late", "the colour is wrong", "I bought two by mistake"]
DIGRESSIONS = [
    "How much is the wok?",
    "do you ship to Canada?",
    "Does the kettle have bluetooth?",
    "how long do refunds take?",
    "thanks",
    "thank you!",
    "one sec",
    "asdfgh",
    "hello?",
]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("filed"))
    load_demo_shop(db := opened(settings))
    with db.write() as session:
        change_profile(session, backed_up_from=100)
    yield db, settings
    db.engine.dispose()


@dataclass
class Shopper:
    db: object
    settings: Settings
    chance: random.Random
    kind: str
    number: int
    items: set = field(default_factory=set)
    reason: str = ""
    said: list = field(default_factory=list)

    def __post_init__(self):
        self.restart()
        self.is_proved = self.chance.random() < 0.4
        with self.db.write() as session:
            session.execute(delete(Approval))
            session.execute(delete(Guess))
            self.id, _ = transcript.start(session)
            session.flush()
            if self.is_proved:
                identities.remember(
                    transcript.find(session, self.id), Identity(self.email, Proof.CODE), now() + PROOF_LIFE
                )

    @property
    def email(self):
        return f"order{self.number}@example.com"

    def restart(self):
        self.runner = Runner(Shop(self.db, self.settings))

    def send(self, text=None):
        with self.db.write() as session:
            conversation = transcript.find(session, self.id, lock=True)
            if text:
                incoming.from_shopper(session, conversation, text, uuid4().hex, pressed=True)
            else:
                incoming.file_from_shopper(session, conversation, files.checked("a.png", photo()), uuid4().hex)
            session.execute(update(Turn).values(not_before=now()))
        self.runner.run_next()
        with self.db.read() as session:
            self.heard = transcript.messages(session, self.id)[-1].text
        self.said += [text, self.heard]

    def filed(self):
        with self.db.read() as session:
            return session.scalars(select(Approval)).all()

    def answer(self):
        if "number" in self.heard.rpartition("\n")[2]:
            self.send(f"{self.number}, {self.email}")
        elif self.heard.endswith("Which items is it about?"):
            name = self.chance.choice(list(ORDERS[self.number]))
            self.items = self.chance.choice([{name}, set(ORDERS[self.number])])
            self.send("everything" if len(self.items) > 1 else f"the {name}")
        elif self.heard.endswith("What's the reason?"):
            self.reason = self.chance.choice(REASONS)
            self.send(self.reason)
        else:
            assert self.heard.endswith("Shall I send it for approval?"), self.said
            return True
        return False

    def correct(self):
        name, pick = self.chance.choice(list(ORDERS[self.number])), self.chance.choice
        if not self.items or self.chance.random() < 0.2:
            self.kind = "return" if self.kind == "refund" else "refund"
            self.send(SWITCHES[self.kind])
            if self.kind == "refund":
                self.send("Ask for a refund without a return")
        elif name not in self.items:
            self.items.add(name)
            self.send(pick(["and the {} too", "oh, add the {} as well"]).format(name))
        elif len(self.items) > 1 and self.chance.random() < 0.5:
            self.items.remove(name)
            self.send(pick(["ok, except the {}", "yes but not the {}", "I'll keep the {}"]).format(name))
        else:
            self.items = {name}
            self.send(pick(["just the {}", "sorry, only the {}"]).format(name))

    def stray(self):
        luck = self.chance.random()
        if luck < 0.4:
            self.send(self.chance.choice(DIGRESSIONS))
        elif luck < 0.55:
            self.send()
        elif luck < 0.65:
            self.restart()
        else:
            self.correct()


@pytest.mark.parametrize("seed", range(16))
def test_what_is_filed_is_exactly_what_the_shopper_last_confirmed(home, seed):
    chance = random.Random(seed)
    shopper = Shopper(*home, chance, chance.choice(list(OPENINGS)), chance.choice(list(ORDERS)))
    shopper.send(chance.choice(OPENINGS[shopper.kind]))
    is_at_consent = False
    while not is_at_consent:
        for _ in range(chance.randrange(3)):
            shopper.stray()
        is_at_consent = shopper.answer()
        assert (shopper.filed(), len(shopper.said) < 60) == ([], True), shopper.said

    confirmed = shopper.heard
    shopper.send(chance.choice(["yes", "Yes, send it"]))
    (filed,) = shopper.filed()
    names = {ORDERS[shopper.number][item] for item in shopper.items}
    meant = (shopper.kind, f"#{shopper.number}", names, shopper.reason)
    assert (filed.kind, filed.order_name, {item["name"] for item in filed.items}, filed.reason) == meant, shopper.said
    assert all(words in confirmed for words in (f"request: {filed.kind} of", filed.order_name, filed.reason))
    assert all((name in confirmed) == (shopper.is_proved and name in names) for name in ORDERS[shopper.number].values())
