"""Message-IDs, and the keys of their letters."""

import hashlib
import re

MESSAGE_ID = re.compile(r"<(?:(?!=\?)[!-;=?-~]){1,250}>")
"""With no =?, which would begin an encoded word that may hold anything."""
OURS = re.compile(r"<candor\.([0-9a-f]{32})@")


def ours(key: str, sender: str) -> str:
    return f"<candor.{key}@{sender.partition('@')[2]}>"


def key_of(message_id: str) -> str:
    return found[1] if (found := OURS.match(message_id)) else digest(message_id.encode(errors="replace"))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
