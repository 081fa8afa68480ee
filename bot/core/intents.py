import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sqlalchemy.orm import Session

from models.conversations import Risk
from models.settings import Setting

ORDER_STATUS = "order_status"
DAMAGED_OR_MISSING = "damaged_missing"
SMALL_TALK = "small_talk"
OFF_TOPIC = "off_topic"
SHIPPING = "shipping"
POLICY = "policy"
PRICE = "price"
STOCK = "stock"
HUMAN = "human"
UNKNOWN = "unknown"
GRAVE = ("safety_health", "legal")
ABOUT_A_PRODUCT = ("product", "price", "stock", "sizing")


@dataclass(frozen=True)
class Intent:
    name: str
    risk: Risk
    examples: tuple[str, ...]
    label: str = ""
    reply: str = ""
    """The shop's fixed, approved words for it."""
    questions: tuple[str, ...] = ()
    photo: str = ""
    """These two are what the bot asks for, before it hands the case to the team."""
    tag: str = ""

    @property
    def collects(self) -> bool:
        return bool(self.questions or self.photo)


@cache
def built_in() -> tuple[Intent, ...]:
    table = tomllib.loads((Path(__file__).parent / "intents.toml").read_text("utf-8"))
    return tuple(
        Intent(name, Risk(each["risk"]), tuple(each["examples"].splitlines()), each["label"])
        for name, each in table.items()
    )


def label(name: str, own: Mapping[str, str] | None = None) -> str:
    """An intent as staff read it. `own` is what `own_labels` gives."""
    known = dict(own or {}) | {intent.name: intent.label for intent in built_in()}
    return known.get(name) or name.replace("_", " ").capitalize()


def own_labels(session: Session) -> dict[str, str]:
    """Those of the shop's own intents. Past conversations still have the deleted ones."""
    deleted, current = (session.get(Setting, name) for name in ("deleted intents", "intents"))
    labels = dict(deleted.value) if deleted else {}
    return labels | {name: each["label"] for name, each in (current.value if current else {}).items()}
