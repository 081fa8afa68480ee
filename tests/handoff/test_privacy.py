import json
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from bot import demo
from bot.cli import backups
from bot.conversations import transcript
from bot.core.database import Database
from bot.core.settings import Settings
from bot.jobs import outbox
from bot.knowledge.importers import read_file
from bot.knowledge.library import import_documents
from bot.privacy import shoppers_data
from bot.reports.figures import figures
from bot.reports.periods import Period
from bot.worker import sweeps
from models import Base
from models.conversations import Role
from models.handoffs import JobKind
from models.lessons import AnswerStatus, SavedAnswer
from models.people import Agent
from tests.clients import Staff, photo, serving
from tests.desk import Desk
from tests.standins.loopback import eventually
from tests.standins.slack import Slack

EMAIL = "order1042@example.com"
PERSONAL = ("zanzibar", "order1042@", "because it leaks")


@pytest.fixture
def desk(any_db, tmp_path, monkeypatch):
    import_documents(any_db, [read_file(demo.FOLDER / name) for name in ("orders.csv", "shipping.md")])
    monkeypatch.setenv("CANDOR_DATABASE_URL", any_db.engine.url.render_as_string())
    with Slack() as slack, serving(any_db, Settings(home=tmp_path, **slack.settings())) as url:
        desk = Desk(any_db, url, slack)
        desk.permit("U1")
        desk.chat, desk.thread = desk.request()
        desk.chat.say("Do you ship to Zanzibar?")
        desk.thread.press("take", "U1")
        desk.chat.attach("zanzibar.png", photo())
        desk.thread.reply("Not to Zanzibar.\n// They live in Zanzibar", "U1")
        desk.other = desk.hand_off(f"I want my money back. I am x{EMAIL.replace('1042', '7')}")
        desk.settle()
        yield desk


def deny(desk):
    desk.thread.press("deny", "U1")
    desk.slack.submit("U1", typed="Sorry, Zanzibar is too far.")


def traces(desk, words=PERSONAL):
    with desk.db.read() as session:
        rows = {table.name: session.execute(select(table)).all() for table in Base.metadata.sorted_tables}
    places = {name: str([tuple(row) for row in own]) for name, own in rows.items()}
    places["Slack"] = str([desk.slack.posts, desk.slack.files])
    return {name for name, text in places.items() if any(word in text.lower() for word in words)}


def counts(desk):
    with desk.db.read() as session:
        found = figures(session, Period.of(ZoneInfo("UTC"), days=90))
    return (
        found.overview.outcomes,
        found.overview.reasons,
        found.decisions,
        found.team.requests,
        found.team.first_reply.count,
    )


def test_a_shoppers_data_is_exported_and_then_erased_here_and_in_slack(desk, candor):
    (exported,) = json.loads(candor("shopper", "export", EMAIL.upper()))["conversations"]
    assert (exported["id"], exported["files"][0]["name"]) == (desk.chat.id, "zanzibar.png")
    assert "They live in Zanzibar" in str(exported["notes"])
    with pytest.raises(SystemExit, match="has an open request"):
        candor("shopper", "erase", EMAIL, "--yes")

    deny(desk)
    before = counts(desk)
    assert {"messages", "approvals", "remarks", "attachments", "unanswered", "orders", "Slack"} <= traces(desk)
    candor("shopper", "erase", EMAIL, "--yes")
    desk.settle()
    assert (traces(desk), counts(desk)) == (set(), before)
    assert desk.chat.post("Hello?").status_code == 401
    assert (len(desk.slack.posts), desk.other.read()["state"]) == (1, "waiting")
    assert "has been deleted" in Staff(desk.db, desk.url).get(f"/conversations/{desk.chat.id}").text


def test_retention_deletes_the_text_of_closed_conversations_and_keeps_the_counts(desk):
    deny(desk)
    desk.thread.press("close", "U1")
    desk.settle()
    before = counts(desk)
    desk.set(retention_days=30)
    desk.age(timedelta(days=31))
    eventually(lambda: traces(desk) == {"orders"})
    assert (counts(desk), desk.other.texts("shopper")[0][:6]) == (before, "I want")


def erase(desk, who):
    with desk.db.write() as session:
        shoppers_data.erase_shopper(session, who)
    desk.settle()


def test_a_handoff_that_never_got_a_card_leaves_nothing_in_slack(desk):
    *_, held = (desk.hand_off(f"I want my money back, {name}", "11.1.1.1") for name in ("A", "B", "C", "Timbuktu"))
    with desk.db.write() as session:
        outbox.add(session, JobKind.BACKLOG, None)
    desk.settle()
    assert "The desk is open" in str(desk.slack.posts)
    erase(desk, held.id)
    assert traces(desk, ["timbuktu"]) == set()


def test_an_address_that_was_replaced_is_erased_with_the_answer_that_was_turned_down(desk):
    for address in ("first@example.org", "second@example.org"):
        desk.other.tell("email", email=address)
    with desk.db.write() as session:
        words = {"question": "Timbuktu?", "text": "No.", "author_id": session.scalar(select(Agent.id))}
        session.add(SavedAnswer(**words, origin=f"{desk.other.id}/1", status=AnswerStatus.RETIRED))
    erase(desk, "first@example.org")
    assert traces(desk, ["first@", "timbuktu"]) == set()


def test_erased_words_do_not_stay_in_sqlites_journal(db, tmp_path):
    def copies():
        return sum(file.read_bytes().count(b"Timbuktu") for file in tmp_path.glob("candor.db*"))

    with db.write() as session:
        own, _ = transcript.start(session)
        transcript.append(session, transcript.find(session, own), Role.SHOPPER, "Timbuktu")
    with db.write() as session:
        shoppers_data.erase_shopper(session, own)
    assert copies()
    sweeps.throw_out(db)
    assert not copies()


def test_a_chat_in_which_a_stranger_left_the_address_is_erased_but_never_exported(desk):
    desk.other.tell("email", email=EMAIL)
    with desk.db.read() as session:
        assert [each["id"] for each in shoppers_data.export(session, EMAIL)["conversations"]] == [desk.chat.id]
        assert desk.other.id in shoppers_data.conversations_of(session, EMAIL, mentions=True)


def test_a_restore_does_not_bring_back_a_shopper_who_was_erased_since(desk, candor, tmp_path):
    backups.back_up(desk.db, file := tmp_path / "shop.db")
    deny(desk)
    candor("shopper", "erase", EMAIL, "--yes")
    desk.settle()

    (home := tmp_path / "new").mkdir()
    (restored := Database(f"sqlite:///{home / 'candor.db'}")).migrate()
    backups.restore(file, restored, home)
    assert traces(Desk(restored, desk.url, desk.slack)) == set()
    with restored.read() as session:
        assert "money back" in transcript.messages(session, desk.other.id)[0].text
    restored.engine.dispose()


def test_importing_the_orders_again_does_not_bring_back_an_erased_address(desk):
    deny(desk)
    erase(desk, EMAIL)
    import_documents(desk.db, [read_file(demo.FOLDER / "orders.csv")])
    assert (traces(desk), traces(desk, ["order1041@"])) == (set(), {"orders"})
