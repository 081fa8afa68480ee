"""Score a text that was written elsewhere, just as a hosted model's draft is scored."""

from collections.abc import Sequence

from bot.knowledge.sources import Kind, Source
from bot.llm.drafts import Draft, Token, without_citations
from bot.signals.scorer import Score, score
from bot.turn import policy
from models.conversations import Decision


def check_text(
    text: str, sources: Sequence[str], question: str, tokens: tuple[Token, ...], samples: Sequence[str]
) -> tuple[Decision, Score]:
    cited = tuple(Source(Kind.PAGE, "", "", source) for source in sources if source.strip())
    draft = Draft(without_citations(text), cited, tokens=tokens or None, samples=tuple(samples))
    scored = score(draft, question, question, model="")
    return policy.decide(scored, f"{question} {text}")[0], scored
