"""Slack, on loopback: it holds Candor's posts to Slack's limits, and signs what it sends back."""

import hashlib
import hmac
import json
import math
import threading
import time
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx

from tests.standins.blocks import broken_limit, broken_view
from tests.standins.loopback import Loopback, eventually

TOKEN, APP_TOKEN, SECRET, CHANNEL = "xoxb-test", "xapp-test", "signing-secret", "C1"
NAMES = {"U1": "Agent One", "U2": "Agent Two"}
SCOPES = (
    "chat:write,commands,reactions:write,users:read,files:read,files:write,"
    "channels:history,channels:read,groups:history,groups:read"
)
DROP = "drop"
"""A fault: the post is accepted, and the connection dropped."""
FORM = "application/x-www-form-urlencoded"


def ok(**fields):
    return 200, {"ok": True, **fields}


def refusal(error):
    return 200, {"ok": False, "error": error}


def throttled(seconds):
    return 429, {"ok": False, "error": "ratelimited"}, {"Retry-After": str(seconds)}


class Slack(Loopback):
    def __init__(self):
        self.posts, self.hints, self.views, self.rejected = [], [], [], []
        self.reactions, self.files, self.is_private = set(), {}, True
        self.public = set()
        """Channels that are public, whatever the others are."""
        self.faults = []
        """For the next posts: a response to give in place of accepting one, or DROP."""
        self.channels, self.scopes = {CHANNEL, "C2"}, SCOPES
        """The channels that the bot is in."""
        self.spacing = 0
        """The least seconds between two posts."""
        self.on_call = lambda method, call, is_done: None
        """Called before and after each API call is carried out."""
        self.candor = self.socket_url = None
        self._lock, self._last_ts, self.last_post = threading.Lock(), 0, 0

    def settings(self):
        return {
            "slack_bot_token": TOKEN,
            "slack_signing_secret": SECRET,
            "slack_channel": CHANNEL,
            "slack_api_url": f"{self.url}/api/",
        }

    def handle(self, path, headers, body):
        address = urlsplit(path)
        _, kind, name = address.path.split("/")
        if kind == "upload":
            self.files[name]["data"] = body
            return 200, b"OK"
        if name == "apps.connections.open" and headers["Authorization"] == f"Bearer {APP_TOKEN}":
            return ok(url=self.socket_url)
        if headers["Authorization"] != f"Bearer {TOKEN}":
            return refusal("invalid_auth")
        if kind == "view" and self.files[name]["name"].endswith(".pdf"):
            return 302, b"", {"Location": f"{self.url}/viewer/{name}"}
        if kind == "grid":
            return 302, b"", {"Location": f"{self.url}/files/{name}"}
        if kind in ("files", "view"):
            return 200, self.files[name]["data"]
        is_json = "json" in headers.get("Content-Type", "") and body
        call = json.loads(body) if is_json else dict(parse_qsl(body.decode() or address.query))
        if self.on_call(name, call, is_done=False) is DROP:
            return None
        if "channel" in call and call["channel"] not in self.channels and name != "conversations.info":
            return refusal("not_in_channel")
        if name.startswith("chat.") and name != "chat.delete" and (error := broken_limit(call)):
            self.rejected.append((error, call))
            return refusal(error)
        response = getattr(self, name.replace(".", "_"))(call)
        self.on_call(name, call, is_done=True)
        return response

    def auth_test(self, call):
        return *ok(user="candor", team="Test"), {"X-OAuth-Scopes": self.scopes}

    def users_info(self, call):
        return ok(user={"real_name": NAMES[call["user"]], "profile": {"display_name": ""}})

    def conversations_info(self, call):
        if not call["channel"].startswith("C"):
            return refusal("channel_not_found")
        is_private = self.is_private and call["channel"] not in self.public
        return ok(channel={"name": "support", "is_member": call["channel"] in self.channels, "is_private": is_private})

    def conversations_history(self, call):
        """Two to a page, so that a client that does not page is found out."""
        where, oldest = (call["channel"], call.get("ts")), call.get("oldest", "")
        found = [p for p in self.posts if (p["channel"], p["ts"]) == where]  # A thread begins with its parent.
        found += [p for p in self.posts if (p["channel"], p.get("thread_ts")) == where and p["ts"] > oldest]
        if call.get("include_all_metadata") not in ("1", "true"):
            found = [post | {"metadata": None} for post in found]
        start = int(call.get("cursor", 0))
        more = str(start + 2) if start + 2 < len(found) else ""
        return ok(messages=found[start : start + 2], response_metadata={"next_cursor": more})

    conversations_replies = conversations_history

    def chat_postMessage(self, call):
        with self._lock:
            if (wait := self.last_post + self.spacing - time.monotonic()) > 0:
                return throttled(math.ceil(wait))
            fault = self.faults.pop(0) if self.faults else None
            if fault not in (None, DROP):
                return fault
            self.last_post = time.monotonic()
        if call.get("thread_ts") and not self._post(call["thread_ts"]):
            return refusal("thread_not_found")
        self.posts.append(call := call | {"ts": self.next_ts(), "bot_id": "B1"})
        return None if fault else ok(channel=call["channel"], ts=call["ts"])

    def chat_update(self, call):
        if not (post := self._post(call["ts"])):
            return refusal("message_not_found")
        post.update(call)
        return ok()

    def chat_delete(self, call):
        if not (post := self._post(call["ts"])):
            return refusal("message_not_found")
        self.posts.remove(post)
        return ok()

    def files_delete(self, call):
        return ok() if self.files.pop(call["file"], None) else refusal("file_not_found")

    def chat_postEphemeral(self, call):
        self.hints.append(call)
        return ok()

    def reactions_add(self, call):
        is_new = (reaction := (call["timestamp"], call["name"])) not in self.reactions
        self.reactions.add(reaction)
        return ok() if is_new else refusal("already_reacted")

    @property
    def ticks(self):
        return {ts for ts, name in set(self.reactions) if name == "white_check_mark"}

    def views_open(self, call):
        if error := broken_view(call["view"]):
            self.rejected.append((error, call))
            return refusal(error)
        self.views.append(call["view"] | {"id": f"V{self.next_ts()}"})
        return ok(view=self.views[-1])

    def views_update(self, call):
        if error := broken_view(call["view"]):
            self.rejected.append((error, call))
            return refusal(error)
        self.views.append(call["view"] | {"id": call["view_id"]})
        return ok()

    def files_getUploadURLExternal(self, call):
        file = self.file(call["filename"], None)
        return ok(file_id=file["id"], upload_url=f"{self.url}/upload/{file['id']}")

    def files_completeUploadExternal(self, call):
        files = [{"id": file["id"], "name": self.files[file["id"]]["name"]} for file in json.loads(call["files"])]
        post = {"channel": call["channel_id"], "thread_ts": call["thread_ts"], "text": call["initial_comment"]}
        response = self.chat_postMessage(post | {"files": files})
        return ok(files=files) if response and response[0] == 200 and response[1]["ok"] else response

    def _post(self, ts):
        return next((post for post in self.posts if post["ts"] == ts), None)

    def next_ts(self):
        with self._lock:
            self._last_ts = max(time.time(), self._last_ts + 1e-5)
            return f"{self._last_ts:.6f}"

    def file(self, name, data):
        """Keep a file, and return it as an event would list it."""
        file_id = f"F{self.next_ts().replace('.', '')}"
        self.files[file_id] = {"name": name, "data": data}
        urls = {"url_private": f"{self.url}/view/{file_id}", "url_private_download": f"{self.url}/files/{file_id}"}
        return {"id": file_id, "name": name} | urls

    def cards(self, chat):
        own = chat.id
        return [
            post
            for post in self.posts
            if not post.get("thread_ts") and any(each["value"] == own for each in buttons_of(post).values())
        ]

    def thread_for(self, chat):
        return Thread(self, eventually(lambda: self.cards(chat))[0])

    def send(self, body, content_type="application/json", secret=SECRET, age=0, retry=0):
        stamp = str(int(time.time()) - age)
        signature = hmac.new(secret.encode(), f"v0:{stamp}:{body}".encode(), hashlib.sha256).hexdigest()
        headers = {
            "Content-Type": content_type,
            "X-Slack-Request-Timestamp": stamp,
            "X-Slack-Signature": f"v0={signature}",
        }
        headers |= {"X-Slack-Retry-Num": str(retry)} if retry else {}
        return httpx.post(f"{self.candor}/slack/events", content=body, headers=headers, timeout=30, verify=False)

    def interact(self, payload, **signing):
        return self.send(urlencode({"payload": json.dumps(payload)}), FORM, **signing)

    def command(self, text="", user="U1", channel=CHANNEL):
        fields = {"command": "/candor", "text": text, "user_id": user, "channel_id": channel, "team_id": "T1"}
        return self.send(urlencode(fields | {"trigger_id": self.next_ts()}), FORM)

    def form(self, words):
        """Wait until the modal shows these words, and return all of it as text."""
        return eventually(lambda: words in (shown := json.dumps(self.views[-1], ensure_ascii=False)) and shown)

    def submit(self, user, view=None, **fields):
        """Fill in the modal that was shown last. A field that is left out keeps its first value."""
        view, values = view or self.views[-1], {}
        for block in (block for block in view["blocks"] if block["type"] == "input"):
            name, element = block["block_id"], block["element"]
            values[name] = {element["action_id"]: _state(element, fields.get(name, element.get("initial_value")))}
        submitted = view | {"state": {"values": values}}
        payload = {"type": "view_submission", "team": {"id": "T1"}, "user": {"id": user}, "view": submitted}
        response = self.interact(payload)
        if response.text and (following := response.json().get("view")):
            self.views_update({"view": following, "view_id": view["id"]})
        return response


def _state(element, typed):
    if element["type"] == "datetimepicker":
        return {"selected_date_time": typed}
    if element["type"] == "static_select":
        chosen = (option for option in element["options"] if option["value"] == typed)
        return {"selected_option": next(chosen, element.get("initial_option"))}
    return {"selected_options": element["options"] if typed else []} if "options" in element else {"value": typed}


def buttons_of(post):
    return {
        b["action_id"]: b for block in post.get("blocks") or () if block["type"] == "actions" for b in block["elements"]
    }


class Thread:
    def __init__(self, slack, card):
        self.slack, self.card = slack, card

    def text(self):
        return json.dumps(self.card["blocks"], ensure_ascii=False)

    def buttons(self):
        return buttons_of(self.card)

    def replies(self):
        return [post for post in self.slack.posts if post.get("thread_ts") == self.card["ts"]]

    def lines(self):
        return [post["text"] for post in self.replies()]

    def hints(self, user):
        """Those in the thread, and those in the channel that link to it."""
        ts, own = self.card["ts"], [hint for hint in self.slack.hints if hint["user"] == user]
        return [hint["text"] for hint in own if hint.get("thread_ts") == ts or ts.replace(".", "") in hint["text"]]

    def hint(self, user, words):
        return eventually(lambda: next((hint for hint in self.hints(user) if words in hint), None))

    def click(self, button, user):
        return {
            "type": "block_actions",
            "team": {"id": "T1"},
            "user": {"id": user, "name": user.lower()},
            "channel": {"id": self.card["channel"]},
            "container": {"type": "message", "message_ts": self.card["ts"], "channel_id": self.card["channel"]},
            "trigger_id": self.slack.next_ts(),
            "actions": [button | {"block_id": "b1", "action_ts": self.slack.next_ts()}],
        }

    def press(self, action_id, user, button=None, **signing):
        button = button or eventually(lambda: self.buttons().get(action_id))
        return self.slack.interact(self.click(button, user), **signing)

    def event(self, text, user, **extra):
        said = {"user": user, "text": text, "ts": self.slack.next_ts(), "thread_ts": self.card["ts"]}
        return self._envelope(said | extra)

    def edit(self, original, text):
        before = original["event"]
        after = before | {"text": text, "edited": {"user": before["user"], "ts": self.slack.next_ts()}}
        return self._envelope({"subtype": "message_changed", "message": after, "previous_message": before})

    def deletion(self, original):
        before = original.get("event", original)
        return self._envelope({"subtype": "message_deleted", "deleted_ts": before["ts"], "previous_message": before})

    def deliver(self, *envelopes, retry=0):
        for envelope in envelopes:
            assert self.slack.send(json.dumps(envelope), retry=retry).status_code == 200

    def reply(self, text, user, **extra):
        self.deliver(envelope := self.event(text, user, **extra))
        return envelope

    def _envelope(self, fields):
        ts = self.slack.next_ts()
        event = {"type": "message", "channel": self.card["channel"], "ts": ts} | fields
        return {"type": "event_callback", "team_id": "T1", "event_id": f"Ev{ts}", "event": event}
