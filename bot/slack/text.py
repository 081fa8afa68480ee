"""Slack's message markup, in both directions."""

import re

from emoji_data_python import emoji_short_names

REFERENCE = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
CODE = re.compile(r"```\n?(.+?)\n?```|`([^`\n]+)`", re.S)
STYLE = re.compile(r"(?<![\w*~])([*_~])(?=\S)(.+?)(?<=\S)\1(?![^\W_])")
EMOJI = re.compile(r"(:[\w+-]+:)(?::skin-tone-([2-6]):)?")
LIGHTEST_SKIN = 0x1F3FB
LITERAL = "\ue000"
"""Stands in for a link or a piece of code, in which nothing is markup."""
ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def escape(text: str) -> str:
    """Text that Slack shows as typed: `<!channel>` pings nobody."""
    return "".join(ESCAPES.get(character, character) for character in text)


def mentions_someone(text: str) -> bool:
    return bool(re.search(r"<(@|!(here|channel|everyone|subteam))", text))


def readable(text: str) -> str:
    """What an agent typed, without the markup that Slack wraps around it."""
    literals = []

    def set_aside(match: re.Match[str]) -> str:
        literals.append(REFERENCE.sub(_reference, match[1] or match[2] if match[0][0] == "`" else match[0]))
        return LITERAL

    text = re.sub(f"{CODE.pattern}|{REFERENCE.pattern}", set_aside, text.replace(LITERAL, ""), flags=re.S)
    text = _unstyled(EMOJI.sub(_emoji, text))
    text = re.sub(f"{LITERAL}(\u0336?)", lambda match: _struck(literals.pop(0)) if match[1] else literals.pop(0), text)
    for character, entity in reversed(ESCAPES.items()):
        text = text.replace(entity, character)
    return text


def _unstyled(text: str) -> str:
    # "~$50~ $40" would mislead without its line.
    return STYLE.sub(lambda match: _struck(_unstyled(match[2])) if match[1] == "~" else _unstyled(match[2]), text)


def _struck(text: str) -> str:
    return re.sub(r"&\w+;|.", "\\g<0>\u0336", text)


def _emoji(match: re.Match[str]) -> str:
    name = match[1].strip(":").replace("simple_smile", "slightly_smiling_face")
    slacks = emoji_short_names.get(name.replace("-", "_"))
    if not slacks:  # A workspace's own, or a time of day.
        return match[0]
    shown = str(slacks.char)
    if not match[2]:
        return shown
    return shown[0] + chr(LIGHTEST_SKIN + int(match[2]) - 2) + shown[1:].removeprefix("\ufe0f")


def _reference(match: re.Match[str]) -> str:
    target, label = match[1], match[2]
    if target.startswith("#"):
        return f"#{label or 'channel'}"
    if target.startswith("@"):
        return f"@{label or 'colleague'}"
    address = re.sub("^(mailto|tel):", "", target)
    if not label or target.startswith("!"):
        return label or address
    return address if address.removesuffix("/").endswith(label) else f"{label} ({address})"
