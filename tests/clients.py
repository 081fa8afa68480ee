"""A running Candor, and the people who use it."""

import hmac
import io
import re
import threading
import time
import uuid
from contextlib import contextmanager

import httpx
from PIL import Image

from bot.conversations import identities
from bot.desk import staff
from bot.web.app import create_app
from bot.web.server import Server, listen
from tests.standins.loopback import eventually

API_KEY = "a-key-for-the-tests"
PDF = b"%PDF-1.4\n%%EOF\n"


@contextmanager
def serving(db, settings, port=0):
    socket, ready = listen("127.0.0.1", port), threading.Event()
    url = f"http://127.0.0.1:{socket.getsockname()[1]}"
    server = Server(create_app(db, settings), ready.set)
    thread = threading.Thread(target=server.run, args=([socket],), daemon=True)
    thread.start()
    assert ready.wait(60)
    try:
        yield url
    finally:
        server.should_exit = True
        thread.join()


def photo():
    Image.new("RGB", (40, 30), "teal").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def call(method, url, **options):
    # Loading certificates would take longer than the request, and loopback needs none.
    return httpx.request(method, url, verify=False, **{"timeout": 30} | options)


class Chat:
    def __init__(self, url, address=None):
        behind_a_proxy = {"X-Forwarded-For": address} if address else {}
        self.id, self.token = call("POST", f"{url}/v1/conversations", headers=behind_a_proxy).json().values()
        self.url = f"{url}/v1/conversations/{self.id}"
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def post(self, text, client_id=None, **fields):
        body = {"text": text, "client_id": client_id or uuid.uuid4().hex, **fields}
        return call("POST", f"{self.url}/messages", json=body, headers=self.headers)

    def read(self, after=0):
        return call("GET", f"{self.url}/messages", params={"after": after}, headers=self.headers).json()

    def texts(self, role):
        return [message["text"] for message in self.read()["messages"] if message["role"] == role]

    def told(self, words):
        """Wait for a note from the shop that has these words."""
        return eventually(lambda: next((text for text in self.texts("system") if words in text), None))

    def shown(self, role):
        """The texts as a widget would show them, after edits and deletions."""
        places = []
        for message in self.read()["messages"]:
            at = [seq for seq, _ in places]
            if message["replaces"]:
                places[at.index(message["replaces"])] = (message["replaces"], message)
            else:
                places.insert(
                    at.index(message["before"]) if "before" in message else len(at), (message["seq"], message)
                )
        return [message["text"] for _, message in places if message["role"] == role and message["text"]]

    def tell(self, route, **body):
        return call("POST", f"{self.url}/{route}", json=body, headers=self.headers)

    def attach(self, name, data, client_id=None):
        params = {"name": name, "client_id": client_id or uuid.uuid4().hex}
        return call("POST", f"{self.url}/attachments", params=params, content=data, headers=self.headers)

    def file(self, message):
        return call("GET", f"{self.url}/attachments/{message['attachment']['id']}", headers=self.headers)

    def say(self, text, **fields):
        """Send a message, and return the bot's reply."""
        return self.reply_after(self.post(text, **fields).json()["seq"])

    def reply_after(self, seq):
        return eventually(lambda: next((m for m in self.read(seq)["messages"] if m["role"] == "bot"), None))


class Shopper:
    """A shopper in a browser, with the widget open."""

    def __init__(self, page, url=None):
        self.page = page
        if url:
            page.goto(url)
        page.get_by_role("button", name="Ask us").click()

    @property
    def id(self):
        return eventually(lambda: self.page.evaluate("Object.values(localStorage).map(JSON.parse).find((v) => v.id)"))[
            "id"
        ]

    def type(self, text):
        self.page.get_by_label("Your message").fill(text)
        self.page.keyboard.press("Enter")

    def last(self, role):
        return self.page.locator(f".message.{role}").last

    def texts(self, role):
        return self.page.locator(f".message.{role} > p")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()


def sign_in_link(db, url, name="Manager", *, is_manager=True):
    with db.write() as session:
        return f"{url}/admin/sign-in?token={staff.invite(session, name, is_manager=is_manager)}"


class Staff:
    def __init__(self, db, url, name="Manager", *, is_manager=True):
        self.url = f"{url}/admin"
        self.cookies = dict(call("GET", sign_in_link(db, url, name, is_manager=is_manager)).cookies)
        self.form_token = re.search(r'name="form_token" value="(\w+)"', self.get("/inbox").text)[1]

    def get(self, path, **params):
        return call("GET", self.url + path, cookies=self.cookies, params=params or None)

    def post(self, path, files=None, **fields):
        return call(
            "POST", self.url + path, cookies=self.cookies, data={"form_token": self.form_token} | fields, files=files
        )


def signed_identity(db, number, life=3600):
    """What a storefront would sign for the owner of one of the demo's orders."""
    with db.write() as session:
        key = identities.signing_key(session)
    claims = f"{number + 7000}|order{number}@example.com|{int(time.time()) + life}"
    return f"{claims}|{hmac.new(key.encode(), claims.encode(), 'sha256').hexdigest()}"
