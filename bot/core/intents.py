import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from models.conversations import Risk

ORDER_STATUS = "order_status"
DAMAGED_OR_MISSING = "damaged_missing"
SMALL_TALK = "small_talk"
OFF_TOPIC = "off_topic"
SHIPPING = "shipping"
POLICY = "policy"
HUMAN = "human"
ABOUT_A_PRODUCT = ("product", "price", "stock", "sizing")


@dataclass(frozen=True)
class Intent:
    name: str
    risk: Risk
    examples: tuple[str, ...]
    label: str = ""
    reply: str = ""
    """The shop's fixed, approved words for it."""


@cache
def built_in() -> tuple[Intent, ...]:
    table = tomllib.loads((Path(__file__).parent / "intents.toml").read_text("utf-8"))
    return tuple(
        Intent(name, Risk(each["risk"]), tuple(each["examples"].splitlines()), each["label"])
        for name, each in table.items()
    )


def label(name: str) -> str:
    """An intent as staff read it."""
    return next((intent.label for intent in built_in() if intent.name == name), name.replace("_", " ").capitalize())
