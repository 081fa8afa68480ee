"""What agents do all day, in Slack and in the inbox."""

import json
import re
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from hmac import digest

import pytest
from playwright.sync_api import expect
from sqlalchemy import delete, select
from standardwebhooks import Webhook

from bot.cli.demo import load_demo_shop
from bot.core.settings import Settings
from models.lessons import SavedAnswer
from models.people import Agent, Pass
from tests.clients import PDF, Chat, Shopper, Staff, call, photo, serving, sign_in_link, signed_identity
from tests.conftest import opened
from tests.desk import Desk
from tests.standins.loopback import Loopback, eventually
from tests.standins.shopify import Shopify
from tests.standins.slack import Slack, buttons_of, refusal

CANADA = "How much is shipping to Canada?"
SECRET = "a-secret-for-the-webhook"


class Receiver(Loopback):
    def __init__(self):
        self.calls, self.refusals = [], []

    def handle(self, path, headers, body):
        self.calls.append((headers, body))
        return self.refusals.pop() if self.refusals else 204, b""


@pytest.fixture(scope="module")
def _desk(tmp_path_factory):
    with ExitStack() as running:
        slack, store, receiver = (running.enter_context(each) for each in (Slack(), Shopify(), Receiver()))
        given = slack.settings() | store.settings() | {"webhook_url": receiver.url, "webhook_secret": SECRET}
        settings = Settings(home=tmp_path_factory.mktemp("day"), **given)
        running.callback((db := opened(settings)).engine.dispose)
        load_demo_shop(db)
        desk = Desk(db, running.enter_context(serving(db, settings)), slack)
        desk.set(is_demo=False)
        desk.receiver, desk.manager = receiver, Staff(db, desk.url)
        desk.permit("U1")
        yield desk


@pytest.fixture
def desk(_desk):
    yield _desk
    _desk.settle()
    _desk.forget()
    _desk.receiver.calls.clear()
    assert _desk.slack.rejected == []


def id_of(desk, name):
    with desk.db.read() as session:
        return session.scalars(select(Agent.id).filter_by(name=name)).one()


def form_id(page):
    return re.search(r'name="form_id" value="(\w+)"', page.text)[1]


def signed_in(desk, number=1042):
    chat = Chat(desk.url)
    chat.tell("identity", token=signed_identity(desk.db, number))
    return chat


@pytest.fixture
def inbox(desk, new_page):
    """A manager's browser, and a way to open a conversation in it."""
    page = new_page()
    page.goto(sign_in_link(desk.db, desk.url, "Browsing"))
    page.open = lambda chat: page.goto(f"{desk.url}/admin/conversations/{chat.id}")
    return page


def test_a_saved_reply_is_filled_in_and_never_sent_with_a_gap(desk, inbox):
    assert "There is no {ordr}" in desk.manager.post("/saved-replies", title="Where", text="{ordr}").text
    desk.manager.post("/saved-replies", title="Where", text="A first try")
    assert "called “Where” already" in desk.manager.post("/saved-replies", title="where", text="Another").text
    desk.manager.post("/saved-replies", title="Where", text="Order {order} {status}: {tracking}. {agent}", replaces=1)
    known, unknown = signed_in(desk), desk.hand_off()
    for text in ("Where is my order?", "Talk to a person."):
        known.say(text)
    filled = "Order #1042 has shipped: UPS 1Z1042 https://carrier.example/1Z1042. "
    inbox.open(known)
    inbox.get_by_label("Insert a saved reply").select_option(label="Where")
    expect(inbox.get_by_label("Your reply")).to_have_value(f"{filled}Browsing")
    for chat in (unknown, known):
        desk.slack.thread_for(chat).press("saved_reply", "U1")
        desk.slack.submit("U1", reply="1")
        refusals = [desk.slack.submit("U1").text for _ in range(2)]
        assert ["It still says {order}" in each for each in refusals] == [chat is unknown] * 2
    assert (known.texts("agent"), unknown.texts("agent")) == ([f"{filled}Agent One"], [])


def test_a_chat_is_assigned_by_its_holder_and_not_by_a_bystander(desk):
    chat, thread = desk.take("U2")
    bystander = Staff(desk.db, desk.url, "Bystander", is_manager=False)
    path = f"/conversations/{chat.id}/assign"
    assert bystander.post(path, colleague=id_of(desk, "Bystander")).status_code == 409
    thread.press("assign", "U2")
    desk.slack.submit("U2", colleague=str(id_of(desk, "Bystander")))
    assert chat.id in bystander.get("/inbox", view="mine").text
    bystander.post(path, colleague=id_of(desk, "Agent One"))
    thread.hint("U1", "Bystander has assigned")
    thread.reply("It's me now.", "U1")
    assert chat.texts("agent") == ["It's me now."]


def test_only_a_proved_shoppers_history_is_shown_and_only_their_own(desk):
    signed_in(desk).say(CANADA)
    signed_in(desk, 1041).say("Do you accept PayPal?")
    (chat := signed_in(desk)).say("Talk to a person.")
    desk.slack.thread_for(chat).press("history", "U2")
    for shown in (desk.slack.form("#1042"), desk.manager.get(f"/conversations/{chat.id}/history").text):
        assert [words in shown for words in (CANADA, "Heron", "PayPal")] == [True, True, False]
    claiming = desk.hand_off("I want a refund for order 1042, order1042@example.com")
    assert desk.manager.get(f"/conversations/{claiming.id}/history").status_code == 403


def test_a_search_finds_blocked_conversations_and_takes_its_words_literally(desk):
    desk.slack.thread_for(desk.hand_off("I want my money back for the 100% zebra rug")).press("block", "U1")
    desk.hand_off("I want my money back for 100 plain zebra rugs")
    agent = Staff(desk.db, desk.url, "Searcher", is_manager=False)
    for found in (agent.get("/inbox/search", q="100% ZEBRA").text, desk.slack.command("search 100% ZEBRA").text):
        assert ("zebra rug" in found, "locked" in found, "plain zebra" in found) == (True, True, False)


def test_a_long_chat_gets_two_lines_from_the_hosted_model_that_the_shopper_never_sees(db, tmp_path, hosted):
    hosted.summary = "Wants a refund.\nNothing done yet.\nA third line."
    with serving(db, Settings(home=tmp_path, **hosted.settings())) as url:
        chat, manager = Chat(url), Staff(db, url)
        chat.say("Talk to a person", wants_person=True)
        manager.post(f"/conversations/{chat.id}/take")
        for number in range(8):
            chat.post(f"Line {number}")
        page = eventually(lambda: "Summary, by AI" in (text := manager.get(f"/conversations/{chat.id}").text) and text)
        assert ("Nothing done yet." in page, "third line" in page) == (True, False)
        assert "Wants a refund" not in json.dumps(chat.read())


def test_webhooks_are_signed_in_order_and_tried_again_under_the_same_id(desk, candor, monkeypatch):
    desk.receiver.refusals.append(500)
    _, thread = desk.request()
    thread.press("deny", "U1")
    desk.slack.submit("U1", typed="No.")
    desk.settle()
    thread.press("close", "U1")
    desk.settle()
    calls = desk.receiver.calls
    events = [json.loads(body) for _, body in calls]
    assert [each["type"].partition(".")[2] for each in events] == ["handed_off", "handed_off", "decided", "closed"]
    assert (len({headers["webhook-id"] for headers, _ in calls}), events[2]["data"]["decision"]) == (3, "denied")
    monkeypatch.setenv("CANDOR_WEBHOOK_SECRET", SECRET)
    receiver = Webhook(candor("webhook-secret").strip())
    for (headers, body), event in zip(calls, events, strict=True):
        assert receiver.verify(body, dict(headers)) == event
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        assert headers["webhook-signature"] == f"v1,{b64encode(digest(SECRET.encode(), signed, 'sha256')).decode()}"


@pytest.mark.parametrize("last", ["Thanks, I'll look out for the refund", CANADA])
def test_close_closes_on_whatever_the_agent_has_been_shown(desk, last):
    chat, thread = desk.take()
    chat.post(last)
    desk.settle()
    thread.press("close", "U1")
    desk.settle()
    assert (chat.read()["state"], len(chat.texts("bot"))) == ("closed", 1)


def test_close_holds_back_for_a_message_that_slack_has_not_shown(desk):
    chat, thread = desk.take()
    desk.settle()
    desk.slack.faults = [refusal("internal_error")] * 2
    chat.post(CANADA)
    thread.press("close", "U1")
    thread.hint("U1", f"has just written “{CANADA}”")
    assert chat.read()["state"] == "human"


def test_close_holds_back_once_for_a_message_that_the_inbox_has_not_shown(desk):
    chat = desk.hand_off()
    desk.manager.post(f"/conversations/{chat.id}/take")
    chat.post(CANADA)
    presses = [desk.manager.post(f"/conversations/{chat.id}/close") for _ in range(2)]
    assert ([each.status_code for each in presses], "has just written" in presses[0].text) == ([409, 303], True)


@pytest.mark.parametrize("button", ["back_to_bot", "close"])
def test_thanks_for_a_refund_begins_no_new_one(desk, button):
    chat, thread = desk.take()
    thread.reply("I've refunded you.", "U1")
    desk.settle()
    thread.press(button, "U1")
    assert "Glad to help" in chat.say("Thanks, I'll look out for the refund.")["text"]


def test_back_to_bot_answers_what_a_paused_bot_handed_off(desk):
    desk.set(is_paused=True)
    thread = desk.slack.thread_for(chat := desk.hand_off(CANADA))
    desk.set(is_paused=False)
    for button in ("take", "back_to_bot"):
        thread.press(button, "U1")
    eventually(lambda: "$19" in chat.texts("bot")[-1])


def test_take_next_twice_takes_one(desk):
    chats = [desk.hand_off() for _ in range(4)]
    once = form_id(desk.manager.get("/inbox"))
    with ThreadPoolExecutor(2) as pool:
        led_to = {
            each.headers["location"]
            for each in pool.map(lambda _: desk.manager.post("/inbox/next", form_id=once), "12")
        }
    button = buttons_of(desk.slack.command().json())["take_next"]
    for _ in range(2):
        desk.slack.thread_for(chats[0]).press("take_next", "U1", button)
    assert (len(led_to), [chat.read()["state"] for chat in chats]) == (1, ["human", "human", "waiting", "waiting"])


def test_any_form_that_is_sent_twice_is_carried_out_once(desk):
    once = form_id(desk.manager.get("/answers/new"))
    for text in ("Yes, in green.", "Yes, in green.", "Yes, in red."):
        desk.manager.post("/answers/new", form_id=once, question="Do you wrap zebras?", text=text)
    with desk.db.write() as session:
        assert session.scalars(delete(SavedAnswer).returning(SavedAnswer.text)).all() == [
            "Yes, in green.",
            "Yes, in red.",
        ]


def test_an_invitation_never_opens_an_account_that_exists_and_a_reload_restores_nobody(desk):
    for name in ("Manager", " MANAGER"):
        assert "sign-in?token" not in desk.manager.post("/people", name=name).text
    assert desk.manager.post(f"/people/{id_of(desk, 'Manager')}/link").status_code == 422
    once = form_id(desk.manager.get("/people"))
    links = {re.search(r"token=\w+", desk.manager.post("/people", name="Sam", form_id=once).text)[0] for _ in "12"}
    assert len(links) == 1
    assert desk.manager.post(f"/people/{id_of(desk, 'Sam')}", role="removed").status_code == 303
    assert "Sam was removed" in desk.manager.post("/people", name="Sam", form_id=once).text


def test_a_newcomer_is_asked_for_a_password_and_signs_in_with_their_name_in_any_case(desk):
    newcomer = Staff(desk.db, desk.url, "Zoë", is_manager=False)
    assert 'type="password"' in newcomer.get("/inbox").text
    newcomer.post("/account", password="three long words")
    assert 'type="password"' not in newcomer.get("/inbox").text
    given = {"name": "ZOË", "password": "three long words", "page": "//elsewhere.example"}
    assert call("POST", f"{desk.url}/admin/sign-in", data=given).headers["location"] == "/admin"


def test_a_removed_agents_chats_go_back_to_the_queue(desk):
    chat, leaver = desk.hand_off(), Staff(desk.db, desk.url, "Leaver", is_manager=False)
    leaver.post(f"/conversations/{chat.id}/take")
    desk.manager.post(f"/people/{id_of(desk, 'Leaver')}", role="removed")
    assert chat.read()["state"] == "waiting"


def test_a_reply_that_is_sent_with_the_network_down_is_kept(desk, inbox):
    inbox.open(chat := desk.hand_off())
    inbox.get_by_role("button", name="Take", exact=True).click()
    expect(inbox.get_by_role("button", name="Close")).to_be_visible()
    (reply := inbox.get_by_label("Your reply")).fill("It is on its way.")
    inbox.context.set_offline(True)
    inbox.get_by_role("button", name="Send", exact=True).click()
    expect(reply).to_have_count(0)
    inbox.context.set_offline(False)
    inbox.open(chat)
    expect(reply).to_have_value("It is on its way.")
    inbox.get_by_role("button", name="Send", exact=True).click()
    expect(reply).to_have_value("")
    assert chat.texts("agent") == ["It is on its way."]


def test_typed_text_outlasts_take_a_colleagues_label_and_the_end_of_a_sign_in(desk, inbox):
    Staff(desk.db, desk.url, "Browsing").post("/account", password="three long words")
    inbox.goto(sign_in_link(desk.db, desk.url, "Browsing"))
    desk.set(is_paused=True)
    chat = desk.hand_off(CANADA)
    desk.set(is_paused=False)
    inbox.open(chat)
    (reply := inbox.get_by_label("Your reply")).fill("Hello.")
    inbox.get_by_role("button", name="Take", exact=True).click()
    expect(inbox.get_by_role("button", name="Close")).to_be_visible()
    expect(reply).to_have_value("// Hello.")  # It was typed as a note.
    reply.fill("Hello.")
    inbox.get_by_text("Edit and send").click()
    inbox.get_by_label("The edited draft").fill("It is $19.")
    desk.slack.thread_for(chat).press("wrong_draft", "U2")
    expect(reply).to_have_value("Hello.\n\nIt is $19.")

    with desk.db.write() as session:
        session.execute(delete(Pass).filter_by(agent_id=id_of(desk, "Browsing")))
    expect(inbox.get_by_text("Your sign-in has ended")).to_be_visible()
    inbox.get_by_role("button", name="Send", exact=True).click()
    inbox.get_by_label("Name").fill("browsing")
    inbox.get_by_label("Password").fill("three long words")
    inbox.get_by_role("button", name="Sign in").click()
    expect(reply).to_have_value("Hello.\n\nIt is $19.")
    inbox.get_by_role("button", name="Send", exact=True).dblclick()
    expect(reply).to_have_value("")
    assert chat.texts("agent") == ["Hello.\n\nIt is $19."]


def test_an_edit_keeps_its_note_and_its_saved_answer_follows_it(desk):
    def saved():
        with desk.db.read() as session:
            return [(each.question, each.text) for each in session.scalars(select(SavedAnswer))]

    chat = desk.hand_off("Can you engrave a zebra on it?")
    chat.say("Talk to a person", wants_person=True)
    here = f"/conversations/{chat.id}"
    desk.manager.post(f"{here}/take")
    desk.manager.post(f"{here}/reply", text="We can't.", client_id="a")
    seq = chat.read()["messages"][-1]["seq"]
    chat.post("And do you sell giraffes?")
    assert desk.manager.post(f"{here}/messages/{seq}/edit", text="// only a note").status_code == 409
    desk.manager.post(f"{here}/messages/{seq}/edit", text="We can.\n// I asked the workshop")
    assert ("I asked the workshop" in desk.manager.get(here).text, chat.shown("agent")) == (True, ["We can."])
    desk.manager.post(f"{here}/messages/{chat.read()['messages'][-1]['seq']}/save")
    assert saved() == [("Can you engrave a zebra on it?", "We can.")]
    desk.manager.post(f"{here}/messages/{seq}/edit", text="We can, for $5.")
    assert saved() == [("Can you engrave a zebra on it?", "We can, for $5.")]
    desk.manager.post(f"{here}/messages/{seq}/edit")
    assert saved() == []


def test_with_no_mail_set_up_none_is_promised(desk, new_page):
    desk.set(backed_up_from=1)
    desk.hand_off()
    page = new_page()
    page.goto(f"{desk.url}/healthz")
    page.add_script_tag(url="/widget.js")
    shopper = Shopper(page)
    page.get_by_role("button", name="Talk to a person").dblclick()
    expect(shopper.last("bot")).to_contain_text("Our reply will be here when you come back")
    desk.set(backed_up_from=10)
    expect(page.locator(".bar.email")).to_be_hidden()
    expect(shopper.texts("shopper")).to_have_count(1)
    shopper.type("ann@example.com")
    expect(shopper.last("bot")).to_contain_text("We can't email you")


def test_an_agents_pdf_and_an_enterprise_grids_photo_reach_the_shopper(desk):
    chat, thread = desk.take()
    picture = desk.slack.file("a.png", photo())
    picture["url_private_download"] = picture["url_private_download"].replace("/files/", "/grid/")
    thread.reply("", "U1", subtype="file_share", files=[desk.slack.file("label.pdf", PDF), picture])
    eventually(lambda: chat.texts("agent") == ["label.pdf", "a.png"])


def test_a_forwarded_message_gets_no_tick_and_its_agent_is_told(desk):
    chat, thread = desk.take()
    sent = thread.reply("See below", "U1", attachments=[{"is_share": True, "text": "Another shopper's words"}])
    thread.hint("U1", "Neither a forwarded message nor its caption")
    desk.settle()
    assert (chat.texts("agent"), sent["event"]["ts"] in desk.slack.ticks) == ([], False)


def test_slacks_own_emoji_names_arrive_as_emoji(desk):
    chat, thread = desk.take()
    thread.reply(":thinking_face: :spock-hand: :simple_smile: :woman-shrugging::skin-tone-3: :our_logo:", "U1")
    assert chat.texts("agent") == ["🤔 🖖 🙂 🤷🏼\u200d♀\ufe0f :our_logo:"]
