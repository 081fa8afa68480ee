"""How sure the model was of its own words."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from bot.llm.messages import Token

FACT_WEIGHT = 10
"""A model that hesitates between two phrasings knows the answer. One that hesitates between two numbers does not."""
STATES_A_FACT = re.compile(r"\d|^\W*(yes|no|not|never|n't)\W*$", re.I)


def signals(tokens: Sequence[Token]) -> dict[str, float | None]:
    has_top = bool(tokens) and all(len(token.top) > 1 for token in tokens)
    return {
        "token_mean": mean_probability(tokens) if tokens else None,
        "token_min": lowest_probability(tokens) if tokens else None,
        "token_fact": fact_probability(tokens) if tokens else None,
        "token_entropy": top_entropy(tokens) if has_top else None,
        "token_margin": top_margin(tokens) if has_top else None,
    }


def mean_probability(tokens: Sequence[Token]) -> float:
    return fmean(map(_probability, tokens))


def lowest_probability(tokens: Sequence[Token]) -> float:
    return min(map(_probability, tokens))


def fact_probability(tokens: Sequence[Token]) -> float:
    """That of the least sure number, yes, no or name. In a reply with none of those, the mean."""
    facts = [token for token, is_fact in zip(tokens, _carry_facts(tokens), strict=True) if is_fact]
    return lowest_probability(facts) if facts else mean_probability(tokens)


def top_entropy(tokens: Sequence[Token]) -> float:
    """In nats, how spread out the likeliest tokens were."""
    return _weighted([_entropy(_rivals(token)) for token in tokens], tokens)


def top_margin(tokens: Sequence[Token]) -> float:
    """How far the likeliest token led the next."""
    return _weighted([first - second for first, second, *_ in map(_rivals, tokens)], tokens)


def _probability(token: Token) -> float:
    return math.exp(min(token.logprob, 0))


def _rivals(token: Token) -> list[float]:
    """The probabilities of the top tokens, likeliest first. "Yes" and " yes" count as one."""
    merged: dict[str, float] = defaultdict(float)
    for text, logprob in (dict(token.top) | {token.text: token.logprob}).items():
        merged[text.strip().lower()] += math.exp(min(max(logprob, -30), 0))
    return [*sorted(merged.values(), reverse=True), 0.0]


def _entropy(weights: list[float]) -> float:
    """Not SciPy's, which is slow to call once for each token."""
    shares = [weight / sum(weights) for weight in weights if weight]
    return -sum(share * math.log(share) for share in shares)


def _weighted(values: list[float], tokens: Sequence[Token]) -> float:
    return fmean(values, [FACT_WEIGHT if is_fact else 1 for is_fact in _carry_facts(tokens)])


def _carry_facts(tokens: Sequence[Token]) -> list[bool]:
    before = [".", *(token.text.strip() for token in tokens[:-1])]
    return [
        bool(STATES_A_FACT.search(token.text)) or (token.text.strip()[:1].isupper() and last[-1:] not in ".!?")
        for token, last in zip(tokens, before, strict=True)
    ]
