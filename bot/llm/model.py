"""One model behind litellm, asked for whatever it turns out to support."""

import logging
import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from typing import Any

import litellm
from litellm.exceptions import BadRequestError

from bot.knowledge.sources import Source
from bot.llm import drafts
from bot.llm.drafts import Draft, Token
from bot.llm.local import LocalReader
from bot.settings import LOCAL_MODEL, Settings

log = logging.getLogger(__name__)

SAMPLES = 3
LONGEST_DRAFT = 1200

litellm.suppress_debug_info = True  # It would print to stdout, into the batch commands' output.
litellm.custom_provider_map = [{"provider": LOCAL_MODEL.split("/")[0], "custom_handler": LocalReader()}]
logging.getLogger("LiteLLM").setLevel(logging.ERROR)

Messages = list[dict[str, str]]


class ModelFailed(Exception):
    """The model timed out, refused, or sent something that is not a reply."""


class Model:
    def __init__(self, settings: Settings) -> None:
        self.name = settings.model
        self.is_local = settings.model == LOCAL_MODEL
        self._settings = settings
        self._refused: set[str] = set()
        """Parameters that the model has turned down. No table of models gets these right."""

    def draft(self, messages: Messages, sources: Sequence[Source]) -> Draft:
        reply, tokens = self._reply(messages, logprobs=True, temperature=0)
        knows = not drafts.ADMITS_NOT_KNOWING.match(reply)
        return drafts.parse(reply, sources, tokens, self._samples(messages) if knows else [])

    def write(self, messages: Messages) -> str:
        return self._reply(messages, temperature=0)[0].strip()

    def _reply(self, messages: Messages, **wanted: object) -> tuple[str, tuple[Token, ...] | None]:
        try:
            choice = self._complete(messages, **wanted)[0]
            reply, tokens = choice.message.content, _tokens(choice)
        except Exception as error:  # litellm's errors share no base class of its own.
            raise ModelFailed(f"{type(error).__name__}: {error}") from error
        if not isinstance(reply, str) or not drafts.without_citations(reply) or len(reply) > LONGEST_DRAFT:
            raise ModelFailed("The reply was empty or far too long.")
        if choice.finish_reason in ("length", "content_filter"):
            raise ModelFailed(f"The reply was cut off ({choice.finish_reason}).")
        return reply, tokens

    def _samples(self, messages: Messages) -> list[str]:
        try:
            choices = [] if "n" in self._refused else self._complete(messages, n=SAMPLES, temperature=1)
            if len(choices) < SAMPLES:
                self._refused.add("n")  # Some servers ignore it rather than refuse it.
                with ThreadPoolExecutor() as pool:
                    choices += pool.map(
                        lambda _: self._complete(messages, temperature=1)[0], range(SAMPLES - len(choices))
                    )
            return [str(choice.message.content or "") for choice in choices]
        except Exception as error:
            log.warning("No samples from %s, so agreement is unknown: %s", self.name, type(error).__name__)
            return []

    def _complete(self, messages: Messages, **wanted: object) -> list[Any]:
        """Ask with as many of the `wanted` parameters as the model accepts."""
        names = [name for name in wanted if name not in self._refused]
        for dropped in (subset for size in range(len(names)) for subset in combinations(names, size)):
            try:
                choices = self._call(messages, {name: wanted[name] for name in names if name not in dropped})
            except BadRequestError:
                continue
            self._refused.update(dropped)
            return choices
        choices = self._call(messages, {})
        self._refused.update(names)
        return choices

    def _call(self, messages: Messages, parameters: dict[str, Any]) -> list[Any]:
        response: Any = litellm.completion(
            model=self.name,
            messages=messages,
            api_base=self._settings.api_base,
            timeout=self._settings.model_timeout,
            max_retries=0,
            **parameters,
        )
        return list(response.choices)


def _tokens(choice: Any) -> tuple[Token, ...] | None:
    logprobs = getattr(choice, "logprobs", None)
    content = logprobs.get("content") if logprobs else None
    tokens = tuple(Token(each["token"], float(each["logprob"])) for each in content or [])
    return tokens if tokens and not any(math.isnan(token.logprob) for token in tokens) else None
