import logging
import re
import unicodedata

from bs4 import UnicodeDammit

from bot.knowledge.records import Unreadable

BINARY = re.compile("[\x00-\x08\x0e-\x19]")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # What it warns of is refused below.


def decode(name: str, data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 with its byte-order mark, or Windows-1252."""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if (text := decoded.unicode_markup) is None or decoded.contains_replacement_characters or BINARY.search(text):
        raise Unreadable(f"{name}: this is not text, a PDF or an .xlsx workbook. Save it as CSV or text in UTF-8.")
    text = re.sub(r"\r+\n|\r", "\n", text).rstrip("\x1a")  # Old Windows programs end a file with Ctrl-Z.
    return unicodedata.normalize("NFC", text.replace("\u00a0", " "))
