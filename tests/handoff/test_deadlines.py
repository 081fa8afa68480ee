"""When nobody is there."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from bot.core.settings import Settings
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.worker import sweeps
from models.base import now
from tests.clients import PDF, Chat, Staff, serving
from tests.desk import Desk
from tests.standins.hosted import read_as
from tests.standins.loopback import eventually
from tests.standins.mail import Mailbox
from tests.standins.slack import Slack, buttons_of


@pytest.fixture
def mailbox():
    with Mailbox() as standin:
        yield standin


class Ticking(Desk):
    def wait(self, **span):
        self.settle()
        self.age(timedelta(**span))
        sweeps.sweep(self.db, self.settings)
        self.settle()


@pytest.fixture
def desk(db, tmp_path, mailbox, hosted):
    with Slack() as slack:
        settings = Settings(home=tmp_path, **slack.settings(), **mailbox.settings(), **hosted.settings())
        with serving(db, settings) as url:
            desk = Ticking(db, url, slack)
            desk.settings = settings
            yield desk
    assert slack.rejected == []


def shift(start, end):
    return (f"{now() + timedelta(hours=start):%H:%M}-{now() + timedelta(hours=end):%H:%M}",) * 7


def test_a_closed_shop_says_so_only_at_a_handoff_and_posts_the_backlog_at_opening(desk):
    desk.set(week=shift(2, 4))
    chat = Chat(desk.url)
    assert "away" not in chat.say("Hello!")["text"]
    reply = chat.say("I want my money back")
    assert re.search(r"away until to\w+ at .* Leave your email", reply["text"])
    assert reply["asks_for_email"]
    desk.wait(hours=1)
    assert len(desk.slack.posts) == 1

    desk.set(week=shift(-0.02, 2))
    desk.wait()
    desk.wait()
    (backlog,) = desk.slack.posts[1:]
    assert backlog["text"] == "The desk is open. 1 waiting."
    desk.slack.thread_for(chat).press("take_next", "U1", buttons_of(backlog)["take_next"])
    assert chat.read()["state"] == "human"


def test_a_long_queue_is_admitted_and_the_gravest_is_taken_next(desk):
    desk.set(backed_up_from=2)
    chats = [desk.hand_off(text) for text in ("Talk to a person", "I want my money back", "The kettle caught fire!")]
    assert ["very busy" in chat.texts("bot")[0] for chat in chats] == [False, False, True]
    desk.slack.command("next")
    assert [chat.read()["state"] for chat in chats] == ["waiting", "waiting", "human"]


def test_an_untaken_conversation_is_nudged_less_and_less_often_and_never_closed(desk):
    chat = desk.hand_off()
    thread, counts = desk.slack.thread_for(chat), []
    for minutes in (4, 2, 6, 5, 3000, 3000):
        desk.wait(minutes=minutes)
        counts.append(len(thread.replies()))
    assert counts == [0, 1, 1, 2, 3, 3]
    assert (thread.replies()[0]["reply_broadcast"], chat.read()["state"]) == (True, "waiting")


def test_an_unanswered_conversation_nudges_its_owner_and_then_rejoins_the_queue(desk):
    chat, thread = desk.take()
    thread.reply("Shall I refund it?", "U1")
    desk.wait(minutes=30)
    chat.post("Great, yes please")
    desk.wait(minutes=6)
    assert (thread.lines()[-1].startswith("<@U1>"), chat.read()["state"]) == (True, "human")
    desk.wait(days=3)
    assert (chat.read()["state"], "take" in thread.buttons()) == ("waiting", True)
    assert "Waiting for a person again" in thread.lines()[-1]


def test_idle_conversations_close_and_a_new_message_reopens_them(desk, hosted):
    hosted.reply = read_as("chat", kind="greeting")
    (chat, thread), with_bot = desk.take(), Chat(desk.url)
    thread.reply("Which colour was it?", "U1")
    with_bot.say("Hello!")
    desk.wait(hours=25)
    assert [each.read()["state"] for each in (chat, with_bot)] == ["closed", "closed"]
    for each in (chat, with_bot):
        each.say("Hello again!")
    assert [each.read()["state"] for each in (chat, with_bot)] == ["waiting", "bot"]


def test_an_unseen_reply_is_mailed_once_with_a_link_back_into_the_chat(desk, mailbox, new_page):
    desk.set(name="Tea & Co", contact_email="help@shop.example")
    chat, thread = desk.take()
    assert [chat.tell("email", email=each).status_code for each in ("no", "shopper@example.com")] == [422, 204]
    thread.reply("One moment.", "U1")
    chat.tell("seen", seq=chat.read()["messages"][-1]["seq"])
    desk.wait(minutes=4)
    assert mailbox.letters == []

    thread.reply("Here is your label.", "U1", files=[desk.slack.file("label.pdf", PDF)])
    mailbox.refusals.append("451 Try later")
    desk.wait(minutes=4)
    desk.wait(minutes=4)
    (letter,) = mailbox.letters
    text = letter.get_body().get_content()
    assert (letter["To"], letter["Reply-To"]) == ("shopper@example.com", "help@shop.example")
    assert ("Here is your label." in text, "One moment" in text, "money" in text) == (True, False, False)
    assert [file.get_content() for file in letter.iter_attachments()] == [PDF]

    page = new_page()
    page.goto(desk.url + re.search(r"https://support.shop.example(\S+)", text)[1])
    expect(page.get_by_role("link", name="label.pdf")).to_be_visible()


def test_the_team_hears_when_a_reply_cannot_be_mailed(desk, mailbox):
    chat, thread = desk.take()
    chat.tell("email", email="shopper@example.com")
    thread.reply("Hello?", "U1")
    mailbox.refusals.append("550 No such mailbox")
    desk.wait(minutes=4)
    assert "could not be mailed" in thread.lines()[-1]


def test_the_manager_is_mailed_once_when_slack_stays_down_and_the_card_follows_its_recovery(desk, mailbox):
    desk.set(manager_email="manager@shop.example")
    desk.slack.channels.clear()
    chat = desk.hand_off()
    chat.say("Please cancel my order")
    desk.wait(minutes=2)
    inbox = Staff(desk.db, desk.url).get("/inbox").text
    assert (mailbox.letters, "not_in_channel" in inbox, chat.id in inbox) == ([], True, True)
    desk.wait(minutes=9)
    desk.wait(minutes=30)
    assert [letter["Subject"] for letter in mailbox.letters] == ["Candor: Slack is down"]

    desk.slack.channels.add("C1")
    desk.wait(minutes=2)
    assert desk.slack.thread_for(chat).lines()[0] == "Shopper: Please cancel my order"
    assert "not_in_channel" not in Staff(desk.db, desk.url).get("/inbox").text


def test_the_manager_is_mailed_once_when_the_model_stays_down(desk, mailbox, hosted):
    desk.set(manager_email="manager@shop.example")
    import_documents(desk.db, [read("returns.md", b"# Returns\n\nYou can return anything within 45 days.")])
    hosted.raw = (500, {})
    for _ in range(3):
        desk.hand_off("How many days do I have to return something?")
        desk.wait(minutes=11)
    assert [letter["Subject"] for letter in mailbox.letters] == ["Candor: The model is down"]


def test_a_paused_bot_hands_everything_over_until_it_is_resumed(desk):
    desk.slack.command("pause")
    assert "The bot is paused" in desk.slack.thread_for(desk.hand_off("Hello!")).text()
    assert "resume" in buttons_of(desk.slack.command().json())
    desk.slack.command("resume")
    assert desk.hand_off("Hello!").read()["state"] == "bot"
    eventually(lambda: "Agent One resumed the bot." in [post["text"] for post in desk.slack.posts])


def test_one_visitor_gets_three_places_in_the_queue_and_loses_nothing(desk):
    flood = [desk.hand_off(address="100.64.0.1") for _ in range(5)]
    other = desk.hand_off("Talk to a person", address="100.64.0.2")
    desk.wait()
    assert [len(desk.slack.cards(chat)) for chat in (*flood, other)] == [1, 1, 1, 0, 0, 1]
    assert all(chat.id in Staff(desk.db, desk.url).get("/inbox").text for chat in flood)

    desk.slack.thread_for(flood[0]).press("take", "U1")
    desk.wait()
    assert sum(len(desk.slack.cards(chat)) for chat in flood[3:]) == 1
    assert desk.slack.thread_for(desk.hand_off("The kettle caught fire!", address="100.64.0.1"))
    desk.slack.thread_for(flood[0]).press("block", "U1")
    desk.wait()
    assert sorted(chat.read()["state"] for chat in flood[3:]) == ["closed", "waiting"]
