"""The local provider. It reads rather than writes: it points at one source, and replies in that source's words."""

import json
import zlib
from typing import Any

import numpy as np
from litellm.llms.custom_llm import CustomLLM
from litellm.types.utils import ModelResponse
from scipy.special import log_softmax

from bot.calibration.linear import logit, shipped
from bot.knowledge.reading import reading
from bot.knowledge.sources import Kind, Source
from bot.llm.drafts import UNKNOWN
from bot.llm.framing import frame

READ = 3
"""How many of the best sources are read closely."""
WITHIN_REACH = 2.5
"""About the most log-odds that a close reading can make up."""
HOPELESS = 0.002
"""Below this the reader says that it doesn't know. Above it the best line goes to the scorer, and to the agent."""


class LocalReader(CustomLLM):
    def completion(self, *args: Any, **kwargs: Any) -> ModelResponse:
        prompt, options = kwargs["messages"][-1]["content"], kwargs["optional_params"]
        replies, logprobs = _replies(json.loads(prompt))
        if temperature := options.get("temperature"):
            # Seeded by the prompt, so that the same question gets the same decision every time.
            random = np.random.default_rng(zlib.crc32(prompt.encode()))
            picks = random.choice(len(replies), options.get("n", 1), p=np.exp(log_softmax(logprobs / temperature)))
        else:
            picks = np.array([1 + logprobs[1:].argmax() if np.exp(logprobs[1:].max()) > HOPELESS else 0])
        choices = [
            {
                "index": index,
                "finish_reason": "stop",
                "message": {"role": "assistant", "content": replies[pick]},
                # Choosing the source is the only decision, so the whole reply is one token.
                "logprobs": {"content": [{"token": replies[pick], "logprob": logprobs[pick], "top_logprobs": []}]},
            }
            for index, pick in enumerate(picks)
        ]
        return ModelResponse(model=kwargs["model"], choices=choices)


def worth_reading(sources: list[Source]) -> list[Source]:
    """Of sources in order of relevance, those that a close reading might put first."""
    return [s for s in sources[:READ] if logit(s.relevance) > logit(sources[0].relevance) - WITHIN_REACH]


def _replies(request: dict[str, Any]) -> tuple[list[str], Any]:
    """Each reply that could be given, "I don't know" first, and the log-probability of each."""
    sources = worth_reading(
        [
            Source(Kind(s["kind"]), s["title"], "", s["text"], s["heading"], relevance=s["relevance"])
            for s in request["sources"]
        ]
    )
    evidence = reading(request["question"], request["question_without_product_name"], sources)
    replies = [f"{frame(source, request['question'])} [{number}]" for number, source in enumerate(sources, 1)]
    odds = [shipped("reader").log_odds(features) for features in evidence]
    return [f"{UNKNOWN}: no source answers this.", *replies], log_softmax([0.0, *odds])
