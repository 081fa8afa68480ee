"""Find out what a model supports by asking it. No table of models gets this right."""

import re
from collections.abc import Callable
from itertools import combinations
from typing import Any, TypeVar

from litellm.exceptions import BadRequestError, ContentPolicyViolationError, ContextWindowExceededError

T = TypeVar("T")


class Abilities:
    """A process's first request is the probe. A parameter that the model turns down is not sent again."""

    def __init__(self) -> None:
        self.lacking: set[str] = set()
        self._suspected: set[str] = set()

    def ask(self, call: Callable[[dict[str, Any]], T], **wanted: object) -> T:
        """Call with as many of the `wanted` parameters as the model accepts."""
        names = [name for name in wanted if name not in self.lacking]
        subsets = (set(subset) for size in range(len(names) + 1) for subset in combinations(reversed(names), size))
        refusals: list[Exception] = []
        for dropped in subsets:
            if "logprobs" in dropped and "top_logprobs" in set(names) - dropped:
                continue
            try:
                result = call({name: wanted[name] for name in names if name not in dropped})
            except (ContextWindowExceededError, ContentPolicyViolationError):
                raise  # These are about the messages.
            except BadRequestError as refusal:
                refusals.append(refusal)
            else:
                self._learn(dropped, str(refusals))
                return result
        raise refusals[0]

    def _learn(self, dropped: set[str], refusals: str) -> None:
        """A refusal that names none of the parameters may have been a passing fault, so it has to happen twice."""
        is_named = any(re.search(rf"\b{name}\b", refusals, re.I) for name in dropped)
        self.lacking |= dropped if is_named else dropped & self._suspected
        self._suspected |= dropped
