"""Rasa's domain: the responses, slots and forms that actions refer to."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from actions.rasa.payloads import Payload

Json = dict[str, Any]

PLACEHOLDER = re.compile(r"{{|}}|{(\w+)}")


class Domain(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")

    responses: dict[str, list[Json]] = {}
    slots: dict[str, Json] = {}
    forms: dict[str, Json] = {}
    actions: list[str] = []
    intents: list[Any] = []

    @classmethod
    def read(cls, path: Path) -> Self:
        merged: Json = {}
        for file in sorted(path.rglob("*.y*ml")) if path.is_dir() else [path]:
            try:
                for name, section in (YAML(typ="safe").load(file) or {}).items():
                    merged[name] = _joined(merged.get(name), section)
            except (OSError, YAMLError, AttributeError, TypeError) as error:
                raise ValueError(f"{file} could not be read as a Rasa domain: {error}") from error
        # An action that takes options is listed as a mapping from its name.
        merged["actions"] = [
            each if isinstance(each, str) else next(iter(each)) for each in merged.get("actions") or []
        ]
        try:
            return cls.model_validate({name: section for name, section in merged.items() if section is not None})
        except ValidationError as error:
            fault = error.errors()[0]
            raise ValueError(f"in {path}, {'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error

    @property
    def initial_slots(self) -> Json:
        return {name: slot.get("initial_value") for name, slot in self.slots.items()}

    def required_by(self, form: str) -> list[str]:
        return list(self.forms[form].get("required_slots", []))

    def response(self, name: str, values: Mapping[str, Any]) -> Json | None:
        """The first of its variations that fits, so that the same conversation always gets the same words."""
        general = [each for each in self.responses.get(name, []) if "channel" not in each]
        fitting = [each for each in general if all(_holds(rule, values) for rule in each.get("condition", []))]
        best = max(fitting, key=lambda each: "condition" in each, default=None)
        return best and _filled(best, values)

    def answer_to(self, slot: str, payload: Payload, text: str) -> Json:
        """The slots that a reply to a form's question sets. Candor finds no entities, so typed text is taken whole."""
        given = self.set_by(payload)
        mappings = self.slots.get(slot, {}).get("mappings") or [{}]
        for mapping in mappings:
            named = mapping.get("intent") or []
            intents = [named] if isinstance(named, str) else named
            if mapping.get("type") == "from_intent" and payload.intent in intents:
                given[slot] = mapping.get("value")
        takes_text = any(mapping.get("type") not in ("custom", "controlled", "from_intent") for mapping in mappings)
        return {slot: text} if takes_text and not given else given

    def set_by(self, payload: Payload) -> Json:
        """A button's entities fill the slots that are mapped to them, or else those of the same name."""
        mapped = {each.get("entity"): name for name, slot in self.slots.items() for each in slot.get("mappings") or []}
        return {mapped.get(entity, entity): value for entity, value in payload.entities.items()}


def _joined(before: Any, section: Any) -> Any:
    if isinstance(before, dict):
        return before | (section or {})
    return before + (section or []) if isinstance(before, list) else section


def _holds(condition: Any, values: Mapping[str, Any]) -> bool:
    return isinstance(condition, dict) and values.get(condition["name"]) == condition["value"]


def _filled(template: Any, values: Mapping[str, Any]) -> Any:
    if isinstance(template, dict):
        return {name: _filled(part, values) for name, part in template.items()}
    if isinstance(template, list):
        return [_filled(part, values) for part in template]
    if isinstance(template, str):
        return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])) if found[1] else found[0][0], template)
    return template
