"""The JSON that a model replies in. Each form is its schema too, for models that have structured output."""

import json
from enum import StrEnum
from typing import Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ModelWrapValidatorHandler, ValidationError, model_validator

from bot.llm.model import ModelFailed

TAGS = ("do", "tool")
"""The fields that say which form an object is."""
TOO_GRAVE_TO_DROP = ("sure", "edit", "count", "unsupported_sentences")
"""Without these, a doubt would read as none, and an item that is to be kept as one to send back."""


class Form(BaseModel):
    """A provider may not enforce the schema. One word that is amiss then costs its field, and not the whole reply."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="wrap")
    @classmethod
    def _leniently(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return validate(given)
        except ValidationError as error:
            words = [name for name in _amiss(given, error) if isinstance(given[name], str)]
            given = given | {name: given[name].strip().lower() for name in words}
        try:
            return validate(given)
        except ValidationError as error:
            amiss = _amiss(given, error)
        dropped = {name for name in amiss if not (name in TOO_GRAVE_TO_DROP and given[name])}
        return validate({name: value for name, value in given.items() if name not in dropped})


def _amiss(given: Any, error: ValidationError) -> set[str]:
    """The fields whose one value is at fault. Raises the error if there are none."""
    blamed = {str(fault["loc"][0]) for fault in error.errors() if fault["loc"]} if isinstance(given, dict) else set()
    if amiss := {name for name in blamed if not isinstance(given.get(name, []), list | dict)}:
        return amiss
    raise error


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


class Fault(StrEnum):
    UNSUPPORTED = "unsupported"
    LOST_EXCEPTION = "lost_exception"
    BESIDE_THE_QUESTION = "beside_the_question"
    PROMISE = "promise"
    NEEDS_A_PERSON = "needs_a_person"

    @classmethod
    def _missing_(cls, value: object) -> "Fault":
        """A fault in other words is a fault all the same."""
        return next((each for each in cls if each == str(value).lower()), cls.UNSUPPORTED)


class Findings(Form):
    working: list[str] = []
    problem: str = ""
    faults: list[Fault]
    unsupported_sentences: list[int] = []
    chance: float = Field(ge=0, le=100)


F = TypeVar("F", bound=Form)


def filled_in(form: type[F], reply: str) -> F | None:
    """None if the reply holds no JSON at all. Thinking aloud before it, or a code fence around it, does no harm."""
    said = reply.rpartition("</think>")[2]
    if "{" not in said:
        return None
    try:
        given = json.loads(said[said.index("{") : said.rfind("}") + 1], object_hook=_with_plain_tags)
        return form.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ModelFailed(f"The reply is not in the form asked for: {fault['loc']}: {fault['type']}") from error
    except (ValueError, RecursionError) as error:
        raise ModelFailed("The reply is not valid JSON.") from error


def _with_plain_tags(given: dict[str, Any]) -> dict[str, Any]:
    return given | {name: str(given[name]).lower() for name in TAGS if name in given}
