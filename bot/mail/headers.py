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

UNFOLDED = policy.default.clone(max_line_length=998)
"""At the usual width, Python encodes a long Message-ID, and no mail program then knows it."""


def addressed(shop: str, sender: str, to: str, subject: str, message_id: str) -> EmailMessage:
    if not is_address(to):
        raise DeliveryError("Its address is not one that takes mail", permanent=True)
    letter = EmailMessage(UNFOLDED)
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
