"""Nothing that a sender writes becomes a header, a recipient or a text of the reply."""

import email
from base64 import b64encode

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.mail import headers, reading, subjects

INJECTED = "x>\r\nBcc: eve@example.com\r\n\r\nPay me"
ENCODED = [
    f"=?utf-8?b?{b64encode(INJECTED.encode()).decode()}?=",
    "=?utf-8?q?=0D=0ABcc:_eve@example.com=0D=0A=0D=0APay_me?=",
    "=?utf-8?q?=3D=3Futf-8=3Fq=3F=3D0ABcc:_eve=3F=3D?=",
    "=?utf-8?q?=E2=80=A8=C2=85=0B?=",
]
PIECES = st.sampled_from([*ENCODED, "<", ">", "@", "a", "example.com", " ", '"', "\n ", "=", "?", "é" * 70])
VALUES = st.lists(PIECES, max_size=8).map("".join)
IDS = VALUES | VALUES.map("<{}@example.com>".format)
OURS = {"From", "To", "Subject", "Date", "Message-ID", "References", "In-Reply-To"}


@settings(max_examples=300, deadline=None, derandomize=True)
@given(name=VALUES, subject=VALUES, own_id=IDS, references=IDS, stored=IDS)
def test_a_reply_has_only_our_own_headers(name, subject, own_id, references, stored):
    raw = f"From: a{name}@example.com\nSubject: {subject}\nMessage-ID: {own_id}\nReferences: {references}\n\nHi"
    mail = reading.read(raw.encode())
    to = mail.sender or "ann@example.com"
    letter = headers.addressed("Loft", "help@shop.example", to, subjects.in_reply(mail.subject), "<1@shop.example>")
    headers.put_in_thread(letter, [stored, *mail.references, mail.message_id])

    sent = email.message_from_bytes(letter.as_bytes())
    assert (set(sent.keys()) - OURS, sent.get_payload(), sent["To"]) == (set(), "", to)
    assert "=?" not in sent["References"]
