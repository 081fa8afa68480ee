"""Find out what a model supports by asking it. No table of models gets this right."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from litellm.exceptions import ContentPolicyViolationError, ContextWindowExceededError

T = TypeVar("T")

REFUSALS = (400, 403, 422)
"""OpenAI answers 403 to logprobs, on some models."""
OTHER_NAMES = {"response_format": "response_format|schemas?|json_schema|structured outputs?"}
NEEDS = {"top_logprobs": "logprobs"}


def is_a_refusal(error: Exception) -> bool:
    is_about_the_messages = isinstance(error, ContextWindowExceededError | ContentPolicyViolationError)
    return getattr(error, "status_code", None) in REFUSALS and not is_about_the_messages


class Abilities:
    """A process's first request is the probe. A parameter that the model turns down is not sent again."""

    def __init__(self) -> None:
        self.lacking: set[str] = set()
        self._suspected: set[str] = set()

    def ask(self, call: Callable[[dict[str, Any]], T], **wanted: object) -> T:
        """Call with as many of the `wanted` parameters as the model accepts. The last is the first to be given up."""
        named: set[str] = set()
        guessed: set[str] = set()
        last: list[str] = []
        while True:
            dropped = self.lacking | named | guessed
            sent = {name: value for name, value in wanted.items() if not dropped & {name, NEEDS.get(name)}}
            try:
                result = call(sent)
            except Exception as error:  # litellm's errors share no base class of its own.
                if not (sent and is_a_refusal(error)):
                    raise
                # An error may mention a parameter that is not at fault, so only one is given up at a time.
                blamed = [name for name in sent if re.search(rf"\b({OTHER_NAMES.get(name, name)})\b", str(error), re.I)]
                named.update(blamed[-1:])
                last = [] if blamed else [list(sent)[-1]]
                guessed.update(last)
            else:
                # Only the last guess is sure to have mattered, and it may have been a passing fault: it has to recur.
                cure = set(last)
                self.lacking |= named | (cure & self._suspected)
                self._suspected |= cure
                return result
