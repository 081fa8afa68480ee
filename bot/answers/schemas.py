"""A form as the one kind of schema that every provider enforces.

Every field is required, since Anthropic allows few optional ones and OpenAI's strict mode none. llama.cpp then
writes them in their order too, so a verdict follows its working.
"""

from collections.abc import Collection
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from bot.answers.forms import TAGS, Form
from bot.llm.model import Format

KEPT = ("type", "enum", "$ref")
"""Providers refuse most other keywords. Code checks the bounds, and the prompt says what each field means."""


class PlainSchema(GenerateJsonSchema):
    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        """Providers know anyOf, and not all of them oneOf or a discriminator."""
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}


def response_format(form: type[Form], without: Collection[str] = ()) -> Format:
    whole = form.model_json_schema(schema_generator=PlainSchema)
    definitions = whole.get("$defs", {})
    schema = _strict(whole, definitions, without)
    if objects := {name: each for name, each in definitions.items() if "properties" in each}:
        schema["$defs"] = {name: _strict(each, definitions, without) for name, each in objects.items()}
    return {"type": "json_schema", "json_schema": {"name": form.__name__, "strict": True, "schema": schema}}


def _strict(schema: JsonSchemaValue, definitions: JsonSchemaValue, without: Collection[str]) -> JsonSchemaValue:
    def part(own: JsonSchemaValue) -> JsonSchemaValue:
        return _strict(own, definitions, without)

    named = definitions.get(schema.get("$ref", "").rpartition("/")[2], {})
    match schema:
        case _ if "enum" in named:
            return part(named)
        case {"properties": properties}:
            # OpenAI tells the members of a union apart by their first fields.
            names = sorted((name for name in properties if name not in without), key=lambda name: name not in TAGS)
            fields = {name: part(properties[name]) for name in names}
            return {"type": "object", "properties": fields, "required": names, "additionalProperties": False}
        case {"anyOf": [given, {"type": "null"}]} if "enum" in part(given):
            return {"type": "string", "enum": ["", *part(given)["enum"]]}  # Anthropic allows few unions too.
        case {"anyOf": members}:
            return {"anyOf": [part(member) for member in members]}
        case {"items": items}:
            return {"type": "array", "items": part(items)}
        case {"const": value}:
            return {"type": "string", "enum": [value]}
    return {keyword: schema[keyword] for keyword in KEPT if keyword in schema}
