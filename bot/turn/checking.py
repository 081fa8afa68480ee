"""Score a text that was written elsewhere, just as a hosted model's draft is scored."""

from collections.abc import Sequence
from dataclasses import replace

from bot import runtime
from bot.calibration.linear import sigmoid
from bot.knowledge.sources import Kind, Source
from bot.llm.drafts import Draft, Token, without_citations
from bot.signals.scorer import Score, score
from bot.turn import policy
from models.conversations import Decision

RERANKER_SPREAD = 3
"""The reranker's log-odds range about this many times wider than search's."""


def check_text(
    text: str, sources: Sequence[str], question: str, tokens: tuple[Token, ...], samples: Sequence[str]
) -> tuple[Decision, Score]:
    given = [Source(Kind.PAGE, "", "", source) for source in sources if source.strip()]
    # No search chose these, so the reranker alone says how relevant each is.
    odds = runtime.reranker().score([(question or text, source.quote) for source in given])
    rated = (
        replace(source, relevance=sigmoid(each / RERANKER_SPREAD)) for source, each in zip(given, odds, strict=True)
    )
    cited = tuple(sorted(rated, key=lambda source: -source.relevance))
    draft = Draft(without_citations(text), cited, tokens=tokens or None, samples=tuple(samples))
    scored = score(draft, question, question, model="")
    return policy.decide(scored, f"{question} {text}")[0], scored
