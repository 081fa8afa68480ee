"""A model's command, with only what the shopper really wrote and what the model was shown."""

import re
from typing import Any

from bot.core.intents import HUMAN
from bot.core.text import fold, is_address
from bot.understanding.commands import (
    BY_CODE,
    LONGEST_DETAIL,
    Command,
    Details,
    Item,
    LeaveEmail,
    Question,
    RunAction,
    SetDetails,
    TrackOrder,
    WantPerson,
)
from bot.understanding.house_rules import HouseRules
from bot.understanding.order_lookup import Shown
from bot.understanding.situation import Situation
from models.conversations import Risk

CONFIDENCE = 0.9
"""What a hosted model's reading is given. It is set by hand."""
COPIED = ("order_number", "email", "code", "reason", "wanted", "address")
IN_ANY_WORDS = ("reason", "wanted")
"""Where a model has reworded one of these, the shopper's whole sentence takes its place."""


def checked(command: Command, situation: Situation, rules: HouseRules, shown: Shown, *, is_alone: bool) -> Command:
    message = situation.message
    words = command.words if command.words and command.words in message and not is_alone else message
    if isinstance(command, Question):
        own_intent = command.own_intent if command.own_intent in rules.changes else ""
        return Question(topic=command.topic, own_intent=own_intent, words=words, confidence=CONFIDENCE)

    said = "\n".join([*(each.text for each in situation.history if each.by_shopper), message])
    fields: dict[str, Any] = command.model_dump(exclude=BY_CODE) | {"words": words, "confidence": CONFIDENCE}
    fields |= {name: _if_written(name, fields[name], said) for name in COPIED if name in fields}
    if isinstance(command, Details):
        fields |= {name: words[:LONGEST_DETAIL] for name in IN_ANY_WORDS if getattr(command, name) and not fields[name]}
    if isinstance(command, Details | TrackOrder):
        fields["items"] = list(filter(None, (_if_theirs(item, said, situation, shown) for item in command.items)))
        by_a_line = next((shown.lines[item.line][0] for item in command.items if item.line in shown.lines), "")
        was_shown = command.order_number.lstrip("#") in shown.orders
        fields["order_number"] = command.order_number if was_shown else fields["order_number"] or by_a_line
    match type(command)(**fields):
        case LeaveEmail(email=""):
            return SetDetails(words=words)
        case WantPerson(intent=intent) if getattr(rules.intents().get(intent), "risk", None) is not Risk.HIGH:
            return WantPerson(intent=HUMAN, words=words, confidence=0)
        case RunAction(intent=intent) if intent not in rules.changes:
            return WantPerson(intent=HUMAN, words=words, confidence=0)
        case sound:
            return sound


def _if_written(name: str, value: str, said: str) -> str:
    value = value.strip().lstrip("# ") if name == "order_number" else value.strip()
    if name == "code":
        return value.replace(" ", "") if value.isascii() and value in said else ""
    if name == "email" and not is_address(value):
        return ""
    is_whole = re.search(rf"(?<![0-9a-z]){re.escape(fold(value))}(?![0-9a-z])", fold(said))
    return value[:LONGEST_DETAIL] if is_whole else ""


def _if_theirs(item: Item, said: str, situation: Situation, shown: Shown) -> Item | None:
    """A wish is only ever held against the catalogue, so it may be in the model's own words."""
    item = item.model_copy(update={"wanted": item.wanted[:LONGEST_DETAIL], "version": item.version[:LONGEST_DETAIL]})
    if item.line in shown.lines:
        _, line = shown.lines[item.line]
        return item.model_copy(update={"words": line.name, "line": "", "in_english": ""})
    if name := situation.lines.get(item.line):
        return item.model_copy(update={"words": name, "in_english": ""})
    is_written = fold(item.words.strip()) in fold(said) and not (item.line and not item.words)
    return item.model_copy(update={"line": ""}) if is_written else None
