"""The shop's own cases, from the manager's form to the agent's card."""

import pytest

from tests.clients import Chat, photo
from tests.standins.mail import mail, reply_to, words_of
from tests.triage.lists import in_slack, later

NAME, AMOUNT, PHOTO = "What is your business called?", "How many do you need?", "Could you send a photo of your shop?"
WHOLESALE = {
    "label": "Wholesale",
    "examples": "do you sell wholesale\ncan I buy in bulk for my cafe\ntrade prices for restaurants",
    "questions": f"{NAME}\r\n{AMOUNT}",
    "photo": PHOTO,
    "reply": "Our trade desk answers within two days.",
    "tag": "Trade",
    "risk": "low",
}
ASKING = "Is there wholesale pricing for a restaurant?"


@pytest.fixture(autouse=True)
def _wholesale(desk):
    desk.manager.post("/intents/-", **WHOLESALE)
    yield
    desk.manager.post("/intents/wholesale/drop")


@pytest.fixture
def chat(desk):
    chat = Chat(desk.url)
    assert chat.say(ASKING)["text"].endswith(NAME)
    return chat


def test_the_team_gets_one_complete_card_and_only_at_the_end(desk, chat):
    assert chat.say("Bean & Leaf.")["text"] == AMOUNT
    digression = chat.say("How much is the wok?")["text"]
    assert ("$64" in digression, digression.endswith(AMOUNT)) == (True, True)
    assert chat.say("About 100 a month.")["text"].startswith(PHOTO)
    assert (chat.read()["state"], desk.slack.posts) == ("bot", [])
    last = chat.reply_after(chat.attach("shop.png", photo()).json()["seq"])
    assert (last["decision"], last["text"].startswith(WHOLESALE["reply"])) == ("escalate", True)

    desk.settle()
    thread = desk.slack.thread_for(chat)
    wanted = ["Wholesale", ASKING, f"{NAME} Bean & Leaf.", f"{AMOUNT} About 100 a month.", f"{PHOTO} Attached", "trade"]
    assert [each for each in wanted if each not in thread.text()] == []
    assert [len(post.get("files", [])) for post in thread.replies() if "files" in post] == [1]
    assert "About 100 a month." in desk.manager.get(f"/conversations/{chat.id}").text.partition('id="who"')[2]
    later(desk, minutes=11)
    assert chat.texts("system") == []


def test_a_shopper_who_stops_half_way_is_not_lost_and_can_go_on(desk, chat):
    chat.say("Bean & Leaf.")
    later(desk, minutes=11)
    thread = desk.slack.thread_for(chat)
    assert (ASKING in thread.text(), "Bean & Leaf." in thread.text()) == (True, True)
    assert in_slack(desk, "tag trade") == [chat.id]
    chat.say("About 100 a month.")
    chat.say("I have no photo.")
    desk.settle()
    assert (f"{PHOTO} I have no photo." in thread.text(), len(desk.slack.cards(chat))) == (True, 1)


def test_one_that_is_taken_back_pages_nobody(desk, chat):
    chat.say("Never mind, forget it.")
    later(desk, minutes=11)
    assert (chat.read()["state"], desk.slack.posts) == ("bot", [])


@pytest.mark.parametrize("text", ["Let me speak to a person.", "Your kettle caught fire in my cafe."])
def test_what_cannot_wait_for_its_questions_does_not(chat, text):
    assert chat.say(text)["decision"] == "escalate"


def test_a_case_that_is_deleted_under_way_still_reaches_the_team(desk, chat):
    desk.manager.post("/intents/wholesale/drop")
    assert chat.say("Bean & Leaf.")["decision"] == "escalate"


def test_by_mail_it_asks_everything_in_one_letter(desk):
    letter = desk.answer_to(mail(ASKING, subject="Trade"))
    assert [each for each in (NAME, AMOUNT, PHOTO) if each not in words_of(letter)] == []
    answer = desk.answer_to(reply_to(letter, "We are Bean & Leaf.\n\nWe need 100. Do you ship to Canada?"))
    assert (WHOLESALE["reply"] in words_of(answer), "We need 100." in desk.card().text()) == (True, True)


def test_a_built_in_intent_collects_nothing(desk):
    assert "Only a case of your own" in desk.manager.post("/intents/refund", risk="high", questions=NAME).text


def test_ending_the_chat_half_way_hands_over_what_there_is(desk, chat):
    chat.say("Bean & Leaf.")
    chat.tell("end")
    assert "Bean & Leaf." in desk.slack.thread_for(chat).text()


def test_an_answer_is_kept_though_it_sounds_like_a_request_or_comes_with_a_question(desk, chat):
    assert chat.say("Cancel it.")["text"] == AMOUNT
    assert "$19" in chat.say("100 kettles. How much is shipping to Canada?")["text"]
    chat.attach("shop.png", photo())
    chat.say("Do you accept PayPal?")
    card = desk.slack.thread_for(chat).text()
    assert [each for each in ("Cancel it.", f"{AMOUNT} 100 kettles.", f"{PHOTO} Attached") if each not in card] == []


def test_a_photo_that_comes_first_is_part_of_the_case(desk):
    chat = Chat(desk.url)
    chat.attach("shop.png", photo())
    assert [chat.say(text)["decision"] for text in (ASKING, "Bean & Leaf.", "100.")] == ["clarify"] * 2 + ["escalate"]
    assert '"text": "Wholesale"' in desk.slack.thread_for(chat).text()


def test_one_that_was_taken_back_leaves_no_tag_on_the_next_matter(desk, chat):
    chat.say("Never mind, forget it.")
    chat.say("I want my money back")
    assert in_slack(desk, "tag trade") == []


def test_harm_that_is_told_as_an_answer_ends_the_questions(desk, chat):
    reply = chat.say("The jar cracked and burned my hand.")
    assert (reply["decision"], AMOUNT in reply["text"], NAME in reply["text"]) == ("escalate", False, False)
    assert "Safety" in desk.slack.thread_for(chat).text()


def test_harm_that_is_told_in_a_letter_is_not_filed_as_an_answer(desk):
    letter = desk.answer_to(mail(ASKING, subject="Trade"))
    desk.answer_to(reply_to(letter, "We are Bean & Leaf.\n\nYour kettle gave my barista an electric shock."))
    assert "Safety" in desk.card().text()


def test_a_question_that_was_taken_for_a_case_is_answered_after_one_press(desk):
    examples = "how much is the wok\nwhat does the wok cost\nhow much are ten woks"
    desk.manager.post("/intents/wholesale", **WHOLESALE | {"examples": examples})
    chat = Chat(desk.url)
    (button,) = chat.say("How much is the wok?")["choices"]
    assert "$64" in chat.say(button["text"], pressed=True)["text"]
    later(desk, minutes=11)
    assert desk.slack.posts == []
