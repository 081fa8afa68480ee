from datetime import timedelta

import pytest

from bot.desk import staff
from tests.clients import Staff, call, sign_in_link


@pytest.fixture
def agent(demo_db, server):
    return Staff(demo_db, server, "Inbox agent", is_manager=False)


def test_a_sign_in_link_outlasts_a_preview_and_a_mail_scanner_and_then_works_once(demo_db, server):
    link = sign_in_link(demo_db, server)
    assert call("GET", link, headers={"User-Agent": "Slackbot-LinkExpanding 1.0"}).status_code == 401
    scanner = dict(call("GET", link, follow_redirects=True).history[0].cookies)
    opened = call("GET", link)
    assert "HttpOnly" in opened.headers["Set-Cookie"]

    call("POST", f"{server}/admin/inbox/pause", cookies=dict(opened.cookies))
    visits = [call("GET", f"{server}/admin/inbox", cookies=each) for each in (dict(opened.cookies), scanner)]
    assert [each.status_code for each in (*visits, call("GET", link))] == [200, 401, 401]


def test_a_sign_in_link_is_spent_by_someone_who_only_reads(demo_db, server, monkeypatch):
    link = sign_in_link(demo_db, server)
    monkeypatch.setattr(staff, "SCANNERS_VISIT", timedelta())
    assert call("GET", link, follow_redirects=True).status_code == 200
    assert call("GET", link).status_code == 401


def test_signing_out_ends_the_session_on_the_server(manager):
    manager.post("/sign-out")
    assert manager.get("/inbox").status_code == 401


def test_a_form_from_another_site_changes_nothing(manager, chat):
    chat.say("I want my money back")
    assert manager.post(f"/conversations/{chat.id}/take", form_token="guess").status_code == 403
    assert chat.read()["state"] == "waiting"


def test_an_agent_cannot_read_a_conversation_that_was_never_handed_off(agent, chat):
    chat.say("Do you take PayPal?")
    assert agent.get(f"/conversations/{chat.id}").status_code == 403


def test_the_overview_shows_the_escalation_rate_and_its_reasons(manager, chat):
    chat.say("Please cancel order #1046")
    page = manager.get("").text
    assert "Escalation rate" in page
    assert "Cancellation or order change" in page


def test_a_conversation_shows_why_each_turn_was_decided(manager, chat):
    chat.say("How much is shipping to Canada?")
    page = manager.get(f"/conversations/{chat.id}").text
    assert "Sure enough to answer" in page
    assert "Agreement between samples" in page


def test_a_reply_to_a_colleagues_conversation_is_refused_and_kept_in_the_box(manager, agent, chat):
    chat.say("I want my money back")
    agent.post(f"/conversations/{chat.id}/take")
    refusal = manager.post(f"/conversations/{chat.id}/reply", text="A long reply", client_id="a")
    assert "Inbox agent has taken this conversation" in refusal.text
    assert "A long reply</textarea>" in refusal.text
    assert chat.texts("agent") == []


def test_a_bad_setting_is_refused_and_changes_nothing(manager, server):
    assert "three letters" in manager.post("/settings", name="Other", currency="dollars").text
    assert call("GET", f"{server}/v1/widget").json()["shop"] == "Wrenfield"
