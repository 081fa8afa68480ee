import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.clients import call
from tests.standins.loopback import eventually


@pytest.fixture
def thread(chat, slack):
    chat.say("I want a refund for #1042")
    return slack.thread_for(chat)


def test_a_low_confidence_turn_is_handed_off_too(chat, slack):
    assert chat.say("Does the kettle have bluetooth?")["decision"] == "escalate"
    assert "Does the kettle have bluetooth?" in slack.thread_for(chat).text()


def test_only_the_agent_who_took_it_reaches_the_shopper(chat, thread):
    thread.reply("is anyone on this?", user="U1")
    thread.press("take", user="U1")
    thread.reply("could this be fraud?", user="U2")
    thread.reply("// checking the card first", user="U1")
    thread.reply("<@U2> no, it's fine", user="U1")
    thread.reply("deploy finished", user="U1", bot_id="B9")
    thread.reply("Looking at it now.\n// the card looks odd", user="U1")

    assert chat.texts("agent") == ["Looking at it now."]
    assert "not sent to the shopper" in eventually(lambda: thread.hints("U2"))[0]


def test_of_two_agents_who_press_take_at_once_one_wins(chat, thread):
    button = thread.buttons()["take"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda user: thread.press("take", user, button), ["U1", "U2"]))
    assert len(chat.texts("system")) == 1
    eventually(lambda: any("has taken this" in hint for hint in thread.hints("U1") + thread.hints("U2")))


def test_an_event_that_slack_sends_again_is_relayed_once(chat, slack, thread):
    thread.press("take", user="U1")
    event = json.dumps(thread.event("See <https://example.com/a?x=1&amp;y=2|this> &amp; tell me", "U1"))
    assert [slack.send(event).status_code for _ in range(2)] == [200, 200]
    assert chat.texts("agent") == ["See this (https://example.com/a?x=1&y=2) & tell me"]


def test_the_bot_is_silent_while_an_agent_has_it_and_speaks_again_after(chat, thread):
    thread.press("take", user="U1")
    chat.post("Do you take PayPal?")
    eventually(lambda: "Do you take PayPal?" in json.dumps(thread.replies()))
    assert len(chat.texts("bot")) == 1
    thread.reply("We do.", user="U1")
    thread.press("back_to_bot", user="U1")

    assert "$19" in chat.say("How much is shipping to Canada?")["text"]
    assert not any("PayPal" in text for text in chat.texts("bot"))


@pytest.mark.parametrize("button", ["back_to_bot", "close"])
def test_a_question_that_the_agent_leaves_behind_goes_to_the_bot(chat, thread, button):
    thread.press("take", user="U1")
    asked = chat.post("How much is shipping to Canada?").json()["seq"]
    thread.press(button, user="U1")
    assert "$19" in chat.reply_after(asked)["text"]


def test_a_graver_message_takes_over_the_card(chat, thread):
    chat.say("And now the kettle has caught fire!")
    eventually(lambda: "Safety or health" in thread.text())


def test_the_card_follows_the_state(thread):
    thread.press("take", user="U1")
    eventually(lambda: "Taken by Agent One" in thread.text())
    thread.press("close", user="U1")
    eventually(lambda: "Closed" in thread.text() and not thread.buttons())


def test_a_second_handoff_goes_to_the_same_thread(chat, thread):
    thread.press("take", user="U1")
    thread.press("close", user="U1")
    chat.say("You charged me twice")
    reminder = eventually(lambda: next((post for post in thread.replies() if post.get("reply_broadcast")), None))
    assert "You charged me twice" in reminder["text"]


@pytest.mark.parametrize("signing", [{"secret": "forged"}, {"age": 600}])
def test_a_forged_or_replayed_request_changes_nothing(chat, thread, signing):
    assert thread.press("take", user="U1", **signing).status_code == 401
    assert chat.read()["state"] == "waiting"


def test_an_unsigned_request_is_refused(server):
    assert call("POST", f"{server}/slack/events", json={"type": "url_verification"}).status_code == 401


def test_slack_can_verify_the_address(slack):
    assert "abc" in slack.send(json.dumps({"type": "url_verification", "challenge": "abc"})).text


def test_a_shoppers_text_pings_nobody_and_arrives_whole(chat, slack):
    text = "<!channel> I want to talk to a person " + "<&>" * 650
    chat.say(text)
    thread = slack.thread_for(chat)
    assert "<!channel>" not in thread.card["text"]
    assert {"type": "plain_text", "text": text, "emoji": False} in [b.get("text") for b in thread.card["blocks"]]


def test_a_handoff_outlives_slacks_bad_moments(chat, slack):
    slack.faults += [(429, {"ok": False, "error": "ratelimited"}, {"Retry-After": "1"}), (503, b"down")]
    chat.say("I want my money back")
    assert "I want my money back" in slack.thread_for(chat).text()


def test_the_inbox_says_when_slack_refuses_the_cards(chat, slack, manager):
    slack.faults.append((200, {"ok": False, "error": "not_in_channel"}))
    chat.say("I want my money back")
    eventually(lambda: "not_in_channel" in manager.get("/inbox").text)
    assert chat.id in manager.get("/inbox").text
