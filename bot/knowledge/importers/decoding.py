import re
import unicodedata

from bs4 import UnicodeDammit

from bot.knowledge.records import Unreadable

BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def decode(name: str, data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 with its byte-order mark, or Windows-1252."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or BINARY.search(text):
        raise Unreadable(f"{name}: this is not text, a PDF or an .xlsx workbook. Save it as CSV or text in UTF-8.")
    # Old Windows programs end a file with Ctrl-Z.
    return unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text).rstrip("\x1a"))
