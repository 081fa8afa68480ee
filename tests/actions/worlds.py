"""A shop whose turns, jobs and time are all in a test's hands. Its shoppers send commands, as JSON."""

import secrets
from decimal import Decimal
from types import SimpleNamespace

from pydantic import TypeAdapter
from sqlalchemy import select

from actions.identity import Identity, Proof
from bot.approvals import approver_actions
from bot.conversations import identities, transcript
from bot.turn import incoming
from bot.turn.effects import PROOF_LIFE
from bot.turn.runner import Runner
from bot.turn.shop import Shop
from bot.understanding.commands import Command
from bot.understanding.situation import Reading
from bot.worker import sweeps
from bot.worker.jobs import JobRunner
from models.approvals import Approval
from models.base import now
from models.people import Agent
from tests import clothes
from tests.standins import stores

COMMAND = TypeAdapter(Command)
MANAGER, AGENT = 1, 2


class CommandedShop(Shop):
    interpreter = SimpleNamespace(read=lambda situation: Reading((COMMAND.validate_json(situation.message),)))


def dress(store):
    """Give a stand-in the clothes shop's shirt, and Ann an order of it that has shipped and one that has not."""
    store.products = [shirt := stores.Product("shirt", "Linen Shirt", "40", sizes=("S", "M", "L"), id=1)]
    for number in (1042, 1047):
        order = store.orders[number]
        order.email, order.total, order.placed_at = clothes.ANN, Decimal(49), now()
        order.shipped_at = order.shipped_at and now()
        order.lines = [
            stores.Line(number * 10, "Linen Shirt - S", "shirt-S", 1, Decimal(40), shirt.id),
            stores.Line(number * 10 + 1, "Wool Socks", "SO", 1, Decimal(9)),
        ]


ONE_OPTION = """\
Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price,\
Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy
shirt,Linen Shirt,Size,S,shirt-S,40,shopify,3,deny
shirt,,,M,shirt-M,40,shopify,3,deny
shirt,,,L,shirt-L,44,shopify,3,deny
socks,Wool Socks,,,SO,9,shopify,9,deny
"""


class World:
    def __init__(self, db, settings, store=None):
        self.db, self.settings, self.store = db, settings, store
        clothes.stock(db, ONE_OPTION if store else clothes.CATALOGUE)
        if store:
            dress(store)
        self.runner, self.jobs = Runner(CommandedShop(db, settings, clothes.MODELS)), JobRunner(db, settings)
        with db.write() as session:
            session.add_all([Agent(id=MANAGER, name="Manager", is_manager=True), Agent(id=AGENT, name="Agent")])

    def chat(self, proof=Proof.CODE, email=clothes.ANN):
        with self.db.write() as session:
            chat, _ = transcript.start(session)
            session.flush()
            if proof:
                identities.remember(transcript.find(session, chat), Identity(email, proof), now() + PROOF_LIFE)
        return chat

    def say(self, chat, *turns):
        for turn in turns:
            text = turn if isinstance(turn, str) else turn.model_dump_json(exclude_none=True)
            with self.db.write() as session:
                conversation = transcript.find(session, chat, lock=True)
                incoming.from_shopper(session, conversation, text, secrets.token_hex(4), pressed=True)
            self.runner.run_next()
        return self.heard(chat)

    def heard(self, chat):
        with self.db.read() as session:
            return transcript.messages(session, chat)[-1].text

    def state(self, chat):
        with self.db.read() as session:
            return transcript.find(session, chat).state

    def file(self, command, chat=None):
        self.say(chat or self.chat(), command, "yes")
        return self.requests[-1]

    @property
    def requests(self):
        with self.db.read() as session:
            return session.scalars(select(Approval).order_by(Approval.id)).all()

    def press(self, button, approval, agent=MANAGER):
        with self.db.write() as session:
            conversation, who = transcript.find(session, approval.conversation_id, lock=True), session.get(Agent, agent)
            version = session.get(Approval, approval.id).version
            found = approver_actions.find(session, conversation, who, button, approval.id, version)
            approver_actions.decide(session, conversation, who, found, button, "Not this time")

    def approve(self, approval):
        self.press("approve", approval)
        self.jobs.drain()
        return next(each for each in self.requests if each.id == approval.id)

    def sweep(self):
        without_a_sync = self.settings.model_copy(update={"shopify_url": None, "woocommerce_url": None})
        sweeps.sweep(self.db, without_a_sync)
