"""A mail server on loopback that keeps what it gets."""

import email
import email.policy

from aiosmtpd.controller import Controller

from tests.programs import free_port


class Mailbox:
    def __init__(self):
        self.letters, self.refusals = [], []
        self._server = Controller(self, hostname="127.0.0.1", port=free_port())

    def settings(self):
        return {
            "smtp_url": f"smtp://127.0.0.1:{self._server.port}",
            "mail_from": "chat@shop.example",
            "public_url": "https://support.shop.example",
        }

    async def handle_DATA(self, server, session, envelope):
        if self.refusals:
            return self.refusals.pop(0)
        self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()
