"""What a release stored opens whole in every later one, and a backup is the same shop in either database.

Each file in releases/ is a small shop, as SQLite's `.dump` wrote it. Never change one; add another for a new release.
"""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import select

from bot.cli.backups import back_up, restore
from bot.conversations import transcript
from bot.core.database import Database, alembic_config
from bot.core.errors import CandorError
from bot.core.settings import Settings
from bot.reports import claims
from bot.turn import incoming
from bot.turn.runner import Runner
from bot.turn.shop import Shop
from models import Base
from models.approvals import Approval
from models.conversations import Message
from tests.actions.test_rasa import PROJECT, RULES
from tests.clients import Chat, Staff, serving
from tests.conftest import opened

FOLDER = Path(__file__).parent / "releases"
RELEASES = [FOLDER / f"{name}.sql" for name in ("0.1.0", "schema-0007", "schema-0015")]
MIDWAY = FOLDER / "schema-0015-midway.sql"
"""It has a conversation in the middle of each kind of task, and little else."""


@pytest.fixture(params=RELEASES, ids=lambda dump: dump.stem)
def released(request, tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "released.db")) as connection:
        connection.executescript(request.param.read_text("utf-8"))
    return file


def stored(file, like=None):
    """Every row as SQLite has it, in the columns of `like` if that is given."""
    with closing(sqlite3.connect(file)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        found = {}
        for table in like or set(tables) - {"alembic_version", "sqlite_sequence"}:
            columns = like[table][0] if like else [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            columns = [column for column in columns if column != "memory"]  # The tests below carry each one on.
            rows = connection.execute(f"SELECT {', '.join(map(json.dumps, columns))} FROM {table}")
            found[table] = columns, sorted(map(repr, rows))
        return found


def without_old_defaults(rows):
    """Later migrations tell a default currency or window from one that a manager set."""
    columns, settings = rows["settings"]
    defaults = r'(, "found_currency"|"currency"): "\w*"|"return_days": (30|null)'
    return rows | {"settings": (columns, [re.sub(defaults, "", each) for each in settings])}


def contents(db):
    """Without the notes that backing up and restoring leave."""
    with db.read() as session:
        rows = {t.name: session.execute(select(t).order_by(*t.primary_key)).all() for t in Base.metadata.sorted_tables}
    return rows | {"settings": [row for row in rows["settings"] if row.name not in ("backups", "restored")]}


def test_a_release_is_whole_after_every_later_migration(released):
    before, db = stored(released), Database(f"sqlite:///{released}")
    assert all(before[table][1] for table in ("messages", "approvals", "attachments", "labels", "products", "orders"))
    with db.engine.connect() as connection:
        scripts = ScriptDirectory.from_config(alembic_config(connection))
    for script in reversed(list(scripts.walk_revisions())):
        with db.write() as session:
            command.upgrade(alembic_config(session.connection()), script.revision)
        assert without_old_defaults(stored(released, before)) == without_old_defaults(before), script.revision
    db.engine.dispose()


def test_a_release_is_restored_into_either_database_backed_up_again_and_served(released, any_db, tmp_path):
    restore(released, any_db, tmp_path)
    back_up(any_db, tmp_path / "again.db")
    for file in (released, tmp_path / "again.db"):
        (source := Database(f"sqlite:///{file}")).migrate()
        assert contents(source) == contents(any_db)
        source.engine.dispose()

    with serving(any_db, Settings(home=tmp_path)) as url:
        assert "$12.00" in Chat(url).say("How much is the pebble bowl?")["text"]
        assert Chat(url).say("I want my money back")["decision"] == "escalate"
        manager = Staff(any_db, url)
        pages = [
            manager.get(f"/conversations/{row.id}").raise_for_status().text for row in contents(any_db)["conversations"]
        ]
        assert any("Refund for #1042, $119.00" in page for page in pages)


def test_a_certificate_that_a_release_gave_stays_readable(released):
    result = json.dumps({"threshold": 0.82, "answers": 300, "wrong": 6, "bound": 0.04})
    with closing(sqlite3.connect(released)) as connection, connection:
        connection.execute("UPDATE rounds SET status = 'certified', ended_at = '2026-12-01', result = ?", [result])
    (db := Database(f"sqlite:///{released}")).migrate()
    with db.read() as session:
        (said,) = claims.past_certificates(session)
    assert said.startswith("Certified on 2026-12-01")
    assert "Of 300 drafts from 82% confidence, 6 were wrong: at most 4%" in said
    db.engine.dispose()


def test_a_correction_that_a_release_sent_is_tied_to_its_message(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "released.db")) as connection:
        connection.executescript(RELEASES[-1].read_text("utf-8"))
        said = "SELECT conversation_id, seq, created_at FROM messages WHERE role = 'agent'"
        conversation_id, seq, moment = connection.execute(said).fetchone()
        connection.execute("INSERT INTO recalls VALUES (9, '', '[]', 'retired', 'none', '{}', '', ?, NULL)", [moment])
        connection.execute("INSERT INTO retractions VALUES (9, ?, 0, ?)", [conversation_id, moment])
        connection.commit()
    (db := Database(f"sqlite:///{file}")).migrate()
    assert [row.seq for row in contents(db)["retractions"]] == [seq]
    db.engine.dispose()


def test_nothing_is_overwritten_and_a_stray_file_is_named(released, db, tmp_path):
    (stray := tmp_path / "notes.txt").write_text("Not a database at all. " * 9)
    with pytest.raises(CandorError, match="not a backup"):
        restore(stray, db, tmp_path)
    restore(released, db, tmp_path)
    with pytest.raises(CandorError, match="holds a shop already"):
        restore(released, db, tmp_path)
    with pytest.raises(CandorError, match="exists already"):
        back_up(db, released)


def test_a_database_with_no_shop_is_not_backed_up_and_one_in_use_is_not_restored(db, tmp_path):
    with pytest.raises(CandorError, match="holds no shop"):
        back_up(db, tmp_path / "empty.db")
    (live := Database(f"sqlite:///{tmp_path}/live.db")).migrate()
    with pytest.raises(CandorError, match="in use"):
        restore(tmp_path / "live.db", db, tmp_path)
    live.engine.dispose()


def test_a_request_that_may_have_run_since_the_backup_goes_back_to_a_person(released, db, tmp_path):
    with closing(sqlite3.connect(released)) as connection, connection:
        connection.execute("UPDATE approvals SET stage = 'approved', started_at = NULL")
    restore(released, db, tmp_path)
    assert {row.stage for row in contents(db)["approvals"]} == {"unknown"}


def carried_on(dump, settings, earlier, said):
    """The database, the id of the conversation that has the `earlier` words, and the last reply to what is `said`."""
    with closing(sqlite3.connect(settings.home / "candor.db")) as connection:
        connection.executescript(dump.read_text("utf-8"))
    runner = Runner(Shop(db := opened(settings), settings))
    with db.read() as session:
        chat = session.scalars(select(Message.conversation_id).where(Message.text.contains(earlier))).first()
    for number, text in enumerate(said):
        with db.write() as session:
            incoming.from_shopper(session, transcript.find(session, chat), text, f"later-{number}", pressed=True)
        runner.run_next()
    with db.read() as session:
        return db, chat, transcript.messages(session, chat)[-1].text


@pytest.mark.parametrize(
    ("earlier", "said", "reply"),
    [
        ("Where is my order?", ["order1041@example.com"], "Order #1041 shipped"),
        ("hasn't arrived", ["1036, order1036@example.com"], "it hasn't reached you"),
        ("I need a refund", ["1042, order1042@example.com"], "Which items"),
        ("Please refund me", ["1", "it is stale"], "refund of 1 of the coffee, order #1042"),
        ("return something", ["Beech Spoon Set", "too big"], "return of 1 \u00d7 Beech Spoon Set"),
        ("exchange the knife", ["The same again", "it is blunt"], "exchange of the knife, order #1041"),
        ("cancel my order", ["too dear"], "cancellation, all of order #1046"),
        ("too slow", ["yes"], "I've sent your request"),
        ("delivery address", ["5 New St, Austin TX 78701"], "order #1047, to 5 New St"),
        ("lost my order number", ["000000"], "That code isn't right"),
        ("how much is the knife", ["the second one"], "96.00"),
        ("Book a fitting", ["m"], "Which branch?"),
        ("loyalty points", ["Yes"], "You can spend 120"),
        ("they are chipped", ["never mind, forget it"], "marked your refund for order #1040 as withdrawn"),
    ],
)
def test_a_conversation_stored_in_the_middle_of_any_task_carries_on(tmp_path, earlier, said, reply):
    own = {"actions": str(PROJECT / "actions"), "action_rules": RULES, "action_domain": PROJECT / "domain.yml"}
    db, _, heard = carried_on(MIDWAY, Settings(home=tmp_path, **own), earlier, said)
    db.engine.dispose()
    assert reply in heard


@pytest.mark.parametrize(
    ("email", "said", "filed"),
    [
        ("order1047", ["yes"], ("refund", "#1047", [1], "because it is stiff")),
        ("order1046", ["thanks", "cancel it", "too small", "yes"], ("cancel", "#1046", [], "too small")),
        ("order1083", ["oops, it's order1038@example.com", "late", "yes"], ("refund", "#1038", [1, 1], "late")),
        ("order1045", ["cancel it", "too dear", "yes"], ("cancel", "#1045", [], "too dear")),
    ],
)
def test_a_conversation_stored_in_the_middle_of_a_request_carries_on(tmp_path, email, said, filed):
    db, chat, _ = carried_on(FOLDER / "schema-0007.sql", Settings(home=tmp_path), email, said)
    with db.read() as session:
        made = session.scalars(select(Approval).filter_by(conversation_id=chat)).one()
        assert (made.kind, made.order_name, [item["quantity"] for item in made.items], made.reason) == filed
        assert transcript.find(session, chat).email == f"order{made.order_name[1:]}@example.com"
    db.engine.dispose()


def test_an_address_that_failed_its_lookup_in_a_release_is_doubted(any_db, tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "released.db")) as connection:
        connection.executescript(next(dump for dump in RELEASES if dump.stem == "schema-0007").read_text("utf-8"))
    restore(file, any_db, tmp_path)
    assert [row.email for row in contents(any_db)["conversations"] if row.email_is_doubted] == ["order1083@example.com"]
