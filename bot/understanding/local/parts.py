"""Cut a message where it turns to another matter."""

import re
from itertools import pairwise

from bot.core.text import is_pleasantry
from bot.runtime.message_model import Prediction

MOST_PARTS = 30
SURE_OF_A_JOINT = 0.4
JOINING = re.compile(r"^(?:(?:oh|and|also|plus|btw)\b[, ]{0,2}){1,3}", re.I)


def split(message: str, prediction: Prediction) -> list[str]:
    starts = [word.start for word in prediction.words[1:] if word.opens_a_part >= SURE_OF_A_JOINT]
    parts: list[str] = []
    for start, end in pairwise([0, *starts, len(message)]):
        piece = message[start:end]
        if parts and (len(parts) == MOST_PARTS or _says_nothing(piece) or _says_nothing(parts[-1])):
            parts[-1] += piece
        else:
            parts.append(piece)
    return [message] if len(parts) == 1 else [JOINING.sub("", part.strip()).rstrip(", ") for part in parts]


def _says_nothing(piece: str) -> bool:
    return is_pleasantry(piece) and len(JOINING.sub("", piece.strip()).split()) < 2
