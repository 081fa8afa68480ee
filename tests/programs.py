"""PostgreSQL, Redis, Dovecot and the browsers, each started by the tests that need it."""

import grp
import imaplib
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.standins.loopback import eventually

CANDOR = Path(sys.executable).with_name("candor")


def need(*names):
    debian = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"], "/usr/sbin"])):
            return found
    give_up = pytest.fail if os.environ.get("CANDOR_REQUIRE_PROGRAMS") else pytest.skip
    return give_up(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def process(*command, **options):
    with subprocess.Popen(command, **options) as running:
        try:
            yield running
        finally:
            running.terminate()
            try:
                running.wait(20)
            except subprocess.TimeoutExpired:
                running.kill()
                raise


class Postgres:
    def __enter__(self):
        self._binaries, self._port, self._folder = Path(need("initdb")).parent, free_port(), tempfile.mkdtemp()
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        self.url = f"postgresql://candor@127.0.0.1:{self._port}"
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--username=candor", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def start(self):
        if not is_listening(self._port):
            self._run(
                "pg_ctl", "-l", "log", "-o", f"-h 127.0.0.1 -p {self._port} -k {self._folder} -c fsync=off", "start"
            )

    def kill(self):
        """With no checkpoint, so that the next start is a recovery from a crash."""
        self._run("pg_ctl", "-m", "immediate", "stop")

    def __exit__(self, *_):
        if is_listening(self._port):
            self.kill()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [self._binaries / program, "-D", "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)


@contextmanager
def postgres():
    with Postgres() as server:
        yield server.url


def new_database(server, template="template1"):
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server}/{name}"


class Program:
    """A process that a test may kill, freeze and start again."""

    def __init__(self, *command, environment=None, port=None, log=None):
        self.log = log
        self.command, self.environment, self.port, self._process = command, environment, port, None

    def start(self):
        if not self._process or self._process.poll() is not None:
            self._process = subprocess.Popen(
                self.command, env=self.environment, stdout=self.log or subprocess.DEVNULL, stderr=self.log
            )
        self.signal(signal.SIGCONT)

    def wait_until_ready(self):
        eventually(lambda: is_listening(self.port), 90)

    def signal(self, number):
        self._process.send_signal(number)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def stop(self):
        """Its exit status, after being asked to stop."""
        self._process.terminate()
        return self._process.wait(60)

    @property
    def pid(self):
        return self._process.pid

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()


def redis():
    port = free_port()
    return Program(need("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", "", port=port)


BY_TOKEN = "passdb {{\n driver = oauth2\n mechanisms = xoauth2\n args = {}\n}}"
DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
auth_failure_delay = 0
auth_mechanisms = plain xoauth2
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{folder}/mail/%u
{by_token}
passdb {{
  driver = static
  args = password=a@secret
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
"""


class Dovecot:
    """Any user name has a mailbox, with the same password. It takes the tokens that `introspection` vouches for."""

    def __init__(self, introspection=None):
        self._introspection = introspection

    def __enter__(self):
        self.port, self._folder = free_port(), tempfile.mkdtemp()
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        user, group = account.pw_name, grp.getgrgid(account.pw_gid).gr_name
        shutil.chown(self._folder, user)
        config = Path(self._folder, "dovecot.conf")
        asking = config.with_name("oauth2.conf")
        asking.write_text(f"introspection_url = {self._introspection}\nintrospection_mode = post\n")
        by_token = BY_TOKEN.format(asking) if self._introspection else ""
        own = {"folder": self._folder, "user": user, "group": group, "port": self.port}
        config.write_text(DOVECOT.format(**own, by_token=by_token))
        self._process = subprocess.Popen([need("dovecot"), "-F", "-c", config], user=user, group=group)
        eventually(lambda: is_listening(self.port))
        return self

    def url(self, user):
        return f"imap://{user}:a%40secret@127.0.0.1:{self.port}/INBOX"

    @contextmanager
    def client(self, user):
        with imaplib.IMAP4("127.0.0.1", self.port) as client:
            client.login(user, "a@secret")
            yield client

    def deliver(self, user, raw):
        with self.client(user) as client:
            assert client.append("INBOX", None, None, raw)[0] == "OK"

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait(20)
        shutil.rmtree(self._folder, ignore_errors=True)


def candor(*arguments, settings, port=None, log=None):
    environment = os.environ | {f"CANDOR_{name.upper()}": str(value) for name, value in settings.items()}
    return Program(
        CANDOR, *arguments, *(["--port", str(port)] if port else []), environment=environment, port=port, log=log
    )
