import re
from contextlib import ExitStack

import httpx
import pytest
import schemathesis
from fastapi.routing import iter_route_contexts
from hypothesis import HealthCheck, given, settings

from bot.core.settings import Settings
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.web import streams
from bot.web.app import create_app
from tests.clients import API_KEY, Chat, Staff, call, serving
from tests.conftest import opened
from tests.programs import new_database
from tests.standins.hosted import UNKNOWN
from tests.standins.loopback import eventually
from tests.standins.slack import Slack

PUBLIC = {
    *(
        "/healthz",
        "/readyz",
        "/openapi.json",
        "/widget.js",
        "/widget/{name}.js",
        "/v1/widget",
        "/v1/widget/starters",
        "/v1/widget/logo",
        "/v1/countries",
        "/v1/countries/{code}",
        "/chat",
        "/v1/conversations",
        "/admin/sign-in",
    ),
    *("/", "/products/{handle}", "/pages/{slug}", "/demo/products.svg", "/widget", "/static"),
}
FOR_AGENTS = re.compile(r"/admin/(inbox|conversations/|mail/|account|sign-out)")
SHOP = "https://shop.example"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory, postgres):
    with Slack() as slack:
        limits = {"allowed_origins": f"{SHOP}/, https://b.example", "api_key": API_KEY, "most_streams": 12}
        given = Settings(
            home=tmp_path_factory.mktemp("safe"), database_url=new_database(postgres), **limits, **slack.settings()
        )
        db = opened(given)
        with serving(db, given) as url:
            yield db, given, url
        db.engine.dispose()


def test_every_private_route_refuses_a_stranger_another_shopper_and_the_wrong_role(guarded):
    db, given, url = guarded
    chat, other, agent, manager = Chat(url), Chat(url), Staff(db, url, "Agent", is_manager=False), Staff(db, url)
    chat.say("Hello!")
    routes = [route for route in iter_route_contexts(create_app(db, given).routes) if route.path not in PUBLIC]
    assert len(routes) > 70
    for route in routes:
        path = re.sub(r"\{\w+\}", "1", route.path.replace("{conversation_id}", chat.id))
        askers = {
            "stranger": {},
            "another shopper": {"headers": other.headers},
            "an agent": {"cookies": agent.cookies, "data": {"form_token": agent.form_token}},
            "the API key": {"headers": {"Authorization": f"Bearer {API_KEY}"}},
            "its shopper": {"headers": chat.headers},
            "a manager's forged form": {"cookies": manager.cookies},
        }
        may = {
            "an agent": FOR_AGENTS.match(path) or path == "/admin",  # Which sends them to the inbox.
            "the API key": path in ("/v1/check", "/v1/mail", "/metrics"),
            "its shopper": chat.id in path and not path.startswith("/admin"),
            "a manager's forged form": path.startswith("/admin") and route.methods == {"GET"},
        }
        for who, options in askers.items():
            for method in route.methods if not may.get(who) else ():
                assert call(method, url + path, **options).status_code in (401, 403), (who, method, route.path)


def test_only_allowed_origins_may_chat(guarded):
    *_, url = guarded
    answers = [
        call("POST", f"{url}/v1/conversations", headers={"Origin": o}) for o in (SHOP, url, f"{SHOP}.example.org")
    ]
    assert [each.status_code for each in answers] == [201, 201, 403]
    assert [each.headers.get("Access-Control-Allow-Origin") for each in answers] == [SHOP, None, None]


def test_one_address_is_limited_and_cannot_claim_another(guarded):
    def start(forwarded):
        return call("POST", f"{guarded[2]}/v1/conversations", headers={"X-Forwarded-For": forwarded}).status_code

    # The proxy adds the real address after whatever the client sent. These are headers, and nothing connects to them.
    statuses = [start(f"11.0.0.{claimed}, 11.1.1.1") for claimed in range(45)]
    assert (statuses[:20], 429 in statuses, start("11.1.1.2")) == ([201] * 20, True, 201)


def test_a_crash_is_counted_among_the_responses(guarded, monkeypatch):
    monkeypatch.setattr("bot.web.chat._since", lambda *_: 1 / 0)
    chat = Chat(guarded[2])
    assert call("GET", f"{chat.url}/messages", headers=chat.headers).status_code == 500
    assert 'status="500"' in call("GET", f"{guarded[2]}/metrics", headers={"Authorization": f"Bearer {API_KEY}"}).text


def test_open_streams_are_limited_and_their_places_come_back(guarded):
    first, second = Chat(guarded[2]), Chat(guarded[2])
    with httpx.Client() as client, ExitStack() as held:

        def stream(chat):
            return held.enter_context(client.stream("GET", f"{chat.url}/events", headers=chat.headers)).status_code

        assert [stream(first) for _ in range(11)] == [200] * streams.MOST_IN_A_CONVERSATION + [503]
        assert [stream(second) for _ in range(3)] == [200, 200, 503]
        held.close()
        eventually(lambda: stream(first) == 200)


def test_past_the_queues_limit_a_question_is_refused_and_a_repeat_is_not(db, hosted_settings, hosted):
    import_documents(db, [read("paying.md", b"We take PayPal.")])
    hosted.gate.clear()
    hosted.reply = UNKNOWN
    with serving(db, hosted_settings.model_copy(update={"most_queued_turns": 1})) as url:
        first, second = Chat(url), Chat(url)
        answers = [chat.post("Do you take PayPal?", "same") for chat in (first, second, first)]
        hosted.gate.set()
        assert ([each.status_code for each in answers], second.read()["messages"]) == ([202, 503, 202], [])
        first.reply_after(1)
        assert second.say("Do you take PayPal?")


def test_schemathesis_finds_no_server_error(guarded):
    *_, url = guarded
    operations = [each.ok() for each in schemathesis.openapi.from_url(f"{url}/openapi.json").get_all_operations()]
    assert len(operations) > 10
    for operation in (each for each in operations if not each.path.endswith("/events")):  # A stream never ends.
        chat, modes = Chat(url), schemathesis.GenerationMode
        headers = {"Authorization": f"Bearer {API_KEY}"} if "check" in operation.path else chat.headers
        own = {"path_parameters": {"conversation_id": chat.id}} if operation.path.count("{") == 1 else {}

        cases = operation.as_strategy(**own)
        if operation.body:
            cases |= operation.as_strategy(modes.NEGATIVE, **own)
        fuzz(cases, headers)


def fuzz(cases, headers):
    @given(cases)
    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    def answers(case):
        assert case.call(headers=headers).status_code < 500

    answers()


def test_a_private_address_is_limited_too(guarded):
    forwarded = {"X-Forwarded-For": "10.1.2.3"}
    statuses = [call("POST", f"{guarded[2]}/v1/conversations", headers=forwarded).status_code for _ in range(45)]
    assert (statuses[:20], 429 in statuses) == ([201] * 20, True)
