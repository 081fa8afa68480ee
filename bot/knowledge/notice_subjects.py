"""The everyday questions that a notice seems to be about. A manager can choose others."""

from scipy.special import expit

from bot.core.everyday import EVERYDAY
from bot.knowledge.subjects import COLUMN, PageReader
from bot.runtime import Encoders

NEAR, NEARLY_AS_NEAR = 0.36, 0.06
"""Cosines with the notice."""
ANSWERS = 0.1
"""The chance that the notice answers the question."""
WHEN_IT_COMES = {
    *("delivery_time", "delivery_time_abroad", "delivery_date", "dispatch_time"),
    *("express_shipping", "order_cutoff", "tracking"),
}
"""A delay to any of these is a delay to them all."""


def suggested(notice: str, encoders: Encoders) -> list[str]:
    own, *questions = encoders.embedder().remembered([notice, *(each.question for each in EVERYDAY.values())])
    nearness = {subject: float(own @ question) for subject, question in zip(EVERYDAY, questions, strict=True)}
    (chances,) = expit(PageReader(encoders).embed([notice]))
    least = max(NEAR, max(nearness.values()) - NEARLY_AS_NEAR)
    found = {each for each in EVERYDAY if nearness[each] >= least or chances[COLUMN[each]] >= ANSWERS}
    if found & WHEN_IT_COMES:
        found |= WHEN_IT_COMES
    return [subject for subject, each in EVERYDAY.items() if subject in found or found.intersection(each.parts[:1])]
