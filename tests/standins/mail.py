"""A mail server on loopback that keeps what it gets."""

import email
import email.policy
import re
import uuid
from base64 import b64decode
from email.message import EmailMessage

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.programs import free_port


class Mailbox:
    def __init__(self, tokens=None):
        """With a token server, it takes mail only after XOAUTH2, as Microsoft 365 does."""
        self.letters, self.refusals, self._tokens = [], [], tokens
        self._server = Controller(self, hostname="127.0.0.1", port=free_port(), auth_require_tls=False)

    async def auth_XOAUTH2(self, server, arguments):
        user, token = re.fullmatch("user=(.*)\1auth=Bearer (.*)\1\1", b64decode(arguments[1]).decode()).groups()
        if self._tokens.issued.get(token) == user:
            return AuthResult(success=True)
        await server.challenge_auth('{"status":"401"}')
        return AuthResult(success=False, handled=False)

    def settings(self):
        return {
            "smtp_url": f"smtp://127.0.0.1:{self._server.port}",
            "mail_from": "chat@shop.example",
            "public_url": "https://support.shop.example",
        }

    async def handle_DATA(self, server, session, envelope):
        if self._tokens and not session.authenticated:
            return "530 5.7.57 Client not authenticated"
        if self.refusals:
            return self.refusals.pop(0)
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        letter.recipients, letter.raw = envelope.rcpt_tos, envelope.content
        self.letters.append(letter)
        return "250 OK"

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()


def mail(text, sender="ann@example.com", subject="A question", **headers):
    """As a shopper's mail program would write it. A header's underscores stand for hyphens."""
    message = EmailMessage(email.policy.default.clone(max_line_length=998))
    given = {"From": sender, "To": "chat@shop.example", "Subject": subject}
    given |= {"Message-ID": f"<{uuid.uuid4().hex}@example.com>"}
    for name, value in (given | {name.replace("_", "-"): value for name, value in headers.items()}).items():
        message[name] = value
    message.set_content(text)
    return message


def reply_to(letter, text, sender=None, **headers):
    quoted = "".join(f"> {line}\n" for line in words_of(letter).splitlines())
    threading = {"In_Reply_To": letter["Message-ID"], "References": f"{letter['References']} {letter['Message-ID']}"}
    given = {"subject": f"Re: {letter['Subject']}"} | threading | headers
    return mail(f"{text}\n\nOn Monday, the shop wrote:\n{quoted}", sender or letter["To"], **given)


def words_of(letter):
    return letter.get_body().get_content().replace("\r\n", "\n")
