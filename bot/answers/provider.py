"""The local reader as a litellm model, for other programs. A turn calls the reader itself."""

import json
from typing import Any

import litellm
from litellm.llms.custom_llm import CustomLLM
from litellm.types.utils import ModelResponse

from bot.answers.drafts import UNKNOWN
from bot.answers.reader import Reader
from bot.core.settings import LOCAL_MODEL
from bot.knowledge.questions import Query
from bot.knowledge.sources import Source, SourceKind
from bot.runtime import SHIPPED

SILENCE = f"Answer: {UNKNOWN}: no source answers this."


class Provider(CustomLLM):
    """The last message is JSON, with a `question` and its `sources`."""

    def completion(self, *args: Any, **kwargs: Any) -> ModelResponse:
        request, reader = json.loads(kwargs["messages"][-1]["content"]), Reader(SHIPPED)
        question = Query(request["question"], request.get("question_without_product_name", request["question"]))
        sources, choice = tuple(map(_source, request.get("sources", ()))), _choice(SILENCE, 0.0)
        if sources and (draft := reader.draft(question, sources)).knows:
            choice = _choice(f"Answer: {draft.text} [{sources.index(draft.cited[0]) + 1}]", draft.tokens[0].logprob)
        return ModelResponse(model=kwargs["model"], choices=[choice] * kwargs["optional_params"].get("n", 1))


def register() -> None:
    litellm.custom_provider_map.append({"provider": LOCAL_MODEL.partition("/")[0], "custom_handler": Provider()})


def _source(given: dict[str, Any]) -> Source:
    kind, title, heading = (
        SourceKind(given.get("kind", SourceKind.PAGE)),
        given.get("title", ""),
        given.get("heading", ""),
    )
    relevance, by_rule = given.get("relevance", 0.5), given.get("matched_by_rule", False)
    return Source(kind, title, "", given["text"], heading, None, relevance, by_rule)


def _choice(text: str, logprob: float) -> dict[str, Any]:
    token = {"token": text, "logprob": logprob, "top_logprobs": []}
    return {
        "finish_reason": "stop",
        "message": {"role": "assistant", "content": text},
        "logprobs": {"content": [token]},
    }
