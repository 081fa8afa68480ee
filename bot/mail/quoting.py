"""What is new in a mail: its words without the quoted history, the greeting and the signature."""

import re
from itertools import dropwhile

import quotequail
from mailparser_reply import EmailMessage

from bot.core.text import is_pleasantry, words

LANGUAGES = ["en", "de", "fr", "it", "nl", "es"]
SIGNATURE_LINES, SIGNATURE_LENGTH = 15, 1200
"""Only so much is searched for one, since the library's patterns are slow on more."""
LONGEST_LINE, LONGEST_INTRODUCTION = 300, 5
GREETINGS = (["hi"], ["hello"], ["hey"], ["dear"], ["good"])
LONGEST_GREETING = 4
"""In words."""
SHORTEST_SENTENCE = 4
ORDER_NUMBER = re.compile(r"# ?\d")


def new_words(text: str, name: str, *, has_history: bool) -> str:
    """`name` is the sender's, with which they may have signed. Only a reply or a forward has unmarked history."""
    unquoted = _without_quotations(text) if has_history or "\n>" in text else text
    lines = _without_a_signature(unquoted.strip().splitlines())
    while len(lines) > 1 and _is_a_farewell(lines[-1], name):
        lines.pop()
    if len(lines) > 1 and _is_a_greeting(lines[0]):
        lines.pop(0)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _without_quotations(text: str) -> str:
    """Answers that are written between quoted lines, or under them, are kept."""
    lines = text.split("\n")
    shortened = "\n".join(line[:LONGEST_LINE] for line in lines)  # The library's patterns are slow on long lines.
    _, *quoted = quotequail.quote(shortened, quote_intro_line=True, limit=len(lines) + 1)
    start = len(lines) - len(quoted[0][1].split("\n")) if quoted else len(lines)
    unwrapped = quotequail.unwrap(shortened) or {}  # Outlook begins its history with headers, and no other mark.
    if {"from", "subject", "text_top"} <= unwrapped.keys() and not quoted:
        start = len(lines) - len(shortened.partition(unwrapped["text_top"])[2].split("\n")) + 1
    above, below = lines[:start], lines[start:]
    marked = next(
        (place for place, line in enumerate(below[:LONGEST_INTRODUCTION]) if line.startswith(">")), len(below)
    )
    kept = [line for line in above + below[marked:] if not line.startswith(">")]
    return "\n".join(kept).strip() or text


def _without_a_signature(lines: list[str]) -> list[str]:
    """The library takes all that follows a "Thanks," for one. What is plainly a message there is put back."""
    tail = lines[-SIGNATURE_LINES:]
    while len("\n".join(tail)) > SIGNATURE_LENGTH:
        tail.pop(0)
    replies = EmailMessage("\n".join(["Text", *tail]), list(LANGUAGES), keep_hyphen_lists=True).read().replies
    signature = replies[-1].signatures.splitlines() if replies else []
    before = lines[: len(lines) - len(signature)]
    if not signature or len(words(signature[0])) > 5 or not "".join(before).strip():
        return lines
    is_marked, small_print = signature[0].strip() == "--", "\n".join(replies[-1].disclaimers)
    for paragraph in "\n".join(signature[1:]).split("\n\n"):
        rest = "\n".join(dropwhile(_is_a_name, paragraph.splitlines())).strip()
        is_a_sentence = _is_prose(rest) and not is_marked and rest not in small_print
        if rest.endswith("?") or is_a_sentence or _is_a_postscript(rest) or ORDER_NUMBER.search(rest):
            before += ["", *rest.splitlines()]
    return before


def _is_prose(text: str) -> bool:
    """A title or a company's name is mostly in capitals."""
    return text.endswith((".", "!")) and sum(map(str.islower, text.split())) > len(text.split()) / 2


def _is_a_name(line: str) -> bool:
    is_short = len(line.split()) < SHORTEST_SENTENCE
    return is_short and not (line.endswith("?") or _is_a_postscript(line) or ORDER_NUMBER.search(line))


def _is_a_postscript(text: str) -> bool:
    return words(text)[:1] == ["ps"] or words(text)[:2] == ["p", "s"]


def _is_a_farewell(line: str, name: str) -> bool:
    said, own = set(words(line)), set(words(name))
    return said <= own or (line.endswith(",") and is_pleasantry(line)) or said == {"regards"}


def _is_a_greeting(line: str) -> bool:
    return line.rstrip().endswith(",") and len(words(line)) <= LONGEST_GREETING and words(line)[:1] in GREETINGS
