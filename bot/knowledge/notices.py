"""Which of the manager's notices bear on a turn."""

import re
from collections.abc import Sequence

from bot.core.intents import ORDER_STATUS, SHIPPING
from bot.knowledge import places
from bot.knowledge.lessons import Lessons
from bot.knowledge.questions import Query, core
from bot.knowledge.sources import Source
from bot.runtime import asking

DELIVERY = re.compile(r"\b(carriers?|couriers?|deliver\w*|dispatch\w*|parcels?|delay\w*|late)\b", re.I)
NEAR_QUESTION = 0.36
NEAR_SOURCE = 0.45
"""Cosines from a notice."""


def bearing_on(lessons: Lessons, question: Query, intent: str, cited: Sequence[Source]) -> list[Source]:
    """Those on the question's topic or its subject, the nearest first."""
    handles = {None, *(product.handle for product in question.products)}
    notices = [each for each in lessons.notices if each.product in handles and not is_for_elsewhere(each, question)]
    if not notices:
        return []
    embed = lessons.index.encoders.embedder().remembered
    asked, *quoted = embed([core(question.text), *(source.text for source in cited[:1])])
    near = {}
    for notice, vector in zip(notices, embed([notice.quote for notice in notices]), strict=True):
        on_subject = vector @ asked >= NEAR_QUESTION or any(vector @ each >= NEAR_SOURCE for each in quoted)
        delays_orders = intent == ORDER_STATUS and DELIVERY.search(notice.quote)
        if on_subject or delays_orders or intent in lessons.notices[notice]:
            near[notice] = float(vector @ asked)
    return sorted(near, key=near.__getitem__, reverse=True)


def is_for_elsewhere(notice: Source, question: Query) -> bool:
    """News for Australia is none for a shopper who asks about Canada."""
    named = places.areas_in(notice.quote)
    if not (named and question.places):
        return False
    return not places.covers(named, question.places[0]) and not places.names_part_of(notice.quote, question.places[0])


def stopping_delivery(lessons: Lessons, question: Query, intent: str) -> Source | None:
    """The notice that the shop is not shipping to the place that is asked about."""
    if not question.places or (intent != SHIPPING and question.asking.chance(*asking.DELIVERY) < 0.5):
        return None
    handles = {None, *(product.handle for product in question.products)}
    stopping = (each for each, areas in lessons.stopped.items() if not areas.isdisjoint(question.places[0].areas))
    return next((notice for notice in stopping if notice.product in handles), None)
