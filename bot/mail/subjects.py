import re

from bot.core.text import words

PREFIXES = re.compile(
    r"^(?:(?:re|aw|sv|antw|res|r|rif|odp|fwd?|wg|tr)(?:\[\d{1,3}\])? ?: ?|\[[^\]]{1,20}\] ?){1,20}", re.I
)
"""What mail programs and gateways put before a subject."""
ANY_PREFIXES = re.compile(r"^(?:[^\W\d]{1,10}(?:\[\d{1,3}\])? ?[:\uff1a] ?|\[[^\]]{1,20}\] ?){1,20}")
"""Each language has its own, so any one word before a colon may be one."""
COMPARED = 120
"""In characters, since a long subject gets cut."""


def bare(subject: str) -> str:
    return PREFIXES.sub("", subject)


def has_a_prefix(subject: str) -> bool:
    return bool(ANY_PREFIXES.match(subject))


def is_same(one: str, other: str) -> bool:
    first, second = (words(ANY_PREFIXES.sub("", each)[:COMPARED]) for each in (one, other))
    return first == second


def is_forwarded(subject: str) -> bool:
    return subject.lower().startswith(("fw:", "fwd:", "wg:", "tr:"))


def in_reply(subject: str) -> str:
    return subject if subject.lower().startswith("re:") else f"Re: {subject}"
