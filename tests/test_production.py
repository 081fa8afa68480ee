"""The commands and settings of docker/compose.yaml, as plain processes on PostgreSQL and Redis."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from ruamel.yaml import YAML

from bot.core.database import Database
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from tests import programs
from tests.clients import API_KEY, Chat, call
from tests.deployment import RETURNS
from tests.standins.loopback import eventually
from tests.standins.slack import SECRET, TOKEN, Slack

SERVICES = YAML(typ="safe").load((Path(__file__).parents[1] / "docker/compose.yaml").read_text())["services"]
HEARTBEAT = SERVICES["worker"]["command"][-1]
QUESTION = "How many days do I have to return something?"


@pytest.fixture(scope="module")
def stack(tmp_path_factory, _hosted):
    home = tmp_path_factory.mktemp("home")
    with ExitStack() as running:
        postgres, redis, slack = map(running.enter_context, (programs.Postgres(), programs.redis(), Slack()))
        log = running.enter_context((home / "log").open("a"))
        given = {name.removeprefix("CANDOR_").lower(): value for name, value in SERVICES["web"]["environment"].items()}
        settings = {"log_format": given["log_format"], "home": home, "api_key": API_KEY} | slack.settings()
        settings |= {
            "database_url": programs.new_database(postgres.url),
            "broker_url": f"redis://127.0.0.1:{redis.port}",
        }

        def service(name):
            port = programs.free_port()
            here = {"0.0.0.0": "127.0.0.1", "8000": str(port), HEARTBEAT: str(home / "heartbeat")}
            command = [here.get(word, word) for word in SERVICES[name]["command"]]
            program = programs.candor(*command, settings=settings | _hosted.settings(), log=log)
            program.port, program.url = port, f"http://127.0.0.1:{port}"
            return program

        migrate = service("migrate")
        subprocess.run(migrate.command, env=migrate.environment, check=True)
        running.callback((db := Database(settings["database_url"])).engine.dispose)
        import_documents(db, [read("returns.md", f"# Returns\n\n{RETURNS}".encode())])
        _, *webs = (running.enter_context(service(name)) for name in ("worker", "web", "web"))
        for web in webs:
            web.wait_until_ready()
            call("GET", f"{web.url}/readyz", timeout=120)
        yield SimpleNamespace(one=webs[0], two=webs[1], slack=slack, postgres=postgres, home=home, log=home / "log")


def is_healthy(web):
    _, _, *check = SERVICES["web"]["healthcheck"]["test"]
    command = [sys.executable, *(word.replace("8000", str(web.port)) for word in check)]
    return subprocess.run(command, capture_output=True).returncode == 0


def test_a_reply_handled_by_one_process_reaches_a_stream_held_by_another(stack):
    chat, stack.slack.candor = Chat(stack.one.url), stack.one.url
    chat.say("I want my money back")
    thread = stack.slack.thread_for(chat)
    thread.press("take", "U1")
    elsewhere = chat.url.replace(stack.one.url, stack.two.url)
    with httpx.stream("GET", f"{elsewhere}/events?after=3", headers=chat.headers, timeout=30) as stream:
        events = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
        metrics = call("GET", f"{stack.two.url}/metrics", headers={"Authorization": f"Bearer {API_KEY}"}).text
        thread.reply("On it.", "U1")
        assert next(events)["text"] == "On it."
    assert {"candor_open_streams 1.0", 'candor_service_down{service="slack"} 0.0'} <= set(metrics.splitlines())


def test_the_workers_health_check_follows_its_heartbeat(stack):
    def passes(file):
        check = SERVICES["worker"]["healthcheck"]["test"][1].replace(HEARTBEAT, str(file))
        return subprocess.run(check, shell=True).returncode == 0

    eventually(lambda: passes(stack.home / "heartbeat"))
    (stopped := stack.home / "stopped").touch()
    os.utime(stopped, (time.time() - 60,) * 2)
    assert not passes(stopped)


def test_postgresql_has_room_for_every_process_and_two_commands():
    pool = Database("postgresql://127.0.0.1/unused").engine.pool
    processes = SERVICES["web"]["deploy"]["replicas"] + 1 + 2
    allowed = int(SERVICES["postgres"]["command"][-1].removeprefix("max_connections="))
    assert processes * (pool.size() + pool._max_overflow) < allowed


def test_without_its_database_a_server_is_unready_refuses_clearly_and_recovers(stack):
    chat = Chat(stack.one.url)
    stack.postgres.kill()
    refusal = chat.post("Hello?")
    assert (is_healthy(stack.one), refusal.status_code, "Retry-After" in refusal.headers) == (False, 503, True)
    stack.postgres.start()
    assert is_healthy(stack.one)
    assert chat.say("Hello!")["decision"] == "clarify"


def test_logs_are_json_and_hold_no_message_and_no_secret(stack, hosted):
    hosted.raw = 400, {"error": {"message": f"Cannot process: {QUESTION} {TOKEN}"}}
    Chat(stack.one.url).say(QUESTION)
    eventually(lambda: "model_failed" in stack.log.read_text())
    lines = [json.loads(line) for line in stack.log.read_text().splitlines()]
    assert any(line["message"].endswith("failed: BadRequestError") for line in lines)
    assert not any(words in stack.log.read_text() for words in ("money back", "many days", "On it", TOKEN, SECRET))


def test_a_server_that_is_told_to_stop_finishes_its_turns_and_ends_its_streams(stack, hosted):
    hosted.reply = RETURNS
    stack.two.signal(signal.SIGSTOP)  # So that the turn is the first one's.
    chat = Chat(stack.one.url)
    hosted.gate.clear()
    chat.post(QUESTION)
    eventually(lambda: hosted.requests)
    with httpx.stream("GET", f"{chat.url}/events", headers=chat.headers, timeout=30) as stream:
        stack.one.signal(signal.SIGTERM)
        assert QUESTION in stream.read().decode()
    stack.two.start()
    hosted.gate.set()
    stack.one.stop()
    chat.url = chat.url.replace(stack.one.url, stack.two.url)
    assert chat.texts("bot") == [RETURNS]
