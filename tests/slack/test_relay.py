import itertools

import pytest

from bot.desk.remarks import split
from bot.slack.text import readable
from tests.clients import PDF, Chat, photo
from tests.standins.loopback import eventually
from tests.standins.slack import DROP


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            "See <https://example.com/a_b_c?x=1&amp;y=2|this> &amp; tell me",
            "See this (https://example.com/a_b_c?x=1&y=2) & tell me",
        ),
        ("Write to <mailto:a@example.com|a@example.com>", "Write to a@example.com"),
        ("*Good* news, _it_ *_ships_* today :tada: :+1::skin-tone-3:", "Good news, it ships today 🎉 👍🏼"),
        ("Use `SAVE_10_NOW`, 2*3*4, a_b_c at 10:30:00", "Use SAVE_10_NOW, 2*3*4, a_b_c at 10:30:00"),
        ("*<https://example.com/_a_>*", "https://example.com/_a_"),
        ("~$5~ $4", "$̶5̶ $4"),
        ("&gt; you wrote &lt;b&gt; :flag-ca: :our_logo:", "> you wrote <b> 🇨🇦 :our_logo:"),
    ],
)
def test_slacks_markup_arrives_readable(typed, read):
    assert readable(typed) == read


def test_the_setting_sends_only_marked_lines():
    typed = "looks like fraud\n++ One moment, please.\n// really\n++ not this"
    assert split(typed, marked_only=True)[0] == "One moment, please."
    assert split(typed, marked_only=False)[0] == "looks like fraud\n++ One moment, please."


@pytest.mark.parametrize("note", ["• // x", "&gt; // x", "`// x`", "~// x~", "\u00a0// x", "2. *// x*"])
def test_an_aside_is_one_however_slack_dresses_it(note):
    assert split(f"See https://example.com\n{note}", marked_only=False)[0] == "See https://example.com"


def test_an_edit_and_a_deletion_reach_the_shopper_and_the_old_words_are_gone(chat, taken):
    first, second = taken.reply("It ships on Monday.", "U1"), taken.reply("Your code is 1234.", "U1")
    taken.deliver(taken.edit(first, "It ships on Tuesday."), taken.deletion(second))
    assert chat.shown("agent") == ["It ships on Tuesday."]
    assert "1234" not in str(chat.texts("agent"))


def test_editing_a_reply_into_an_aside_takes_it_back(chat, taken):
    taken.deliver(taken.edit(taken.reply("this one is a pain", "U1"), "// this one is a pain"))
    assert chat.shown("agent") == []


def test_a_colleague_cannot_edit_their_way_to_the_shopper(chat, thread):
    aside = thread.reply("looks like fraud", "U2")
    thread.press("take", user="U2")
    thread.deliver(thread.edit(aside, "looks like fraud to me"))
    assert chat.texts("agent") == []


def test_a_line_from_before_take_stays_internal_when_slack_sends_it_late(chat, thread):
    early = thread.event("I'll get this grump", "U1")
    thread.press("take", user="U1")
    thread.deliver(early, thread.event("Hello!", "U1"), retry=1)
    assert chat.texts("agent") == ["Hello!"]


def test_events_end_the_same_in_any_order_and_however_often_they_come(chat, taken):
    expected = []
    for number, order in enumerate(itertools.permutations(range(4))):
        if number % 2:
            continue
        kept, dropped = taken.event("first try", "U1"), taken.event("oops", "U1")
        events = [taken.edit(kept, f"reply {number}"), kept, dropped, taken.deletion(dropped)]
        taken.deliver(*(events[place] for place in order * 2))
        expected.append(f"reply {number}")
    assert chat.shown("agent") == expected


def test_a_shoppers_photo_appears_once_in_the_thread(chat, slack, thread):
    slack.faults.append(DROP)
    assert [chat.attach("../dent.exe", photo(), "same").json()["seq"] for _ in range(2)] == [3, 3]
    eventually(lambda: any("can't look at files" in line for line in thread.lines()))
    ((file,),) = [post["files"] for post in thread.replies() if "files" in post]
    assert (file["name"].endswith("dent.png"), slack.files[file["id"]]["data"]) == (True, photo())


def test_a_photo_sent_to_the_bot_goes_to_a_person(chat, slack):
    chat.attach("dent.png", photo())
    thread = slack.thread_for(chat)
    assert "The shopper sent a file" in thread.text()
    assert eventually(thread.replies)[0]["files"]


def test_an_agents_pdf_reaches_its_shopper_alone_until_it_is_deleted(server, chat, slack, taken):
    sent = taken.reply("Your label:", "U1", subtype="file_share", files=[slack.file("label.pdf", PDF)])
    message = eventually(lambda: next((m for m in chat.read()["messages"] if "attachment" in m), None))
    assert (chat.shown("agent"), chat.file(message).content) == (["Your label:", "label.pdf"], PDF)
    assert Chat(server).file(message).status_code == 404

    taken.deliver(taken.deletion(sent))
    assert (chat.shown("agent"), chat.file(message).status_code) == ([], 404)


def test_files_that_are_not_for_the_shopper_stay_in_slack(chat, slack, taken):
    taken.reply("// the fraud report", "U1", files=[slack.file("report.pdf", PDF)])
    taken.reply("", "U2", files=[slack.file("other.pdf", PDF)])
    taken.reply("", "U1", files=[{"id": "F1", "name": "drive.pdf", "url_private": "http://127.0.0.1:1/drive.pdf"}])
    taken.reply("", "U1", files=[slack.file("page.png", b"<script>")])
    assert taken.hint("U1", "uploaded to Slack")
    assert taken.hint("U1", "Only photos")
    assert chat.texts("agent") == []


@pytest.mark.parametrize(
    ("data", "status"),
    [(b"<svg onload=x>", 422), (photo()[:50], 422), (PDF + bytes(6 << 20), 413)],
    ids=["svg", "cut", "large"],
)
def test_a_file_is_judged_by_its_bytes(chat, data, status):
    assert chat.attach("photo.png", data).status_code == status
    assert chat.read()["messages"] == []
