"""Slack's message markup, in both directions."""

import re

REFERENCE = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def escape(text: str) -> str:
    """Text that Slack shows as typed: `<!channel>` pings nobody."""
    return "".join(ESCAPES.get(character, character) for character in text)


def is_aside(text: str) -> bool:
    """Whether an agent's line is meant for colleagues: it starts with // or mentions someone."""
    return text.lstrip().startswith("//") or bool(re.search(r"<(@|!(here|channel|everyone|subteam))", text))


def without_aside(text: str) -> str:
    """The lines before the first that starts with //."""
    return re.split(r"\n[ \t]*//", text)[0]


def readable(text: str) -> str:
    """What an agent typed, without the markup that Slack wraps around it."""
    text = REFERENCE.sub(_reference, text)
    for character, entity in reversed(ESCAPES.items()):
        text = text.replace(entity, character)
    return text


def _reference(match: re.Match[str]) -> str:
    target, label = match[1], match[2]
    if target.startswith("#"):
        return f"#{label or 'channel'}"
    address = re.sub("^(mailto|tel):", "", target)
    if not label or target.startswith("!"):
        return label or address
    return address if address.removesuffix("/").endswith(label) else f"{label} ({address})"
