"""The commands as separate processes, on PostgreSQL and Redis."""

import os
import subprocess

from tests import programs
from tests.clients import Chat
from tests.standins.loopback import eventually
from tests.standins.slack import Slack


def test_a_worker_process_delivers_what_the_server_hands_off(postgres_url, tmp_path):
    port = programs.free_port()
    with programs.redis() as broker, Slack() as slack:
        settings = slack.settings() | {"home": str(tmp_path), "database_url": postgres_url, "broker_url": broker}
        environment = os.environ | {f"CANDOR_{name.upper()}": value for name, value in settings.items()}
        slack.candor = f"http://127.0.0.1:{port}"
        with programs.process(
            programs.CANDOR, "serve", "--port", str(port), env=environment, stdout=subprocess.PIPE
        ) as server:
            assert b"Candor is at" in server.stdout.readline()
            chat = Chat(slack.candor)
            chat.say("I want my money back")
            assert slack.posts == []

            with programs.process(programs.CANDOR, "worker", env=environment):
                thread = slack.thread_for(chat)
                thread.press("take", user="U1")
                thread.reply("On it.", user="U1")
                eventually(lambda: "Taken by Agent One" in thread.text())
            assert chat.texts("agent") == ["On it."]
