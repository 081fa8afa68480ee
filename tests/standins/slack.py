"""Slack, on loopback: it holds Candor's posts to Slack's limits, and signs what it sends back."""

import hashlib
import hmac
import itertools
import json
import time
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx

from tests.standins.loopback import Loopback, eventually

TOKEN, APP_TOKEN, SECRET, CHANNEL = "xoxb-test", "xapp-test", "signing-secret", "C1"
NAMES = {"U1": "Agent One", "U2": "Agent Two"}
BLOCK_LIMITS = {"section": 3000, "header": 150}


def broken_limit(post):
    blocks = post.get("blocks") or []
    if not post.get("text"):
        return "no_text"
    if len(post["text"]) > 4000 or len(json.dumps(blocks, ensure_ascii=False)) > 13_000:
        return "msg_blocks_too_long"
    sizes = [(len(blocks), 50)] if blocks else []
    for block in blocks:
        if block["type"] in BLOCK_LIMITS:
            sizes.append((len(block["text"]["text"]), BLOCK_LIMITS[block["type"]]))
        elif block["type"] == "context":
            sizes += [(len(block["elements"]), 10), *((len(each["text"]), 3000) for each in block["elements"])]
        else:
            sizes.append((len(block["elements"]), 25))
            sizes += [(len(button["text"]["text"]), 75) for button in block["elements"]]
            sizes += [(len(button["value"]), 2000) for button in block["elements"]]
    return None if all(0 < size <= limit for size, limit in sizes) else "invalid_blocks"


class Slack(Loopback):
    def __init__(self):
        self.posts, self.hints, self.rejected = [], [], []
        self.faults = []
        """Responses to give to the next posts, in place of accepting them."""
        self.candor = self.socket_url = None
        self._clock = itertools.count(1)

    def settings(self):
        return {
            "slack_bot_token": TOKEN,
            "slack_signing_secret": SECRET,
            "slack_channel": CHANNEL,
            "slack_api_url": f"{self.url}/api/",
        }

    def handle(self, path, headers, body):
        method = urlsplit(path).path.removeprefix("/api/")
        is_json = "json" in headers.get("Content-Type", "")
        call = json.loads(body) if is_json else dict(parse_qsl(body.decode() or urlsplit(path).query))
        if method == "apps.connections.open" and headers["Authorization"] == f"Bearer {APP_TOKEN}":
            return 200, {"ok": True, "url": self.socket_url}
        if headers["Authorization"] != f"Bearer {TOKEN}":
            return 200, {"ok": False, "error": "invalid_auth"}
        if method == "users.info":
            return 200, {"ok": True, "user": {"real_name": NAMES[call["user"]], "profile": {"display_name": ""}}}
        if method == "chat.postMessage" and self.faults:
            return self.faults.pop(0)
        if error := "channel_not_found" if call.get("channel") != CHANNEL else broken_limit(call):
            self.rejected.append((error, call))
            return 200, {"ok": False, "error": error}
        if method == "chat.update":
            next(post for post in self.posts if post["ts"] == call["ts"]).update(call)
        else:
            call["ts"] = self.next_ts()
            {"chat.postMessage": self.posts, "chat.postEphemeral": self.hints}[method].append(call)
        return 200, {"ok": True, "channel": CHANNEL, "ts": call["ts"]}

    def next_ts(self):
        return f"1798200000.{next(self._clock):06}"

    def thread_for(self, chat):
        def card():
            return next(
                (post for post in self.posts if not post.get("thread_ts") and chat.id in json.dumps(post)), None
            )

        return Thread(self, eventually(card))

    def send(self, body, content_type="application/json", secret=SECRET, age=0):
        stamp = str(int(time.time()) - age)
        signature = hmac.new(secret.encode(), f"v0:{stamp}:{body}".encode(), hashlib.sha256).hexdigest()
        headers = {
            "Content-Type": content_type,
            "X-Slack-Request-Timestamp": stamp,
            "X-Slack-Signature": f"v0={signature}",
        }
        return httpx.post(f"{self.candor}/slack/events", content=body, headers=headers, timeout=30, verify=False)


class Thread:
    def __init__(self, slack, card):
        self.slack, self.card = slack, card

    def text(self):
        return json.dumps(self.card["blocks"], ensure_ascii=False)

    def buttons(self):
        return {
            b["action_id"]: b for block in self.card["blocks"] if block["type"] == "actions" for b in block["elements"]
        }

    def replies(self):
        return [post for post in self.slack.posts if post.get("thread_ts") == self.card["ts"]]

    def hints(self, user):
        return [h["text"] for h in self.slack.hints if h["thread_ts"] == self.card["ts"] and h["user"] == user]

    def click(self, button, user):
        return {
            "type": "block_actions",
            "team": {"id": "T1"},
            "user": {"id": user, "name": user.lower()},
            "channel": {"id": CHANNEL},
            "container": {"type": "message", "message_ts": self.card["ts"], "channel_id": CHANNEL},
            "actions": [button | {"block_id": "b1", "action_ts": self.slack.next_ts()}],
        }

    def press(self, action_id, user, button=None, **signing):
        payload = self.click(button or eventually(lambda: self.buttons().get(action_id)), user)
        return self.slack.send(
            urlencode({"payload": json.dumps(payload)}), "application/x-www-form-urlencoded", **signing
        )

    def event(self, text, user, **extra):
        ts = self.slack.next_ts()
        event = {
            "type": "message",
            "channel": CHANNEL,
            "user": user,
            "text": text,
            "ts": ts,
            "thread_ts": self.card["ts"],
        }
        return {"type": "event_callback", "team_id": "T1", "event_id": f"Ev{ts}", "event": event | extra}

    def reply(self, text, user, **extra):
        return self.slack.send(json.dumps(self.event(text, user, **extra)))
