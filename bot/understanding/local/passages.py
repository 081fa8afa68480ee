"""Cut a mail into pieces that are as long as a chat's messages, which is what the models read well."""

import re
from itertools import pairwise

from bot.core.text import sentences

PARAGRAPH = re.compile(r"\n[ \t]*\n|\n(?= {0,4}(?:[-*•]|\d{1,2}[.)]) )")
BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")
LONGEST = 300
"""In characters. Past this, what comes before a question is a matter of its own, and not its background."""


def split(text: str) -> list[str]:
    """Each ends with a question or a list's item. What is left over stays with the one before."""
    found = [""]
    for paragraph in PARAGRAPH.split(text):
        flowed = " ".join(paragraph.split())
        said = sentences(BULLET.sub("", flowed))
        if len(found[-1]) > LONGEST:
            found.append("")
        for sentence, following in pairwise([*said, None]):
            found[-1] = f"{found[-1]} {sentence}".strip()
            if found[-1].endswith("?") or len(found[-1]) > 2 * LONGEST or (following is None and BULLET.match(flowed)):
                found.append("")
    *closed, rest = found
    if closed and len(rest) + len(closed[-1]) <= LONGEST:
        return [*closed[:-1], f"{closed[-1]} {rest}".strip()]
    return list(filter(None, found))
