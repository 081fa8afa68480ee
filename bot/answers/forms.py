"""The JSON that a model replies in. Each form is its schema too, for models that have structured output."""

from enum import StrEnum
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from bot.llm.model import ModelFailed


class Form(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        return {name: value for name, value in given.items() if value is not None} if isinstance(given, dict) else given


class DraftResult(StrEnum):
    ANSWER = "answer"
    UNKNOWN = "unknown"
    CONFLICT = "conflict"
    WHICH_PRODUCT = "which_product"
    UNCLEAR = "unclear"


class CitedSentence(Form):
    text: str
    lines: list[int] = []


class DraftForm(Form):
    result: DraftResult = DraftResult.UNKNOWN
    choices: list[int] = []
    working: list[str] = []
    sentences: list[CitedSentence] = []
    sure: Literal["high", "medium", "low"] | None = None


class Findings(Form):
    working: list[str] = []
    problem: str = ""
    unsupported_sentences: list[int] = []
    supported: bool
    keeps_exceptions: bool
    answers: bool
    promises: bool = False
    needs_a_person: bool = False
    chance: float = Field(ge=0, le=100)


F = TypeVar("F", bound=Form)


class PlainSchema(GenerateJsonSchema):
    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        """Providers know anyOf, and not all of them oneOf or a discriminator."""
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def response_format(form: type[Form]) -> dict[str, Any]:
    schema = form.model_json_schema(schema_generator=PlainSchema)
    return {"type": "json_schema", "json_schema": {"name": form.__name__, "schema": schema}}


def filled_in(form: type[F], reply: str) -> F | None:
    """None if the reply holds no JSON at all. Thinking aloud before it, or a code fence around it, does no harm."""
    said = reply.rpartition("</think>")[2]
    if "{" not in said:
        return None
    try:
        return form.model_validate_json(said[said.index("{") : said.rfind("}") + 1])
    except ValidationError as error:
        fault = error.errors()[0]
        raise ModelFailed(f"The reply is not in the form asked for: {fault['loc']}: {fault['type']}") from error
