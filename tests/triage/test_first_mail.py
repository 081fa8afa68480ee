"""A mail that an agent begins, and what becomes of each reply."""

import re

import pytest

from bot.privacy import shoppers_data
from tests.standins.loopback import eventually
from tests.standins.mail import mail, reply_to, words_of
from tests.triage.lists import in_slack, later

LATE = {"address": " Ann@Example.com", "subject": "Your order\nis late", "text": "It leaves on Friday. Is that OK?"}


def receipts(staff, conversation):
    page = staff.get(f"/conversations/{conversation.id}").text
    return re.findall(r'<small class="(?:receipt|alert)">([\w ]+)', page)


def test_it_waits_for_the_answer_which_comes_to_its_agent(desk):
    desk.slack.command("mail", "U1")
    form = desk.slack.views[-1]
    letter = desk.next_letter(lambda: [desk.slack.submit("U1", form, **LATE) for _ in range(2)])
    (conversation,) = desk.conversations()
    assert (letter.recipients, letter["Subject"]) == (["ann@example.com"], "Your order is late")
    assert (LATE["text"] in words_of(letter), letter["Auto-Submitted"]) == (True, None)
    assert in_slack(desk, "waiting") == [conversation.id]

    thread = desk.slack.thread_for(conversation)
    second = desk.next_letter(lambda: thread.reply("Or Saturday.", "U1"))
    assert (second["Subject"], second["In-Reply-To"]) == ("Re: Your order is late", letter["Message-ID"])
    desk.post(reply_to(letter, "Friday is fine."))
    eventually(lambda: "Shopper: Friday is fine." in thread.lines())
    assert (in_slack(desk, "mine"), len(desk.mailbox.letters)) == ([conversation.id], 2)


def test_it_is_no_handoff_and_is_the_shoppers_data(desk, agent):
    desk.next_letter(lambda: agent.post("/inbox/mail", **LATE))
    with desk.db.read() as session:
        assert LATE["text"] in str(shoppers_data.export(session, "ann@example.com"))
    assert LATE["text"] not in desk.manager.get("/conversations", handoff="any").text


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"address": "ann@example.com, bob@example.com"}, "one email address"),
        ({"subject": " "}, "Give a subject"),
        ({"text": "Hello {name}, it leaves on Friday."}, "name"),
        ({"text": "// it leaves on Friday."}, "not sent"),
    ],
)
def test_a_refused_one_leaves_nothing_behind_and_keeps_its_words(desk, agent, changes, cause):
    page = agent.post("/inbox/mail", **LATE | changes)
    assert (page.status_code, cause in page.text, "leaves on Friday" in page.text) == (422, True, True)
    assert desk.conversations() == []


def test_each_reply_shows_whether_it_was_seen_mailed_or_bounced(desk):
    chat, thread = desk.take()
    chat.tell("email", email="ann@example.com")
    seen = thread.reply("One", "U1")
    assert receipts(desk.manager, chat) == ["Not seen yet"]
    chat.tell("seen", seq=chat.read()["messages"][-1]["seq"])
    mailed = thread.reply("Two", "U1")
    later(desk, minutes=4)
    assert receipts(desk.manager, chat) == ["Seen", "Mailed"]

    returned = {"In_Reply_To": desk.mailbox.letters[-1]["Message-ID"], "Return_Path": "<>"}
    desk.post(mail("No such user", "mailer-daemon@example.com", "Undelivered Mail Returned to Sender", **returned))
    desk.settle()
    assert receipts(desk.manager, chat) == ["Seen", "Bounced"]
    on = [{name for ts, name in desk.slack.reactions if ts == each["event"]["ts"]} for each in (seen, mailed)]
    assert on == [{"white_check_mark", "eyes"}, {"white_check_mark", "email", "warning"}]


def test_a_mail_that_is_still_being_tried_is_not_called_mailed(desk, agent):
    desk.mailbox.refusals += ["451 Try later"] * 2
    agent.post("/inbox/mail", **LATE)
    eventually(lambda: len(desk.mailbox.refusals) < 2)
    assert receipts(agent, desk.conversations()[0]) == ["Being mailed"]
