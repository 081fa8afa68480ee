"""The large local model's view of a written reply as a whole: is it the right one, given its sources?"""

from bot.answers.drafts import Draft
from bot.calibration.linear import sigmoid
from bot.calibration.probe import shipped_probe
from bot.knowledge.questions import Query
from bot.runtime import Encoders

LONGEST_PREMISE = 650
"""In characters. The model's time grows with it."""


def chance(draft: Draft, question: Query, encoders: Encoders) -> float:
    if not draft.cited:
        return 0.0
    (leaning,) = encoders.large_model().leanings([prompt(draft, question)])
    return sigmoid(shipped_probe("examining").log_odds(leaning))


def prompt(draft: Draft, question: Query) -> str:
    premise = ""
    for source in sorted(draft.cited, key=lambda source: -source.relevance):
        line = f"{source.title}: {source.text}" if source.product else source.text
        if not premise or len(premise) + len(line) <= LONGEST_PREMISE:
            premise += f"{line[:LONGEST_PREMISE]} "
    hypothesis = f'Asked "{question.text[-200:]}", the right reply is: {draft.text[:400]}'
    return f"Premise: {premise}Hypothesis: {hypothesis} Does the premise entail the hypothesis? Answer yes or no."
