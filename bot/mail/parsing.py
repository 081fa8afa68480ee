"""Parse a mail within limits. The standard library's parser takes minutes over one long header, or a million parts."""

from email import message_from_bytes
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.policy import EmailPolicy
from itertools import count
from typing import Any

from bot.core.errors import CandorError

LARGEST_MAIL = 25 * 1024 * 1024
MOST_LINES, MOST_PARTS, MOST_HEADERS = 600_000, 100, 1000
LONGEST_HEADER, LONGEST_CONTENT_HEADER, LARGEST_HEADING = 8000, 2000, 200_000


class PastALimit(CandorError):
    pass


class _Clipping(EmailPolicy):
    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        if name.lower() == "references":  # The latest come last.
            return name, value[-LONGEST_HEADER:]
        return name, value[: LONGEST_CONTENT_HEADER if _is_about_content(name) else LONGEST_HEADER]


CLIPPING: Any = _Clipping()


class _Part(EmailMessage):
    def set_raw(self, name: str, value: str) -> None:
        if len(self) >= MOST_HEADERS:
            raise PastALimit(f"The mail has more than {MOST_HEADERS:,} headers.")
        if _is_about_content(name) and len(value) >= LONGEST_CONTENT_HEADER:
            raise PastALimit(f"The mail has a header of more than {LONGEST_CONTENT_HEADER:,} characters.")
        super().set_raw(name, value)


def heading(raw: bytes) -> EmailMessage:
    """Of any mail, however far past the limits."""
    message: EmailMessage = BytesHeaderParser(policy=CLIPPING).parsebytes(raw[:LARGEST_HEADING])
    return message


def whole(raw: bytes) -> EmailMessage:
    if len(raw) > LARGEST_MAIL:
        raise PastALimit(too_large())
    if max(raw.count(b"\n"), raw.count(b"\r")) > MOST_LINES:
        raise PastALimit(f"The mail has more than {MOST_LINES:,} lines.")
    parts = count(1)

    def new_part(policy: Any) -> EmailMessage:
        if next(parts) > MOST_PARTS:
            raise PastALimit(f"The mail has more than {MOST_PARTS} parts.")
        return _Part(policy)

    message: EmailMessage = message_from_bytes(raw, policy=CLIPPING.clone(message_factory=new_part))
    return message


def too_large() -> str:
    return f"The mail is larger than {LARGEST_MAIL // 2**20} MB."


def _is_about_content(name: str) -> bool:
    return name.lower().startswith("content-")
