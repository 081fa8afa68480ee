"""A request to check a text, as `candor check` and POST /v1/check both take it."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from bot.conversations.transcript import UNSTORABLE, checked

LONGEST_TEXT = 20_000
LONGEST_SOURCES = 200_000


def _within_limit(sources: list[str]) -> list[str]:
    if sum(map(len, sources)) > LONGEST_SOURCES:
        raise ValueError(f"together they may have {LONGEST_SOURCES:,} characters")
    return sources


Text = Annotated[str, AfterValidator(lambda text: UNSTORABLE.sub("", text))]


class Alternative(BaseModel):
    token: str
    logprob: float = Field(le=1e-3)


class Logprob(Alternative):
    top_logprobs: list[Alternative] | None = None


class Check(BaseModel):
    text: Annotated[str, AfterValidator(lambda text: checked(text, LONGEST_TEXT))]
    sources: Annotated[list[Text], AfterValidator(_within_limit)] = []
    question: Text | None = Field(None, max_length=2000, description="The question that the text answers, if any.")
    logprobs: list[Logprob] | None = Field(None, description="The text's tokens, as OpenAI's API lists them.")
    samples: list[Text] | None = Field(None, max_length=50, description="Other replies to the same prompt.")
