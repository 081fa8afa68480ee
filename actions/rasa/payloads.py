import json
from dataclasses import dataclass, field
from typing import Any, Self

SET_SLOTS = "/SetSlots("


@dataclass(frozen=True)
class Payload:
    """What a button stands for: /intent, /intent{"entity": "value"} or /SetSlots(slot=value)."""

    intent: str = ""
    entities: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, text: str) -> Self:
        """Plain words give an empty one. Raises ValueError."""
        if text.startswith(SET_SLOTS):
            pairs = (pair.partition("=") for pair in text.removeprefix(SET_SLOTS).removesuffix(")").split(","))
            return cls("", {name.strip(): value.strip() for name, _, value in pairs})
        if not text.startswith("/"):
            return cls()
        intent, brace, entities = text[1:].partition("{")
        return cls(intent.strip(), json.loads(brace + entities) if brace else {})
