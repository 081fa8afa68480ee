"""Random shoppers, clicks and crashes. Only time and the order of steps are in the test's hands."""

import random
import re
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.approvals import agent_requests, approver_actions, lifecycle
from bot.approvals.agent_requests import RequestForm
from bot.conversations import identities, transcript
from bot.core.errors import CandorError
from bot.core.settings import Settings
from bot.desk import states
from bot.turn import incoming
from bot.turn.backoffice import back_office
from bot.turn.runner import Runner
from bot.turn.shop import Shop
from bot.worker.jobs import JobRunner
from models.approvals import Approval, Stage
from models.conversations import Role
from models.people import Agent
from tests.clients import signed_identity
from tests.desk import age
from tests.standins.stores import CRASH, DROP, LOST, REFUSE, THROTTLE

STEPS = 240
OWNERS = (1036, 1038, 1040, 1041, 1042, 1044, 1046, 1047)
BY_TRANSFER = (1038, 1044, 1047)
ASKS = (
    "I want a refund for everything in order {number}, {email}, because it is the wrong one",
    "I want a refund for the {item} from order {number}, {email}, because it is the wrong one",
    "Please cancel order {number}, {email}, because I ordered it by mistake",
    "Where is order {number}? {email}",
)


class Killed(BaseException):
    """No handler sees it, as none would see a SIGKILL."""


class World:
    def __init__(self, db, settings, store, seed):
        self.db, self.store, self.random = db, store, random.Random(seed)
        self.runner, self.jobs = Runner(Shop(db, settings)), JobRunner(db, settings)
        self.owners, self.seen, self.approved, self.marked_done = {}, [], {}, set()
        self.client = back_office(db, settings).store
        for number in BY_TRANSFER:
            store.orders[number].gateway = "bacs"
        with db.write() as session:
            session.add_all([Agent(id=1, name="Approver", is_approver=True), Agent(id=2, name="Agent")])

    def shopper_asks(self):
        """A third of them try someone else's order, with their own email."""
        owner, choose = self.random.choice(OWNERS), self.random.choice
        number, token = choose([owner, owner, choose(OWNERS)]), signed_identity(self.db, owner)
        item = choose(self.store.orders[number].lines).name.split(" - ")[0].split()[-1]
        with self.db.write() as session:
            chat, _ = transcript.start(session)
            session.flush()
            if choose([True, False]):
                identities.sign_in(session, transcript.find(session, chat), token)
        self.owners[chat] = owner
        self.say(chat, choose(ASKS).format(number=number, item=item, email=f"order{owner}@example.com"))
        if self.random.random() < 0.6:
            self.say(chat, "Yes")
        else:
            self.agent_raises(chat, number)

    def say(self, chat, text):
        with self.db.write() as session:
            incoming.from_shopper(session, transcript.find(session, chat, lock=True), text, text, pressed=True)
        self.runner.run_next()

    def agent_raises(self, chat, number):
        """Twice, with whatever order the shopper named, and amending a request if there is one."""
        choose, found = self.random.choice, agent_requests.look_up(self.db, self.client, chat, str(number))
        quantities = {line.id: str(self.random.randint(0, line.quantity)) for line in found.order.lines}
        kind, amount = choose(["refund", "refund", "refund", "return", "cancel"]), choose(["", "", "5.00"])
        form = RequestForm(found.key, kind, quantities, "They asked", amount, "It was used")
        for _ in range(2):
            with suppress(CandorError), self.db.write() as session:
                conversation, agent = transcript.find(session, chat, lock=True), session.get_one(Agent, 2)
                amended = next(filter(agent_requests.may_amend, lifecycle.open_in(session, chat)), None)
                states.take(session, conversation, agent)
                agent_requests.submit(session, conversation, agent, form, choose([amended, None]))

    def agent_clicks(self):
        """Twice, on a card that may be out of date."""
        with self.db.read() as session:
            every = session.scalars(select(Approval))
            fresh = [(a.conversation_id, b, a.id, a.version) for a in every for b in approver_actions.offered(a)]
        self.seen += fresh
        if not self.seen:
            return
        chat, button, *card = self.random.choice(fresh if fresh and self.random.random() < 0.8 else self.seen)
        for agent_id in self.random.choices([1, 1, 2], k=2):
            with suppress(CandorError), self.db.write() as session:
                conversation, agent = transcript.find(session, chat, lock=True), session.get_one(Agent, agent_id)
                approval = approver_actions.find(session, conversation, agent, button, *card)
                if button == "mark_done" and approval.stage is Stage.UNKNOWN:
                    continue  # Nobody here looks in the store.
                approver_actions.decide(session, conversation, agent, approval, button, "3.00", "It was used")
                if button == "mark_done":
                    self.marked_done.add(approval.id)
                if button == "refund_rest":
                    approval = session.get_one(Approval, approval.followed_by)
                if button in ("approve", "change_amount", "retry", "refund_rest") and agent_id == 1:
                    self.approved[f"Candor {approval.key}"] = approval.amount

    def worker_works(self, monkeypatch):
        client, fault = (
            self.jobs._store,
            self.random.choice([None, "before", "after", DROP, CRASH, LOST, REFUSE, THROTTLE]),
        )
        apply = client.apply

        def dying(change):
            if fault == "after":
                apply(change)
            raise Killed

        with monkeypatch.context() as patch, suppress(Killed):
            if fault in ("before", "after"):
                patch.setattr(client, "apply", dying)
            else:
                self.store.write_faults = [fault]
            self.jobs.drain()
        age(self.db, timedelta(minutes=self.random.choice([1, 3, 20])))


@pytest.mark.parametrize("seed", [1, 2])
def test_no_write_without_an_approval_none_twice_and_no_order_shown_to_another(db, tmp_path, live, seed, monkeypatch):
    world = World(db, Settings(home=tmp_path, **live.settings()), live, seed)
    steps = [world.shopper_asks, world.agent_clicks, lambda: world.worker_works(monkeypatch)]
    for step in world.random.choices(steps, [1, 2, 2], k=STEPS):
        step()

    refunds = [(note, amount) for kind, _, *rest in live.writes if kind == "refund" for amount, note in [rest]]
    assert all(world.approved.get(note) == amount for note, amount in refunds)
    assert set(Counter(live.writes).values()) == {1}
    assert not any(live.orders[number].refunds for number in BY_TRANSFER)
    with db.read() as session:
        every = session.scalars(select(Approval)).all()
        approved = [a for a in every if f"Candor {a.key}" in world.approved]
        for kind in ("cancel", "return"):
            allowed = {int(a.order_name[1:]) for a in approved if a.kind == kind}
            assert {number for made, number, *_ in live.writes if made == kind} <= allowed
        paid = [a for a in every if a.stage is Stage.DONE and a.amount]
        assert all(f"Candor {a.key}" in dict(refunds) or a.id in world.marked_done for a in paid)
        for number, order in live.orders.items():
            assert sum(a.amount for a in paid if a.order_name == f"#{number}") <= order.total
        for chat, owner in world.owners.items():
            told = " ".join(m.text for m in transcript.messages(session, chat) if m.role is not Role.SHOPPER)
            assert set(re.findall(r"(?:#|1Z)(\d{4})", told)) <= {str(owner)}
            assert told.count("We've refunded") == sum(a.conversation_id == chat for a in paid)
    exercised = {
        "an agent's request": any(a.raised_by for a in approved),
        "a partial refund": any(a.is_partial for a in paid),
        "its rest": any(a.followed_by for a in paid),
        "a manual gateway": any(a.amount and int(a.order_name[1:]) in BY_TRANSFER for a in approved),
    }
    assert [name for name, was in exercised.items() if not was] == []
