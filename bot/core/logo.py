"""The shop's logo, as the widget shows it."""

import io
from base64 import b64decode, b64encode

from PIL import Image, ImageOps
from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.core.errors import CandorError
from models.settings import Setting

NAME = "logo"
SIDE = 96
MOST_PIXELS = 25_000_000


def load(session: Session) -> bytes | None:
    row = session.get(Setting, NAME)
    return b64decode(row.value["png"]) if row else None


def save(session: Session, data: bytes) -> None:
    session.merge(Setting(name=NAME, value={"png": b64encode(_as_a_small_png(data)).decode()}))


def remove(session: Session) -> None:
    session.execute(delete(Setting).filter_by(name=NAME))


def _as_a_small_png(data: bytes) -> bytes:
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "GIF", "WEBP")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise CandorError(f"That picture has over {MOST_PIXELS // 10**6} million pixels. Give a smaller one.")
            small = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise CandorError("The logo must be a whole PNG, JPEG, GIF or WebP picture.") from error
    small.thumbnail((SIDE, SIDE))
    small.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()
