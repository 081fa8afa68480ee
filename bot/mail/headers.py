"""An outgoing mail's headers. Some repeat what a stranger wrote, so each value is checked here."""

from collections.abc import Sequence
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime

from bot.core.text import is_address
from bot.jobs.outbox import DeliveryError
from bot.mail.message_ids import MESSAGE_ID
from models.base import now

LISTS_OF_IDS = ("message-id", "in-reply-to", "references")


class _WithWholeIds(policy.EmailPolicy):
    """Python encodes a Message-ID that is longer than a line, and no mail program then knows it."""

    def fold(self, name: str, value: str) -> str:
        if name.lower() not in LISTS_OF_IDS:
            return str(super().fold(name, value))
        return f"{name}: {f'{self.linesep} '.join(value.split())}{self.linesep}"

    def fold_binary(self, name: str, value: str) -> bytes:
        return self.fold(name, value).encode() if name.lower() in LISTS_OF_IDS else super().fold_binary(name, value)


POLICY = _WithWholeIds(max_line_length=76)
"""That is the most for an encoded line, by RFC 2045 and RFC 2047."""


def addressed(shop: str, sender: str, to: str, subject: str, message_id: str) -> EmailMessage:
    if not is_address(to):
        raise DeliveryError("Its address is not one that takes mail", permanent=True)
    letter = EmailMessage(POLICY)
    letter["From"], letter["To"] = Address(plain(shop), addr_spec=sender), to
    letter["Subject"], letter["Date"], letter["Message-ID"] = plain(subject), format_datetime(now()), message_id
    return letter


def put_in_thread(letter: EmailMessage, thread: Sequence[str]) -> None:
    """Some relays replace the Message-ID, so it is among the references too. A reply then still has it."""
    ids = list(filter(MESSAGE_ID.fullmatch, thread))
    letter["References"] = " ".join([*ids[:-1], letter["Message-ID"], *ids[-1:]])
    if ids:
        letter["In-Reply-To"] = ids[-1]


def plain(text: str) -> str:
    """On one line, and with no =?, which would begin an encoded word."""
    return " ".join(text.split()).replace("=?", "= ?")
