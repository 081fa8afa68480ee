"""Block Kit. Anything that a shopper, a model or a catalogue wrote goes in as plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from bot.core.text import is_link
from bot.knowledge.records import Link
from bot.slack.text import escape

Block = dict[str, Any]

SECTION = 3000
MOST_LINKS, LONGEST_ADDRESS = 3, 300


@dataclass(frozen=True)
class Post:
    text: str
    """What a notification shows."""
    blocks: list[Block]


def post(summary: str, *blocks: Block) -> Post:
    return Post(escape(clipped(summary, 600)), list(blocks))


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def plain(text: str) -> Block:
    return {"type": "plain_text", "text": text, "emoji": False}


def header(text: str) -> Block:
    return {"type": "header", "text": plain(clipped(text, 150))}


def markup(text: str) -> Block:
    """Only for Candor's own words."""
    return {"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": True}}


def sections(text: str) -> list[Block]:
    return [{"type": "section", "text": plain(text[i : i + SECTION])} for i in range(0, len(text), SECTION)]


def context(*texts: str) -> Block:
    return {"type": "context", "elements": [plain(clipped("  ·  ".join(filter(None, texts)), 600))]}


def links(found: Sequence[Link]) -> list[Block]:
    """Only web addresses. A mailbox or a phone number is in the text already."""
    shown = [link for link in found if is_link(link.url) and len(link.url) <= LONGEST_ADDRESS][:MOST_LINKS]
    text = "  ·  ".join(f"<{escape(link.url).replace('|', '%7C')}|{escape(link.text)}>" for link in shown)
    return [{"type": "context", "elements": [{"type": "mrkdwn", "text": text, "verbatim": True}]}] if text else []


def button(action: str, label: str, value: str, *, primary: bool = False, warning: str = "") -> Block:
    made = {"type": "button", "action_id": action, "text": plain(label), "value": value}
    if warning:
        asking = {"title": f"{label}?", "text": warning, "confirm": clipped(label, 30), "deny": "Cancel"}
        made["confirm"] = {name: plain(text) for name, text in asking.items()}
    return made | ({"style": "primary"} if primary else {})


def actions(*buttons: Block) -> list[Block]:
    return [{"type": "actions", "elements": list(buttons)}] if buttons else []


def modal(callback: str, title: str, submit: str, about: str, *blocks: Block) -> Block:
    """With no `submit`, it only shows something."""
    names = {"title": plain(title), "close": plain("Cancel" if submit else "Close")}
    if submit:
        names["submit"] = plain(submit)
    return {"type": "modal", "callback_id": callback, "private_metadata": about, "blocks": list(blocks), **names}


def text_input(name: str, label: str, value: str = "", *, multiline: bool = True, optional: bool = False) -> Block:
    element = {"type": "plain_text_input", "action_id": name, "multiline": multiline}
    filled = {"initial_value": value[:SECTION]} if value else {}
    return {"type": "input", "block_id": name, "label": plain(label), "element": element | filled, "optional": optional}


def select(name: str, label: str, options: dict[str, str], chosen: str = "") -> Block:
    listed = {value: {"text": plain(text), "value": value} for value, text in options.items()}
    element: Block = {"type": "static_select", "action_id": name, "options": list(listed.values())}
    if chosen in listed:
        element["initial_option"] = listed[chosen]
    return {"type": "input", "block_id": name, "label": plain(label), "element": element}


def moment(name: str, label: str) -> Block:
    element = {"type": "datetimepicker", "action_id": name}
    return {"type": "input", "block_id": name, "label": plain(label), "element": element, "optional": True}


def checkbox(name: str, label: str, option: str) -> Block:
    element = {"type": "checkboxes", "action_id": name, "options": [{"text": plain(option), "value": name}]}
    return {"type": "input", "block_id": name, "label": plain(label), "element": element, "optional": True}


def filled_in(view: dict[str, Any]) -> dict[str, str]:
    """A submitted modal's fields by name. A ticked box gives its own name, and a moment is in ISO 8601."""
    fields = {name: block[name] for name, block in view["state"]["values"].items()}
    typed = {name: (field.get("selected_option") or field).get("value") or "" for name, field in fields.items()}
    picked = {name: field["selected_date_time"] for name, field in fields.items() if field.get("selected_date_time")}
    typed |= {name: datetime.fromtimestamp(seconds, UTC).isoformat() for name, seconds in picked.items()}
    return typed | {name: name for name, field in fields.items() if field.get("selected_options")}
