"""Photos and PDFs in a conversation. What a file is, is read from its bytes and never from its name."""

import io
import re
import secrets
from dataclasses import dataclass
from pathlib import PurePosixPath

from PIL import Image
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.conversations.masking import mask
from bot.core.errors import CandorError
from bot.locales import refusals
from models.conversations import Attachment, Conversation, Message

LARGEST_FILE = 5 * 1024 * 1024
MOST_PIXELS = 64_000_000
PDF = "application/pdf"
SUFFIXES = {"image/jpeg": "jpg", "image/png": "png", "image/gif": "gif", "image/webp": "webp", PDF: "pdf"}


class BadFile(CandorError):
    pass


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    data: bytes


def checked(name: str, data: bytes) -> File:
    if len(data) > LARGEST_FILE:
        raise BadFile(refusals.FILE_TOO_LARGE)
    media_type = PDF if data.startswith(b"%PDF-") else _image_type(data)
    stem = re.sub(r"[^\w ()-]+", "_", mask(PurePosixPath(name.replace("\\", "/")).stem))[:80].strip("_ ")
    return File(f"{stem or 'file'}.{SUFFIXES[media_type]}", media_type, data)


def keep(session: Session, conversation: Conversation, file: File) -> dict[str, object]:
    """Store the file, and return the extras of the message that carries it."""
    kept = Attachment(id=secrets.token_hex(12), conversation_id=conversation.id, **vars(file))
    session.add(kept)
    return {"attachment": {"id": kept.id, "name": file.name, "type": file.media_type}}


def find(session: Session, conversation_id: str, attachment_id: str) -> Attachment | None:
    found = session.get(Attachment, transcript.UNSTORABLE.sub("", attachment_id))
    return found if found and found.conversation_id == conversation_id else None


def discard(session: Session, message: Message) -> None:
    if message.attachment and (kept := session.get(Attachment, message.attachment["id"])):
        session.delete(kept)


def _image_type(data: bytes) -> str:
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "GIF", "WEBP")) as image:
            # Some phones' photos hold a second picture, and are JPEGs to every browser.
            media_type, pixels = Image.MIME[str(image.format)].replace("mpo", "jpeg"), image.width * image.height
            image.verify()
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise BadFile(refusals.FILE_OF_ANOTHER_KIND) from error
    if pixels > MOST_PIXELS:
        raise BadFile(refusals.too_many_pixels(MOST_PIXELS))
    return media_type
