"""How sure the model was of its own words."""

import math
from collections.abc import Sequence
from statistics import fmean

from bot.llm.drafts import Token


def mean_probability(tokens: Sequence[Token]) -> float:
    return fmean(math.exp(min(token.logprob, 0)) for token in tokens)


def lowest_probability(tokens: Sequence[Token]) -> float:
    return math.exp(min(0, *(token.logprob for token in tokens)))
