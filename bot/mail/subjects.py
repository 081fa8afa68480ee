import re

from bot.core.text import words

PREFIXES = re.compile(
    r"^(?:(?:re|aw|sv|antw|res|r|rif|odp|fwd?|wg|tr)(?:\[\d{1,3}\])? ?: ?|\[[^\]]{1,20}\] ?){1,20}", re.I
)
"""What mail programs and gateways put before a subject."""


def bare(subject: str) -> str:
    return PREFIXES.sub("", subject)


def is_same(one: str, other: str) -> bool:
    return words(bare(one)) == words(bare(other))


def in_reply(subject: str) -> str:
    return subject if subject.lower().startswith("re:") else f"Re: {subject}"
