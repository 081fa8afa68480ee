import email.policy

import pytest

from bot.mail import parsing, quoting, reading
from bot.understanding.local import passages
from tests.clients import photo
from tests.standins.mail import mail

OUTLOOK = "________________________________\nFrom: Shop <a@shop.example>\nSent: Monday\nTo: Ann\nSubject: Re: x\n\nOld?"


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("Is it blue?\n\nOn Mon, 4 Jan 2027 at 10:00, Shop <a@shop.example>\nwrote:\n> Old?", "Is it blue?"),
        ("On Monday, Shop wrote:\n> Which size?\nLarge.\n> And colour?\nBlue.", "Large.\nBlue."),
        (f"Is it blue?\n\n{OUTLOOK}", "Is it blue?"),
        ("Ist es blau?\n\nAm 4.1.2027 schrieb Shop:\n> Alt?", "Ist es blau?"),
        ("Dear team,\n\nIs it blue?\n\n-- \nAnn Lee\nExample Ltd, 555 0100", "Is it blue?"),
        ("Is it blue?\n\nCheers,\nAnn", "Is it blue?"),
        ("Is it blue?\n\nThanks,\nAnn\n\nPS I want a refund too", "Is it blue?\n\nPS I want a refund too"),
        (
            "It came today.\nThanks, but the lid is cracked in two",
            "It came today.\nThanks, but the lid is cracked in two",
        ),
        (f"No\n\n{OUTLOOK.partition(chr(10))[2]}", "No"),
        ("Is it blue?\n\nThanks,\nAnn\n\nAlso please cancel my order.", "Is it blue?\n\nAlso please cancel my order."),
        ("Where is it?\n\nThanks,\nAnn\nOrder #1042", "Where is it?\n\nOrder #1042"),
        ("Is it blue?\n\nThanks,\nAnn\nP.S. My lid\nis broken", "Is it blue?\n\nP.S. My lid\nis broken"),
        ("Is it blue?\n\nRegards,\nAnn Lee\nHead of Sales and Marketing\nExample Co., Ltd.", "Is it blue?"),
        ("Hi,\nThanks, but keep it open.\nAnn", "Thanks, but keep it open."),
        ("Send it here.\n\nThanks,\nAnn\n4 Mill Lane\nLeeds", "Send it here.\n\n4 Mill Lane\nLeeds"),
        ("Thanks!\nAnn\nCANCEL THE REST", "Thanks!\n\nCANCEL THE REST"),
        ("Thanks!\n\nAnn Lee\nBuyer | Example Ltd\n555 0100", "Thanks!"),
        ("Is it blue?\n\nGet Outlook for Android<https://example.com/a>", "Is it blue?"),
        ("Yes please\n\nSent from my phone", "Yes please"),
        ("Is it blue?\nSent from the wrong address, sorry", "Is it blue?\nSent from the wrong address, sorry"),
        ("Is it blue?\n\nVon: Shop\nGesendet: Montag\nBetreff: AW: x\n\nOld?", "Is it blue?"),
        ("Is it blue?\n\nThis mail is confidential. If you are not its addressee, tell the sender.", "Is it blue?"),
        ("❤️\n\nAnn Lee reacted via Gmail\n<https://example.com/a>", "Thanks"),
        ("[like]  Ann Lee reacted to your message:\n" + OUTLOOK, "Thanks"),
        ("👎\n\nAnn reacted via Gmail", "👎\n\nAnn reacted via Gmail"),
        ("Thanks.\nSent the wrong iPad cover though.", "Thanks.\nSent the wrong iPad cover though."),
        ("Good but it leaks,\nthanks", "Good but it leaks,"),
        ("Thanks\nAnn\nCANCEL", "Thanks\n\nCANCEL"),
        ("Post it to:\nAnn Lee\n4 Mill Lane\nTel 555 0100", "Post it to:\nAnn Lee\n4 Mill Lane\nTel 555 0100"),
        ("Is it blue?\nAnn Lee\nHead of buying\nExample Ltd", "Is it blue?"),
        ("Engrave this\nFrom: Bo\nTo: Gran\nSubject: Love", "Engrave this\nFrom: Bo\nTo: Gran\nSubject: Love"),
        ("Is it blue?\n\nDe\u00a0: Loft\nEnvoyé\u00a0: lundi\nObjet\u00a0: x\n\nOld?", "Is it blue?"),
        ("Two things:\n- the lid\n- the box", "Two things:\n- the lid\n- the box"),
        ("Refund please,\nit is broken", "Refund please,\nit is broken"),
    ],
)
def test_only_the_new_words_are_read(text, new):
    read = reading.read(mail(text, "Ann Lee <ann@example.com>", "Re: x", In_Reply_To="<1@shop.example>").as_bytes())
    assert (read.said.text, text.splitlines()[-1] in read.whole) == (new, True)


def test_html_alone_gives_the_same_words_and_a_logo_is_no_file():
    html = (
        "<html><head><title>x</title><style>p {color: red}</style></head><body><div>Is the <b>caf&eacute;</b> mug blue?"
        '</div><img src="cid:logo"><div>On Monday, Shop wrote:</div><blockquote>Old?</blockquote></body></html>'
    )
    sent = mail("")
    sent.set_content(html, subtype="html", charset="iso-8859-1")
    sent.add_related(photo(), "image", "png", cid="<logo>")
    read = reading.read(sent.as_bytes())
    assert (read.said.text, read.files) == ("Is the café mug blue?", [])


@pytest.mark.parametrize(
    ("kind", "body", "text"),
    [
        (b"plain; charset=iso-8859-1", b"It\x92s \x8020", "It\u2019s €20"),
        (b"plain; charset=windows-874", b"\xca\xd5", "สี"),
        (b"plain; format=flowed; delsp=yes", b"My or \r\nder 10 \r\n42", "My order 1042"),
        (b"html", b"<table><tr><td>Order</td><td>1042</td></tr></table>", "Order\n\n1042"),
    ],
)
def test_text_is_read_as_mail_programs_mean_it(kind, body, text):
    assert reading.read(b"From: ann@example.com\nContent-Type: text/%s\n\n%s" % (kind, body)).said.text == text


@pytest.mark.parametrize("subject", ["Auto: roof rack", "Out of office delivery, please"])
def test_a_shoppers_subject_or_attached_bounce_makes_no_machine_of_them(subject):
    sent = mail("Your mail came back.", subject=subject)
    report = (
        b"Content-Type: message/delivery-status\n\nReporting-MTA: x\n\nFinal-Recipient: a@b.example\nAction: failed"
    )
    sent.add_attachment(email.message_from_bytes(report, policy=email.policy.default))
    assert reading.read(sent.as_bytes()).machine == ""


@pytest.mark.parametrize(
    "raw",
    [
        b"Subject: Hello\n\nMy card is 4111 1111 1111 1111",
        b"Subject: Card 4111 1111 1111 1111\n\nHello",
        b"Content-Type: text/plain; charset=no-such\n\nMy card is 4111 1111 1111 1111",
    ],
)
def test_a_card_number_is_kept_nowhere(raw):
    read = reading.read(raw)
    assert ("4111" in read.said.text + read.whole, read.raw) == (False, None)


@pytest.mark.parametrize(
    ("subject", "text", "read"),
    [
        ("Is it blue?", "Thanks", "Is it blue?\n\nThanks"),
        ("Enquiry", "Is it blue?", "Is it blue?"),
        ("Please cancel my order", "It is 1042.", "Please cancel my order\n\nIt is 1042."),
        (
            "Lost",
            "On Monday your courier wrote:\nleft at door\nIt wasn't.",
            "On Monday your courier wrote:\nleft at door\nIt wasn't.",
        ),
    ],
)
def test_the_subject_is_read_where_it_says_something(subject, text, read):
    assert reading.read(mail(text, subject=subject).as_bytes()).said.text == read


def test_a_mail_is_cut_after_each_question_with_its_background():
    text = (
        "I have the jug.\nIs it oven\nsafe? And the lid?\n\n1. Price of the wok\n2. Do you ship to Peru?\n\nNo hurry."
    )
    assert passages.split(text) == [
        "I have the jug. Is it oven safe?",
        "And the lid?",
        "Price of the wok",
        "Do you ship to Peru? No hurry.",
    ]


def test_the_team_sees_every_word_that_was_written_and_where_history_was_cut():
    text = "Hi,\n\n> Which size?\nLarge.\n\nRegards,\nAnn\nExample Ltd"
    said = reading.read(mail(text, subject="Re: x", In_Reply_To="<1@shop.example>").as_bytes()).said
    assert (said.text, said.written) == ("Large.", text.replace("> Which size?", quoting.CUT))


@pytest.mark.parametrize(
    ("raw", "limit"),
    [
        (b'Content-Type: text/plain; a="' + b";" * 400_000 + b"\n\nHi", "header of more than"),
        (b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\nHi\n" * 5000, "100 parts"),
        (b"X-A: b\n" * 5000 + b"\nHi", "1,000 headers"),
        (b"\n" * 700_000, "600,000 lines"),
    ],
    ids=["header", "parts", "headers", "lines"],
)
def test_a_mail_that_would_take_minutes_to_parse_is_past_a_limit_and_still_has_its_sender(raw, limit):
    with pytest.raises(parsing.PastALimit, match=limit):
        reading.read(raw := b"From: ann@example.com\n" + raw)
    assert reading.unread(raw, limit).sender == "ann@example.com"


@pytest.mark.parametrize(
    ("copy", "added"),
    [
        ("Would you like a refund or\na new one?\n\nSam, Loft", []),
        (
            "Would you like a refund or a new one? Neither\n\nSam, Loft",
            ["Would you like a refund or a new one? Neither"],
        ),
        ("Would you like a refund or a new one?\nA refund\n\nSam, Loft", ["A refund"]),
        ("Would you like a refund or a new one?\n\nSam, Loft\n\nKeep the order open", ["Keep the order open"]),
    ],
)
def test_what_is_added_to_a_copy_of_our_letter_is_found(copy, added):
    ours = "Would you like a refund or a new one?\n\n-- \nSam, Loft"
    history = f"From: Loft <a@shop.example>\nSubject: Re: A jug\n\n{copy}"
    assert quoting.typed_into(history, "Ann Lee", [ours], [ours]) == added
