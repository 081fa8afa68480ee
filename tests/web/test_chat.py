import json

import httpx
import pytest

from bot.turn import incoming
from tests.clients import Chat, call


def test_a_new_conversation_is_empty_and_with_the_bot(server):
    created = call("POST", f"{server}/v1/conversations")
    assert created.status_code == 201
    assert set(created.json()) == {"id", "token"}
    assert Chat(server).read() == {"state": "bot", "has_email": False, "rating": None, "messages": []}


def test_messages_are_numbered_and_can_be_read_from_any_point(chat):
    assert chat.post("Do you take PayPal?").status_code == 202
    chat.reply_after(1)
    assert [(m["seq"], m["role"]) for m in chat.read()["messages"]] == [(1, "shopper"), (2, "bot")]
    assert [m["seq"] for m in chat.read(after=1)["messages"]] == [2]


def test_the_same_client_id_again_stores_nothing(chat):
    chat.say("Do you take PayPal?", client_id="once")
    assert chat.post("Do you take PayPal?", client_id="once").status_code == 202
    assert len(chat.read()["messages"]) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), (" \n\u200b", "empty"), ("\x00", "empty"), ("x" * 2001, "the limit is 2,000"), (7, "text")],
)
def test_a_bad_message_is_refused_with_its_cause_and_not_stored(chat, text, cause):
    refusal = chat.post(text)
    assert refusal.status_code == 422
    assert cause in refusal.json()["detail"]
    assert chat.read()["messages"] == []


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b'{"text": "hi"}', b"\xff\xfe", b'{"text": "\\ud800", "client_id": "a"}']
)
def test_a_malformed_body_is_refused(chat, body):
    headers = chat.headers | {"Content-Type": "application/json"}
    assert call("POST", f"{chat.url}/messages", content=body, headers=headers).status_code in (400, 422)
    assert chat.read()["messages"] == []


def test_a_huge_body_is_refused(chat):
    assert chat.post("x" * 2_000_000).status_code == 413


@pytest.mark.parametrize(("method", "path"), [("GET", "messages"), ("GET", "events"), ("POST", "messages")])
def test_only_its_own_token_opens_a_conversation(server, chat, method, path):
    body = {"text": "hello", "client_id": "a"}
    for headers in ({}, {"Authorization": "Bearer wrong"}, Chat(server).headers):
        assert call(method, f"{chat.url}/{path}", headers=headers, json=body).status_code == 401
    assert chat.read()["messages"] == []


def test_an_unknown_conversation_looks_like_a_wrong_token(server, chat):
    unknown = call("GET", f"{server}/v1/conversations/%00nope/messages", headers=chat.headers)
    wrong = call("GET", f"{chat.url}/messages", headers={"Authorization": "Bearer wrong"})
    assert (unknown.status_code, unknown.json()) == (wrong.status_code, wrong.json())


def test_a_stream_resumes_after_the_last_event_and_then_stays_live(chat):
    chat.say("Do you take PayPal?")
    headers = chat.headers | {"Last-Event-ID": "1"}
    with httpx.stream("GET", f"{chat.url}/events", headers=headers, timeout=30) as stream:
        events = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
        assert next(events)["seq"] == 2
        chat.post("Thanks")
        assert [next(events)["role"] for _ in range(2)] == ["shopper", "bot"]


def test_a_shopper_never_receives_scores_or_a_held_back_draft(chat):
    reply = chat.say("Is the breakfast tea safe with my nut allergy?")
    assert reply["decision"] == "escalate"
    assert reply["sources"] == []
    assert not {"confidence", "signals", "draft", "intent", "risk"} & set(reply)


def test_a_card_number_is_never_stored(chat):
    chat.say("can I pay with 4111 1111 1111 1111?")
    assert chat.texts("shopper") == ["can I pay with [card number removed]?"]


def test_the_bot_still_answers_while_the_shopper_waits(chat):
    chat.say("I want my money back")
    assert "$19" in chat.say("How much is shipping to Canada?")["text"]
    assert chat.read()["state"] == "waiting"


def test_the_widget_and_health_check_need_no_token(server):
    assert "javascript" in call("GET", f"{server}/widget.js").headers["Content-Type"]
    assert call("GET", f"{server}/healthz").json() == {"status": "ok"}


def test_a_burst_of_short_messages_is_answered_once(chat, monkeypatch):
    monkeypatch.setattr(incoming, "PAUSE", incoming.LONGEST_BURST)  # However slow this machine is.
    for text in ("hi", "does the skillet", "work on induction?"):
        chat.post(text)
    assert "induction" in chat.reply_after(3)["text"]
    assert len(chat.texts("bot")) == 1
