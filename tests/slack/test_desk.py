import json

import pytest
from sqlalchemy import delete

from bot.conversations import transcript
from bot.desk import remarks
from bot.turn import incoming
from models.handoffs import Thread
from tests.clients import Chat, call
from tests.standins.blocks import broken_limit
from tests.standins.loopback import eventually
from tests.standins.slack import buttons_of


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
    sent = thread.reply("Looking at it now.\n// the card looks odd", user="U1")

    assert chat.texts("agent") == ["Looking at it now."]
    assert "Agent One has taken" in thread.hint("U2", "not sent to the shopper")
    assert thread.hint("U1", "only your replies reach the shopper")
    eventually(lambda: sent["event"]["ts"] in thread.slack.ticks)


def test_the_bot_is_silent_while_an_agent_has_it_and_speaks_again_after(chat, thread):
    thread.press("take", user="U1")
    chat.post("Do you take PayPal?")
    eventually(lambda: "Do you take PayPal?" in json.dumps(thread.replies()))
    assert len(chat.texts("bot")) == 1
    thread.reply("We do.", user="U1")
    thread.press("back_to_bot", user="U1")

    assert "$19" in chat.say("How much is shipping to Canada?")["text"]
    assert not any("PayPal" in text for text in chat.texts("bot"))


def test_a_question_that_the_agent_leaves_behind_goes_to_the_bot(chat, thread):
    thread.press("take", user="U1")
    asked = chat.post("How much is shipping to Canada?").json()["seq"]
    thread.press("take_over", user="U2")
    thread.press("back_to_bot", user="U2")
    assert "$19" in chat.reply_after(asked)["text"]


def test_a_graver_message_takes_over_the_card(chat, thread):
    chat.say("And now the kettle has caught fire!")
    eventually(lambda: "Safety or health" in thread.text())
    eventually(lambda: "Now more urgent: And now the kettle has caught fire!" in thread.lines())


def test_the_card_follows_the_state(thread):
    thread.press("take", user="U1")
    eventually(lambda: "Taken by Agent One" in thread.text())
    thread.press("close", user="U1")
    eventually(lambda: "Closed" in thread.text() and set(thread.buttons()) == {"save_answer"})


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


def test_the_card_names_the_shopper_and_the_order(chat, thread):
    chat.tell("email", email="shopper@example.com")
    eventually(lambda: "Shopper: shopper@example.com (not verified)  ·  Mentions order 1042" in thread.text())


def test_a_burst_too_long_for_the_card_arrives_whole_in_the_thread(demo_db, chat, slack):
    parts = [f"{n} I want my money back. " + "So sad. " * 246 for n in range(4)]
    with demo_db.write() as session:
        for number, part in enumerate(parts):
            incoming.from_shopper(session, transcript.find(session, chat.id, lock=True), part, str(number))
    thread = slack.thread_for(chat)
    eventually(lambda: len(thread.replies()) == 4)
    assert [post["blocks"][1]["text"]["text"] for post in thread.replies()] == [part.strip() for part in parts]


def test_taking_over_from_a_colleague_needs_its_own_button(chat, thread):
    take = thread.buttons()["take"]
    thread.press("take", user="U1")
    thread.press("take", user="U2", button=take)
    thread.reply("Too soon", user="U2")
    thread.press("take_over", user="U2")
    thread.reply("Too late", user="U1")
    thread.reply("Hello from the night shift", user="U2")

    assert chat.texts("agent") == ["Hello from the night shift"]
    assert thread.hint("U1", "Agent Two has taken over")


def test_a_block_shuts_out_the_visitor_until_it_is_undone(server, slack):
    chat, again, other = (Chat(server, address) for address in ("100.64.0.1", "100.64.0.1", "100.64.0.2"))
    chat.say("I want my money back")
    thread = slack.thread_for(chat)
    thread.press("block", user="U1")
    assert [each.post("Thanks!").status_code for each in (chat, again, other)] == [403, 403, 202]

    thread.press("unblock", user="U1")
    assert (chat.read()["state"], again.post("Thanks!").status_code) == ("waiting", 202)


def test_the_command_shows_the_queue_in_the_channel_and_nowhere_else(thread, slack):
    summary = slack.command().json()
    assert broken_limit(summary) is None
    assert set(buttons_of(summary)) == {"take_next", "pause"}
    assert "Today: " in json.dumps(summary)
    assert slack.command(channel="C2").text == "Use /candor in <#C1>."


def test_a_note_under_a_card_that_was_never_recorded_is_kept(demo_db, chat, thread):
    def forget():
        with demo_db.write() as session:
            return session.execute(delete(Thread).filter_by(conversation_id=chat.id)).rowcount

    eventually(forget)
    thread.reply("// ask the supplier", "U2")
    with demo_db.read() as session:
        assert [note.aside for note in remarks.asides(session, chat.id)] == ["ask the supplier"]
