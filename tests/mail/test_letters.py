"""Mail in, and the letter that answers it."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import pytest

from bot.conversations import letters
from bot.mail import parsing
from bot.privacy import shoppers_data
from tests.actions.conftest import amounts, shows
from tests.clients import PDF, Chat, photo
from tests.standins.loopback import eventually
from tests.standins.mail import mail, reply_to, words_of

CANADA, PAYPAL = "How much is shipping to Canada?", "Do you accept PayPal?"
OWNER = "order1042@example.com"


def test_one_threaded_letter_answers_every_question_with_its_sources(desk):
    text = f"Hi there,\n\n{CANADA} {PAYPAL}\n\n- How much is the Heron kettle?\n\nBest regards,\nAnn\nExample Ltd"
    sent = mail(text, "Ann <ann@example.com>", Reply_To="bob@example.com", Cc="eve@example.com")
    letter = desk.answer_to(sent)
    wanted = ["$19", "PayPal", "$119.00", "Sources:", "https://shop.example/", "An AI assistant wrote this"]
    assert [each for each in wanted if each not in words_of(letter)] == []
    assert (letter.recipients, letter["Subject"]) == (["ann@example.com"], "Re: A question")
    assert (letter["In-Reply-To"], letter["Auto-Submitted"]) == (sent["Message-ID"], "auto-replied")
    assert letter["References"].endswith(sent["Message-ID"])
    desk.settle()
    assert len(desk.mailbox.letters) == 1


def test_one_message_id_is_handled_once_even_after_its_conversation_is_erased(desk):
    sent = mail(CANADA)
    with ThreadPoolExecutor(4) as pool:
        assert {each.status_code for each in pool.map(desk.post, [sent] * 4)} == {202}
    desk.settle()
    with desk.db.write() as session:
        assert CANADA in shoppers_data.export(session, "ann@example.com")["conversations"][0]["mail"][0]["text"]
        shoppers_data.erase_shopper(session, "ann@example.com")
    desk.post(sent)
    desk.settle()
    (conversation,) = desk.conversations()
    with desk.db.read() as session:
        assert (len(desk.mailbox.letters), letters.received(session, conversation.id)) == (1, [])


def test_the_route_needs_the_key_and_refuses_past_its_limits(desk):
    nested = b"".join(b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n" % (n, n) for n in range(12))
    large = mail("Hello").as_bytes() + b"x" * parsing.LARGEST_MAIL
    refused = [desk.post(mail(CANADA), key="wrong"), *map(desk.post, (b" ", nested, nested * 20, large))]
    assert [each.status_code for each in refused] == [401, 422, 422, 422, 413]
    assert ("nested more than 10" in refused[2].text, desk.conversations()) == (True, [])


@pytest.mark.parametrize(
    ("changes", "conversations"),
    [
        ({}, 1),
        ({"In_Reply_To": "<replaced-by-a-relay@example.com>"}, 1),
        ({"subject": "AW: [EXT] Re: a question"}, 1),
        ({"subject": "YNT: EXTERNAL: Re: A question"}, 1),
        ({"subject": "Something else"}, 2),
        ({"sender": "eve@example.com"}, 2),
    ],
)
def test_a_reply_continues_its_thread_unless_the_subject_or_the_sender_is_another(desk, changes, conversations):
    first = desk.answer_to(mail(CANADA))
    second = desk.answer_to(reply_to(first, PAYPAL, **changes))
    assert ("PayPal" in words_of(second), "$19" in words_of(second)) == (True, False)
    assert len(desk.conversations()) == conversations


def test_an_orders_details_go_only_to_its_own_address(desk):
    asked = f"Where is order #1042? I ordered with {OWNER}."
    to_a_stranger = desk.answer_to(mail(asked, "eve@example.com", Reply_To=OWNER))
    assert ("couldn't find" in words_of(to_a_stranger), to_a_stranger.recipients) == (True, ["eve@example.com"])
    forged = desk.answer_to(mail("Where is my order?", OWNER, Reply_To="eve@example.com", Cc="eve@example.com"))
    assert ("1Z1042" in words_of(forged), forged.recipients) == (True, [OWNER])
    assert "1Z1042" not in words_of(desk.answer_to(reply_to(forged, "Where is my order?", "eve@example.com")))
    disguised = desk.answer_to(mail(asked, f'"{OWNER}" <eve@example.com>'))
    assert "1Z1042" not in words_of(disguised)


def test_a_refund_by_mail_is_confirmed_in_words_approved_in_slack_and_told_by_mail(desk):
    asking = desk.answer_to(
        mail("I want a refund for the kettle because it leaks.", f"Ann Lee <{OWNER}>", "Order #1042")
    )
    assert "You can reply with “Yes, send it”, “No” or “Add another item”." in words_of(asking)
    desk.answer_to(reply_to(asking, "Yes\n\nAnn\n\nSent from my iPhone", f"Ann Lee <{OWNER}>"))
    shows(thread := desk.card(), "which can be forged")
    told = desk.next_letter(lambda: thread.press("approve", "U1"))
    assert ("We've refunded $119.00" in words_of(told), amounts(desk)) == (True, [119])


def test_a_from_line_is_not_enough_to_change_an_address(desk):
    desk.post(mail("Please change the delivery address of order 1047.", "order1047@example.com"))
    desk.settle()
    with_the_code, asking = desk.mailbox.letters
    code = re.search(r"\d{6}", words_of(with_the_code))[0]
    assert "new address" in words_of(desk.answer_to(reply_to(asking, code)))


def test_an_agents_lines_go_as_one_letter_in_the_thread_without_their_notes(desk):
    sent = mail("I want to speak to a person.")
    desk.answer_to(sent)
    (thread := desk.card()).press("take", "U1")
    lines = ("Hello Ann.", "// they sound cross", "How can I help?")
    letter = desk.next_letter(lambda: [thread.reply(line, "U1") for line in lines])
    assert words_of(letter) == "Hello Ann.\n\nHow can I help?\n\n-- \nAgent One, Wrenfield\n"
    assert (letter["In-Reply-To"], letter["Auto-Submitted"]) == (sent["Message-ID"], None)
    desk.post(reply_to(letter, "It's about my teapot."))
    eventually(lambda: "Shopper: It's about my teapot." in thread.lines())
    thread.press("original", "U1")
    desk.slack.form("> Hello Ann.")


def missed_in_a_chat(desk, address):
    desk.set(mail_minutes=0)
    chat, thread = desk.take()
    chat.tell("email", email=address)
    return chat, thread, desk.next_letter(lambda: thread.reply("Which size?", "U1"))


def test_a_stranger_who_left_an_address_never_reads_what_its_owner_answers(desk):
    chat, thread, missed = missed_in_a_chat(desk, OWNER)
    for text in ("The large one, of order #1042.", "In blue."):
        desk.post(answer := reply_to(missed, text))
        desk.settle()
    first, second = desk.conversations()
    assert "The large one" not in str(chat.read())
    assert (first.medium, second.follows_id, second.state) == ("chat", chat.id, "waiting")
    assert (f"/conversations/{chat.id}" in desk.page(), "was answered" in str(thread.lines())) == (True, True)

    (theirs := desk.card()).press("take", "U1")
    letter = desk.next_letter(lambda: theirs.reply("It's on its way.", "U1"))
    assert letter["In-Reply-To"] == answer["Message-ID"]


def test_writing_with_a_mailed_link_shuts_out_whoever_left_the_address(desk):
    chat, _, missed = missed_in_a_chat(desk, OWNER)
    owner = copy(chat)
    owner.headers = {"Authorization": "Bearer " + re.search(r"chat#\w+\.(\S+)", words_of(missed))[1]}
    assert owner.texts("agent") == chat.texts("agent") == ["Which size?"]
    assert [each.post("The large one.").status_code for each in (owner, chat, owner)] == [202, 401, 202]


def test_back_to_bot_answers_a_mail_that_was_only_drafted(desk):
    desk.set(drafts_mail=True)
    desk.post(mail(CANADA))
    (thread := desk.card()).press("take", "U1")
    desk.set(drafts_mail=False)
    assert "$19" in words_of(desk.next_letter(lambda: thread.press("back_to_bot", "U1")))


@pytest.mark.parametrize("text", [CANADA, "Where is order 9999?"])
def test_when_mail_is_drafted_nothing_goes_out_until_an_agent_sends_it(desk, text):
    desk.manager.post("/settings", drafts_mail="true")
    desk.post(mail(text))
    shows(thread := desk.card(), "The bot sent nothing")
    desk.settle()
    assert desk.mailbox.letters == []
    letter = desk.next_letter(lambda: thread.press("send_draft", "U1"))
    assert ("$19" if text == CANADA else "couldn't find") in words_of(letter)


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied"},
        {"List_Id": "<news.example.com>"},
        {"Precedence": "bulk"},
        {"Return_Path": "<>"},
        {"sender": "MAILER-DAEMON@example.com"},
        {"subject": "Automatic reply: your order"},
    ],
)
def test_a_machines_mail_is_set_aside_and_never_answered(desk, headers):
    desk.post(mail(CANADA, **headers))
    desk.settle()
    assert (desk.mailbox.letters, desk.conversations()) == ([], [])
    key = re.search(r"/admin(/mail/\w+)", desk.manager.get("/inbox/set-aside").text)[1]
    assert CANADA in desk.manager.get(key).text


@pytest.mark.parametrize(
    "sender",
    [
        "no-reply@forms.example",
        "DoNotReply@forms.example",
        "chat@shop.example",
        "a@b.example, c@d.example",
    ],
)
def test_an_address_that_takes_no_reply_gets_none_and_its_mail_goes_to_a_person(desk, sender):
    desk.post(mail(f"{CANADA} I am ann@example.com", sender))
    shows(desk.card(), "nothing can be mailed from here")
    desk.settle()
    assert (desk.mailbox.letters, desk.conversations()[0].visitor) == ([], None)
    with desk.db.write() as session:
        shoppers_data.erase_shopper(session, "ann@example.com")
    assert desk.conversations()[0].is_erased


def test_automatic_replies_to_one_address_are_capped_and_the_rest_go_to_a_person(desk, monkeypatch):
    monkeypatch.setattr(letters, "MOST_AUTOMATIC", 2)
    for number in range(5):
        desk.post(mail(CANADA, f"ann+{number}@example.com"))
    desk.settle()
    assert (len(desk.mailbox.letters), [each.state for each in desk.conversations()].count("waiting")) == (2, 3)


def test_a_bounce_is_shown_on_its_conversation_and_in_the_inbox(desk):
    letter = desk.answer_to(mail(CANADA))
    desk.post(
        b"From: MAILER-DAEMON\nSubject: Undelivered\nContent-Type: multipart/report; boundary=b\n\n--b\n"
        b"Content-Type: message/delivery-status\n\nReporting-MTA: dns; mx\n\nFinal-Recipient: rfc822; ann@example.com\n"
        b"Action: failed\n\n--b\nContent-Type: message/rfc822\n\n" + letter.as_bytes() + b"\n--b--\n"
    )
    desk.settle()
    assert ["ann@example.com bounced" in page for page in (desk.page(), desk.manager.get("/inbox").text)] == [
        True,
        True,
    ]
    desk.manager.post(f"/conversations/{desk.conversations()[0].id}/mailed")
    assert ("bounced" in desk.manager.get("/inbox").text.replace("bounces", ""), len(desk.mailbox.letters)) == (
        False,
        1,
    )


def test_a_reply_that_the_mail_server_refuses_is_flagged_in_the_inbox(desk):
    desk.mailbox.refusals.append("554 No")
    desk.post(mail(CANADA))
    eventually(lambda: "could not be mailed" in desk.manager.get("/inbox").text)
    eventually(lambda: "could not be mailed" in str(desk.slack.posts))


def test_attachments_follow_the_chats_rules_and_the_original_can_be_had(desk):
    sent = mail("Here is what I meant. <script>alert(1)</script>")
    for name, data in {"a.png": photo(), "b.pdf": PDF, "c.exe": b"MZ"}.items():
        sent.add_attachment(data, "image", "png", filename=name)
    assert "c.exe was not taken. Only photos" in words_of(desk.answer_to(sent))
    eventually(lambda: "⚠ c.exe was not taken" in str(desk.slack.posts))
    page = desk.page()
    assert (len(set(re.findall(r"/attachments/(\w+)", page))), "<script>alert" in page) == (2, False)
    original = re.search(r"/admin(/mail/\w+)", page)[1]
    assert desk.manager.get(original, download=1).content == sent.as_bytes()


@pytest.mark.parametrize(
    "raw",
    [
        b"\x00\xff not a mail",
        b"From: ann@example.com\nSubject: Hi\nContent-Type: text/plain; charset=no-such\n\nHello",
        b"From: ann@example.com\nContent-Type: multipart/mixed; boundary=b\n\n",
        b"From: ann@example.com\n\n" + b"It goes on and on. " * 400,
    ],
    ids=["noise", "charset", "empty", "long"],
)
def test_unreadable_mail_goes_to_a_person(desk, raw):
    assert desk.post(raw).status_code == 202
    desk.card()
    assert [each.state for each in desk.conversations()] == ["waiting"]


def test_a_subject_cannot_add_a_header(desk):
    letter = desk.answer_to(
        f"From: ann@example.com\nSubject: =?utf-8?q?Hi=0D=0ABcc:_eve@example.com?=\n\n{CANADA}".encode()
    )
    assert (letter.recipients, letter["Bcc"]) == (["ann@example.com"], None)


def test_a_blocked_sender_is_set_aside(desk):
    desk.answer_to(mail("I want my money back"))
    desk.card().press("block", "U1")
    desk.post(mail(CANADA))
    assert ("Its sender is blocked" in desk.manager.get("/inbox/set-aside").text, len(desk.conversations())) == (
        True,
        1,
    )


def test_unblocking_brings_back_that_senders_mail_once(desk):
    for sender in ("eve@example.com", "ann@example.com"):
        desk.answer_to(mail("I want my money back", sender))
        desk.manager.post(f"/conversations/{desk.conversations()[-1].id}/block")
        desk.post(sent := mail(CANADA, sender))
    desk.manager.post(f"/conversations/{desk.conversations()[-1].id}/unblock")
    eventually(lambda: any("$19" in words_of(letter) for letter in desk.mailbox.letters))
    desk.post(sent)
    desk.settle()
    assert [each.recipients for each in desk.mailbox.letters if "$19" in words_of(each)] == [["ann@example.com"]]
    assert desk.manager.get("/inbox/set-aside").text.count("Its sender is blocked") == 1


def test_mail_counts_in_the_figures_like_chat(desk):
    desk.answer_to(mail(CANADA))
    Chat(desk.url).say(CANADA)
    assert desk.manager.get("/conversations.csv").text.count(CANADA) == 2


def test_a_request_in_both_the_subject_and_the_text_is_one_request(desk):
    text = "Hello, I would like a refund for the Beech Spoon Set in order #1038."
    words = words_of(desk.answer_to(mail(text, "order1038@example.com", "Refund for order #1038")))
    assert words.startswith("I'm sorry that it didn't work out.")
    assert "Meanwhile, let's get it ready for them. What's the reason?" in words


def test_an_agent_sees_the_source_of_the_held_back_draft_and_not_of_the_answer_beside_it(desk):
    letter = desk.answer_to(mail("Do you offer wholesale prices for restaurants? Do you have a physical store?"))
    assert "showroom" in words_of(letter)
    card = r'confident</span></h3>\s*<p dir="auto">(.*?)</p>\s*<blockquote[^>]*>(.*?) <cite'
    draft, source = re.search(card, desk.page()).groups()
    assert source in draft


def mailed_reply(desk):
    desk.answer_to(mail("I want to speak to a person."))
    here = f"/conversations/{desk.conversations()[0].id}"
    desk.manager.post(f"{here}/take")
    desk.manager.post(f"{here}/reply", text="It costs $5.", client_id="1")
    return re.search(r"/admin(/conversations/\w+/messages/\d+/edit)", desk.page())[1]


@pytest.mark.parametrize(
    ("text", "told"), [("It costs $6.", "correct our earlier message"), ("", "disregard our earlier message")]
)
def test_changing_a_reply_that_was_mailed_says_so_to_both_sides(desk, text, told):
    edit = mailed_reply(desk)
    eventually(lambda: len(desk.mailbox.letters) == 2)
    desk.settle()
    assert ("cannot be taken back" in desk.page(), "no longer see" in desk.page()) == (True, False)
    assert told in words_of(desk.next_letter(lambda: desk.manager.post(edit, text=text)))


def test_a_reply_that_could_not_be_mailed_does_not_look_sent(desk):
    mailed_reply(desk)
    desk.mailbox.refusals.append("554 No")
    eventually(lambda: "Not delivered" in desk.page())


def test_a_reply_to_a_sender_with_no_address_does_not_look_sent(desk):
    desk.post(mail(CANADA, "no-reply@forms.example"))
    (thread := desk.card()).press("take", "U1")
    thread.reply("It is $19.", "U1")
    assert "Not delivered" in desk.page()


def test_a_letter_keeps_to_the_line_lengths_and_a_long_message_id_stays_whole(desk):
    long_id = f"<{'x' * 150}@example.com>"
    sent = mail(CANADA, subject=" ".join(["Größe und Versand"] * 9), Message_ID=long_id)
    letter = desk.answer_to(sent)
    too_long = {line.split()[-1] for line in letter.raw.decode().splitlines() if len(line) > 78}
    assert (too_long - {letter["Message-ID"]}, letter["In-Reply-To"]) == ({long_id}, long_id)
    assert letter["Subject"] == f"Re: {sent['Subject']}"
