"""Live turns, on both databases, with a model that a test can hold in mid-draft."""

from datetime import timedelta

import pytest
from sqlalchemy import select, update

from bot.conversations import transcript
from bot.desk import states
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.turn import incoming
from bot.turn.runner import Runner
from bot.turn.shop import Shop
from models.base import now
from models.conversations import Role, State, Turn, TurnStatus
from models.handoffs import HandoffRecord, Job
from models.people import Agent
from tests.standins.loopback import eventually


class Desk:
    def __init__(self, db, settings):
        import_documents(db, [read("returns.md", b"# Returns\n\nYou can return anything within 45 days.")])
        self.db, self.runner = db, Runner(Shop(db, settings))
        with db.write() as session:
            self.id, _ = transcript.start(session)

    def write(self, text):
        with self.db.write() as session:
            incoming.from_shopper(session, transcript.find(session, self.id, lock=True), text, text.replace(" ", ""))

    def all(self, query):
        with self.db.read() as session:
            return session.scalars(query).all()

    def settle(self):
        eventually(lambda: not self.all(select(Turn).where(Turn.status == TurnStatus.OPEN)))

    def replies(self):
        with self.db.read() as session:
            return [message.text for message in transcript.messages(session, self.id) if message.role is Role.BOT]


@pytest.fixture
def desk(any_db, hosted_settings, hosted):
    hosted.reply, hosted.fields = "You can return anything within 45 days.", {"topic": "returns"}
    return Desk(any_db, hosted_settings)


def test_a_turn_is_stored_with_its_signals_and_reasons(desk):
    desk.write("How many days do I have to return something?")
    with desk.runner.running():
        desk.settle()
    (turn,) = desk.all(select(Turn))
    assert (turn.decision, turn.intent, turn.risk, turn.reasons) == ("answer", "policy", "low", ["confident"])
    assert {"token_mean", "agreement", "support"} <= set(turn.signals)
    assert turn.sources[0]["quote"] == "You can return anything within 45 days."


def test_a_handoff_is_recorded_with_its_job_and_its_promise(desk):
    desk.write("I want my money back")
    with desk.runner.running():
        desk.settle()
    assert [handoff.reason for handoff in desk.all(select(HandoffRecord))] == ["high_risk"]
    assert [job.kind for job in desk.all(select(Job))] == ["card"]
    assert "I've asked someone" in desk.replies()[0]


def test_no_person_is_promised_if_the_handoff_cannot_be_recorded(desk, monkeypatch, crashes):
    monkeypatch.setattr(states.outbox, "add", lambda *_, **__: 1 / 0)
    desk.write("I want my money back")
    with desk.runner.running():
        eventually(lambda: desk.all(select(Turn.attempts)) == [1])
    assert desk.replies() == desk.all(select(HandoffRecord)) == []
    assert isinstance(crashes.pop(), ZeroDivisionError)


def test_a_message_that_arrives_in_mid_draft_is_answered_with_the_first(desk, hosted):
    hosted.gate.clear()
    with desk.runner.running():
        desk.write("How many days do I have to return something?")
        eventually(lambda: hosted.requests)
        desk.write("never mind, I want my money back")
        hosted.gate.set()
        desk.settle()
    (reply,) = desk.replies()
    assert "I've asked someone" in reply


def test_a_draft_is_dropped_when_an_agent_takes_over_first(desk, hosted):
    with desk.runner.running():
        desk.write("I want my money back")
        desk.settle()
        hosted.gate.clear()
        desk.write("How many days do I have to return something?")
        eventually(lambda: hosted.requests)
        with desk.db.write() as session:
            session.add(agent := Agent(name="Agent"))
            states.take(session, transcript.find(session, desk.id, lock=True), agent)
        hosted.gate.set()
    assert len(desk.replies()) == 1


@pytest.mark.parametrize(("attempts", "state"), [(1, State.BOT), (2, State.WAITING)])
def test_the_turn_of_a_dead_process_is_tried_once_more_and_then_handed_off(desk, attempts, state):
    desk.write("How many days do I have to return something?")
    with desk.db.write() as session:
        session.execute(update(Turn).values(attempts=attempts, lease="dead", lease_until=now() - timedelta(seconds=1)))
    with desk.runner.running():
        desk.settle()
    assert len(desk.replies()) == 1
    with desk.db.read() as session:
        assert transcript.find(session, desk.id).state is state


@pytest.mark.parametrize("memory", [{"task": {"name": "bartering"}}, {"asked_back": "many"}])
def test_a_memory_that_cannot_be_read_ends_in_one_handoff_and_a_fresh_start(desk, memory, crashes):
    with desk.db.write() as session:
        transcript.find(session, desk.id).memory = memory
    with desk.runner.running():
        for text in ("Hello?", "How many days do I have to return something?"):
            desk.write(text)
            desk.settle()
    assert [handoff.reason for handoff in desk.all(select(HandoffRecord))] == ["turn_failed"]
    assert "45 days" in desk.replies()[1]
    assert "validation error" in str(crashes.pop())
