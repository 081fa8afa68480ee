"""One model behind litellm, asked for whatever it turns out to support."""

import logging
import math
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import cached_property, partial
from time import monotonic, sleep
from typing import Any

import litellm
from litellm.exceptions import BadRequestError, Timeout

from bot.core.settings import LOCAL_MODEL, Settings
from bot.llm import meter, providers, recording
from bot.llm.abilities import Abilities
from bot.llm.allowance import Allowance, Spent
from bot.llm.deadline import finish_by
from bot.llm.messages import Messages, Token

log = logging.getLogger(__name__)

SAMPLES = 4
FEWEST_SAMPLES = 2
TOP_TOKENS = 5
LONGEST_DRAFT = 1200
ASSUMED_PRICES = (3.0, 15.0)
"""Dollars for a million tokens in and out, by which a model of unknown price is counted towards the cap."""
SELF_HOSTED = ("ollama", "hosted_vllm/", "lm_studio/", "llamafile/")
"""These cost nothing, unless the operator has set a price or a cap."""
USUAL_REPLY = 400
"""In tokens, for a call's estimate."""
MOST_TRIES = 3
"""Of a call that is over a rate limit."""
UNFINISHED = ("length", "content_filter")

Format = dict[str, Any]

litellm.suppress_debug_info = True  # It would print to stdout, into the batch commands' output.
logging.getLogger("LiteLLM").setLevel(logging.ERROR)


class ModelFailed(Exception):
    """The model timed out, refused, or sent something that is not a reply."""


class NoReply(ModelFailed):
    """The call itself went unanswered."""


class Model:
    def __init__(self, settings: Settings) -> None:
        self.name = settings.model
        self.is_local = settings.model == LOCAL_MODEL
        self._abilities: dict[str, Abilities] = defaultdict(Abilities)
        """By the name of the form, since a provider may refuse one schema and take another."""
        # A reasoning model refuses a temperature of 0 and accepts one of 1, so sampling is probed by itself.
        self._sampling = Abilities()
        self._settings = settings
        is_free = self.name.startswith(SELF_HOSTED) and "daily_cap" not in settings.model_fields_set
        self._prices = settings.model_prices or ((0, 0) if is_free else None)

    def reply(
        self, messages: Messages, allowance: Allowance | None = None, form: Format | None = None
    ) -> tuple[str, list[Token]]:
        """What the model most likely says, with its tokens if it gives them."""

        def call() -> tuple[str, list[Token]]:
            choice = self._choice(messages, allowance, form, temperature=0, logprobs=True, top_logprobs=TOP_TOKENS)
            return choice.message.content, _tokens(choice)

        return recording.current().reply_to(["reply", self.name, messages], call)

    def write(self, messages: Messages, allowance: Allowance | None = None) -> str:
        def call() -> str:
            return checked_length(self._choice(messages, allowance, None, temperature=0).message.content.strip())

        return recording.current().reply_to(["write", self.name, messages], call)

    def sample(
        self, messages: Messages, allowance: Allowance | None = None, form: Format | None = None
    ) -> tuple[str, ...]:
        """What else the model might have said. None at all, if too few could be had to tell anything."""
        call = partial(self._samples, messages, allowance, form)
        return recording.current().reply_to(["sample", self.name, messages], call)

    def _samples(self, messages: Messages, allowance: Allowance | None, form: Format | None) -> tuple[str, ...]:
        lacking, some = self._sampling.lacking, partial(self._some, messages, allowance, form)
        choices = [] if "n" in lacking else some(n=SAMPLES)
        if len(choices) == 1:
            lacking.add("n")  # Some servers ignore it rather than refuse it.
        if "n" in lacking:
            with ThreadPoolExecutor(SAMPLES) as pool:
                more = [pool.submit(copy_context().run, some) for _ in range(SAMPLES - len(choices))]
            choices += [choice for future in more for choice in future.result()]
        finished = [choice for choice in choices if choice.finish_reason not in UNFINISHED]
        said = tuple(str(choice.message.content) for choice in finished if choice.message.content)
        # A model that takes no temperature at all may be unable to vary, and then repeating itself proves nothing.
        cannot_vary = "temperature" in lacking and len(set(said)) == 1
        return () if len(said) < FEWEST_SAMPLES or cannot_vary else said

    @cached_property
    def has_a_price(self) -> bool:
        """litellm takes some models for free ones, such as any under hosted_vllm, so a price of nothing is none."""
        if self.is_local or self._prices:
            return True
        with suppress(Exception):  # It raises a bare one for a model that it does not know.
            return sum(litellm.cost_per_token(self.name, prompt_tokens=1, completion_tokens=1)) > 0
        return False

    def price_of(self, read: int, written: int) -> float:
        """In US dollars, for a call of so many tokens."""
        if self.has_a_price and not self._prices:
            return float(sum(litellm.cost_per_token(self.name, prompt_tokens=read, completion_tokens=written)))
        per_input, per_output = self._prices or ASSUMED_PRICES
        return (read * per_input + written * per_output) / 1e6

    def _some(
        self, messages: Messages, allowance: Allowance | None, form: Format | None, **wanted: object
    ) -> list[Any]:
        try:
            return self._complete(messages, allowance, self._sampling, self._optional(form, temperature=1, **wanted))
        except ModelFailed as failure:
            log.warning("A sample from %s is missing: %s", self.name, failure)
            return []

    def _choice(self, messages: Messages, allowance: Allowance | None, form: Format | None, **wanted: object) -> Any:
        abilities = self._abilities[form["json_schema"]["name"] if form else ""]
        choice = next(iter(self._complete(messages, allowance, abilities, self._optional(form, **wanted))), None)
        if choice is None or not isinstance(choice.message.content, str):
            raise ModelFailed("The reply was empty.")
        if choice.finish_reason in UNFINISHED:
            raise ModelFailed(f"The reply was cut off ({choice.finish_reason}).")
        return choice

    def _optional(self, form: Format | None, **wanted: object) -> dict[str, object]:
        """The prompt describes the form too, so a model without structured output can do without it."""
        first = {"response_format": form, "reasoning_effort": self._settings.reasoning_effort}
        return {name: value for name, value in first.items() if value} | wanted

    def _complete(
        self, messages: Messages, allowance: Allowance | None, abilities: Abilities, wanted: dict[str, object]
    ) -> list[Any]:
        try:
            seconds = min(allowance.spend() if allowance else math.inf, self._settings.model_timeout)
            return abilities.ask(partial(self._patient_call, messages, monotonic() + seconds), **wanted)
        except Spent as spent:
            raise ModelFailed("The question has used up its time or its calls.") from spent
        except meter.OverALimit as limit:
            meter.current().refusal = str(limit)
            raise NoReply(f"{limit}.") from limit
        except Exception as error:  # litellm's errors share no base class of its own.
            current, fault = meter.current(), providers.in_words(error)
            if isinstance(error, BadRequestError):  # That may be about one message.
                current.complaint = fault
            else:
                current.outage, current.retry_after = fault, providers.wait_after(error)
            raise NoReply(fault) from error

    def _patient_call(self, messages: Messages, deadline: float, parameters: dict[str, Any]) -> list[Any]:
        """A call that is over a rate limit is made again, if the wait leaves it half of its time."""
        patience = (monotonic() + deadline) / 2
        for _ in range(MOST_TRIES - 1):
            try:
                return self._call(messages, deadline, parameters)
            except Exception as error:
                wait = providers.wait_after(error)
                if wait is None or monotonic() + wait > patience:
                    raise
                sleep(wait)
        return self._call(messages, deadline, parameters)

    def _call(self, messages: Messages, deadline: float, parameters: dict[str, Any]) -> list[Any]:
        settings, characters = self._settings, sum(len(each["content"]) for each in messages)
        request: dict[str, Any] = {
            "model": self.name,
            "messages": messages,
            "api_base": settings.api_base,
            "max_retries": 0,
            "max_tokens": settings.max_output_tokens,
            **providers.needs_of(self.name, characters, settings.max_output_tokens),
        }
        read = characters // 4
        estimate = self.price_of(read, USUAL_REPLY * parameters.get("n", 1))
        with meter.current().paying(estimate) as bill:
            try:
                response: Any = finish_by(deadline, litellm.acompletion(**request, **parameters))
            except (TimeoutError, Timeout):
                bill.append(estimate)  # A provider charges for a call that its caller gave up on.
                raise
            bill.append(self._price(response, read))
        return list(response.choices)

    def _price(self, response: Any, read: int) -> float:
        if not self._prices and (listed := response._hidden_params.get("response_cost")):
            return float(listed)
        usage = getattr(response, "usage", None)
        return self.price_of(getattr(usage, "prompt_tokens", 0) or read, getattr(usage, "completion_tokens", 0) or 0)


def checked_length(text: str) -> str:
    if not 0 < len(text) <= LONGEST_DRAFT:
        raise ModelFailed("The reply was empty or far too long.")
    return text


def _tokens(choice: Any) -> list[Token]:
    """None at all, if the model gave none or any of them is malformed."""
    try:
        tokens = [
            Token(
                str(each["token"]),
                float(each["logprob"]),
                tuple((str(top["token"]), float(top["logprob"])) for top in each.get("top_logprobs") or []),
            )
            for each in choice.model_dump(warnings=False)["logprobs"]["content"]
        ]
    except (AttributeError, KeyError, TypeError, ValueError):
        return []
    logs = (logprob for token in tokens for logprob in (token.logprob, *dict(token.top).values()))
    return [] if any(map(math.isnan, logs)) else tokens
