"""When the disk, the clock, a download or a file is at fault, the operator is told which."""

import errno
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from itertools import count

import pytest
from sqlalchemy import event, text, update
from sqlalchemy.pool import Pool

from bot import runtime
from bot.cli import backups
from bot.core import logs
from bot.core.errors import CandorError
from bot.core.settings import Settings
from bot.jobs import outbox
from bot.knowledge.search import Knowledge
from bot.runtime import SHIPPED, convert, download
from bot.runtime.download import ModelUnavailable, cache_folder, ensure
from bot.teaching import editing
from bot.worker import broker
from models.base import now
from models.handoffs import JobKind
from models.lessons import Correction, SavedAnswer
from models.letters import Author, Letter
from models.people import Agent
from tests import programs
from tests.clients import API_KEY, Chat, call, serving
from tests.desk import age
from tests.standins.loopback import Loopback, eventually

AN_HOUR_AHEAD = -timedelta(hours=1)
"""Ageing by this leaves every stored moment as it would be after the clock was set back."""


@pytest.fixture
def full_disk(tmp_path):
    def stop_growing(connection, *_):
        """SQLite then fails as it does on a full disk. Servers that other tests share have their files elsewhere."""
        if isinstance(connection, sqlite3.Connection):
            *_, file = connection.execute("PRAGMA database_list").fetchone()
            if file.startswith(str(tmp_path)):
                connection.execute("PRAGMA max_page_count=1")

    yield lambda: event.listen(Pool, "checkout", stop_growing)
    event.remove(Pool, "checkout", stop_growing)


def compacted(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("VACUUM")


def test_a_full_disk_shows_in_the_health_checks_the_alerts_and_the_log(db, tmp_path, full_disk, caplog):
    with serving(db, Settings(home=tmp_path, api_key=API_KEY)) as url:
        chat = Chat(url)
        compacted(db.file)
        full_disk()
        assert chat.post("\u4e16" * 1900).status_code == 503
        for path in ("/healthz", "/readyz"):
            health = call("GET", url + path)
            assert (health.status_code, "the disk is full" in health.text) == (503, True)
        metrics = call("GET", f"{url}/metrics", headers={"Authorization": f"Bearer {API_KEY}"})
    assert 'candor_service_down{service="database"} 1.0' in metrics.text
    assert any("the disk is full" in logs.Discreet([], as_json=False).format(each) for each in caplog.records)


def test_commands_name_a_full_disk(candor, tmp_path, full_disk, capsys):
    candor("migrate")
    compacted(tmp_path / "home/candor.db")
    full_disk()
    (page := tmp_path / "page.md").write_text("\n\n".join(f"Parcel {n} leaves on Monday." for n in range(40)))
    with pytest.raises(SystemExit, match="the disk is full"):
        candor("import", page)
    with pytest.raises(SystemExit):
        candor("doctor")
    assert re.search("FAIL +Database: .*the disk is full", capsys.readouterr().out)


def test_a_command_that_cannot_write_its_output_says_why(tmp_path):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        run = subprocess.run([programs.CANDOR, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (os.strerror(errno.ENOSPC) in run.stderr, "Traceback" in run.stderr) == (True, False)


def test_first_starts_on_one_file_wait_for_each_other(tmp_path):
    def start(_):
        command = [programs.CANDOR, "migrate"]
        return subprocess.run(command, env=os.environ | {"CANDOR_HOME": str(tmp_path)}, capture_output=True).stderr

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(start, range(3))) == [b""] * 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("DROP TABLE saved_replies", "table saved_replies"),
        ("ALTER TABLE passes DROP COLUMN link_hash", "column passes.link_hash"),
        ("UPDATE alembic_version SET version_num = '0013'", "already exists"),
    ],
)
def test_tables_that_do_not_match_their_version_are_refused_with_the_cause(any_db, change, cause):
    with any_db.write() as session:
        session.execute(text(change))
    with pytest.raises(CandorError, match=f"do not match its version: .*{cause}"):
        any_db.migrate()


@pytest.mark.parametrize("damage", ["cut off", "overwritten", "a value"])
def test_a_damaged_backup_is_named_and_restores_nothing(demo_db, db, tmp_path, damage):
    backups.back_up(demo_db, file := tmp_path / "backup.db")
    whole = file.read_bytes()
    half = len(whole) // 2
    if damage == "a value":
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute("UPDATE products SET tags = '{'")
    else:
        file.write_bytes(whole[:half] + (b"\xff" * 20_000 + whole[half + 20_000 :]) * (damage == "overwritten"))
    with pytest.raises(CandorError, match="is damaged"):
        backups.restore(file, db, tmp_path)
    assert not backups._holds_a_shop(db)


def test_an_edit_after_the_clock_is_set_back_is_seen_at_once(any_db):
    with any_db.write() as session:
        session.add(Agent(id=1, name="Manager"))
        for question in ("Can I collect?", "Do you wrap gifts?"):
            editing.publish(session, SavedAnswer(author_id=1), question, "Yes.", "")
        session.add(Correction(passage="a", text="Old."))
    age(any_db, AN_HOUR_AHEAD)
    knowledge = Knowledge(any_db, SHIPPED)
    before = knowledge.lessons()
    with any_db.write() as session:
        editing.retire(session, session.get_one(SavedAnswer, 1))
    assert (len(before.approved), len(knowledge.lessons().approved)) == (2, 1)

    for passage, is_rebuilt in (("none", False), ("a", True)):
        before = knowledge.lessons()
        with any_db.write() as session:
            session.execute(update(Correction).filter_by(passage=passage).values(text="New."))
        assert (knowledge.lessons() is not before) == is_rebuilt


def test_an_open_turn_is_answered_after_the_clock_is_set_back(db, tmp_path):
    with serving(db, Settings(home=tmp_path)) as url:
        chat = Chat(url)
        chat.post("hello")  # So few words wait for more.
        age(db, AN_HOUR_AHEAD)
        assert chat.texts("bot") == []
        assert eventually(lambda: chat.texts("bot"))


def test_a_job_is_due_after_the_clock_is_set_back_and_not_before_its_time(db):
    with db.write() as session:
        outbox.add(session, JobKind.SYNC, None, wait=timedelta(seconds=5))
        assert session.scalar(outbox.due()) is None
    age(db, -timedelta(minutes=5))
    with db.write() as session:
        assert outbox.claim(session, session.scalar(outbox.due())).due_at < now() + timedelta(minutes=1)


@pytest.fixture
def model(tmp_path, monkeypatch):
    """A model's folder, in a cache of its own."""
    copy = shutil.copytree(cache_folder() / runtime.RERANKER.id, tmp_path / runtime.RERANKER.id)
    monkeypatch.setenv("CANDOR_MODEL_CACHE", str(tmp_path))
    monkeypatch.setattr(download, "_download", lambda *_: 1 / 0)
    return copy


@pytest.mark.parametrize("has_a_manifest", [True, False])
@pytest.mark.parametrize("name", ["model.bin", "tokenizer.json", "head.npz"])
def test_a_damaged_model_that_cannot_be_fetched_again_is_named(model, name, has_a_manifest):
    if not has_a_manifest:
        (model / "manifest.json").unlink()
    os.truncate(model / name, 1000)
    with pytest.raises(ModelUnavailable, match=f"{model} is damaged"):
        ensure(runtime.RERANKER)


def test_a_releases_model_is_kept_and_a_flipped_byte_is_found_and_mended(model, monkeypatch):
    (model / "manifest.json").unlink()
    assert ensure(runtime.RERANKER) == model
    whole = shutil.copytree(model, model.with_name("whole"))
    weights, written = model / "model.bin", (model / "model.bin").stat().st_mtime_ns
    weights.write_bytes(weights.read_bytes()[:500_000] + b"\0" * 8 + weights.read_bytes()[500_008:])
    os.utime(weights, ns=(written, written))

    monkeypatch.setattr(download, "_download", lambda _, __, progress: progress.add_task(""))
    monkeypatch.setattr(convert, "convert", lambda _, target, __: shutil.copytree(whole, target, dirs_exist_ok=True))
    runtime.verify_all()
    assert weights.read_bytes() == (whole / "model.bin").read_bytes()


def test_a_download_that_is_cut_off_ends_in_a_message_and_leaves_nothing(tmp_path):
    class Hub(Loopback):
        def handle(self, *_):
            if next(self.calls):
                return None
            return 200, b"{}", {"ETag": "a", "X-Repo-Commit": runtime.EMBEDDER.revision}

    cache = tmp_path / "cache"
    (cache / f"{runtime.EMBEDDER.id}.partial").mkdir(parents=True)  # As a killed run leaves it.
    with Hub() as hub:
        hub.calls = count()
        settings = {"HF_ENDPOINT": hub.url, "HF_HOME": tmp_path, "CANDOR_MODEL_CACHE": cache, "CANDOR_HOME": tmp_path}
        hurried = "import time; time.sleep = lambda _: None; from bot.cli import main; main()"
        command = [sys.executable, "-c", hurried, "ask", "Hello"]
        run = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert ("Could not download" in run.stderr, "Traceback" in run.stderr, next(hub.calls) > 1) == (True, False, True)
    assert [each for each in cache.iterdir() if each.is_dir()] == []


def test_redis_over_tls_needs_a_certificate_that_is_trusted_and_is_its_own(tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", programs.free_port()
    making = "req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1".split()
    subprocess.run([programs.need("openssl"), *making, "-keyout", key, "-out", certificate], check=True)
    tls = f"--port 0 --tls-port {port} --tls-auth-clients no --tls-key-file {key} --tls-cert-file {certificate}"

    def reach(host, query=""):
        return broker.reach(Settings(home=tmp_path, broker_url=f"rediss://{host}:{port}/0{query}"))

    with programs.Program(programs.need("redis-server"), "--bind", "127.0.0.1", *tls.split(), port=port) as redis:
        redis.wait_until_ready()
        assert reach("127.0.0.1", f"?ssl_ca_certs={certificate}").startswith("rediss://")
        for host, query in (("127.0.0.1", ""), ("localhost", f"?ssl_ca_certs={certificate}")):
            with pytest.raises(Exception, match="certificate verify failed"):
                reach(host, query)


def test_a_backup_holds_few_mails_in_memory_at_once(any_db, tmp_path):
    with any_db.write() as session:
        session.add(Agent(name="Manager"))
        session.add_all(Letter(key=str(n), author=Author.SHOPPER, address="", raw=b"x" * 2**20) for n in range(60))
    tracemalloc.start()
    backups.back_up(any_db, tmp_path / "backup.db")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 30 * 2**20
