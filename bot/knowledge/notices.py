"""Which of the manager's notices bear on a turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.intents import SHIPPING
from bot.knowledge import places
from bot.knowledge.lessons import Lessons, NoticeReach
from bot.knowledge.questions import Query, core
from bot.knowledge.sources import Source
from bot.runtime import asking

NEAR_QUESTION = 0.36
NEAR_SOURCE = 0.45
"""Cosines from a notice."""
ABOUT_ANY_PLACE = ("destinations", "delivery_time_abroad", "shipping_cost_abroad", "tracking")


@dataclass(frozen=True)
class Matter:
    """What one part of a reply is about."""

    question: Query
    intent: str
    subject: str | None
    """Its everyday question, if it is surely one."""
    cited: Sequence[Source]


def bearing_on(lessons: Lessons, matter: Matter, home: str) -> list[Source]:
    """The nearest first. Meaning decides only for what is no everyday question. `home` is the shop's country."""
    handles = {None, *(product.handle for product in matter.question.products)}
    own = {notice: reach for notice, reach in lessons.notices.items() if notice.product in handles}
    notices = [notice for notice, reach in own.items() if _is_for_their_place(notice, reach, matter, home)]
    if not notices:
        return []
    embed = lessons.index.encoders.embedder().remembered
    asked, *quoted = embed([core(matter.question.text), *(source.text for source in matter.cited[:1])])
    near = {}
    for notice, vector in zip(notices, embed([notice.quote for notice in notices]), strict=True):
        is_near = vector @ asked >= NEAR_QUESTION or any(vector @ each >= NEAR_SOURCE for each in quoted)
        reach = lessons.notices[notice]
        if matter.intent in reach.topics or (matter.subject in reach.subjects if matter.subject else is_near):
            near[notice] = float(vector @ asked)
    return sorted(near, key=near.__getitem__, reverse=True)


def _is_for_their_place(notice: Source, reach: NoticeReach, matter: Matter, home: str) -> bool:
    """A question that names no place is about the shop's own country, unless its answer or a manager says otherwise."""
    named = places.areas_in(notice.quote) - {places.WORLD}
    if not named or matter.question.places:
        return not is_for_elsewhere(notice, matter.question)
    is_in_the_answer = any(named & places.areas_in(source.quote) for source in matter.cited)
    is_ticked = matter.intent in reach.topics or (reach.is_chosen and matter.subject in reach.subjects)
    return is_ticked or is_in_the_answer or matter.subject in ABOUT_ANY_PLACE or not is_about_abroad(notice.quote, home)


def is_about_abroad(notice: str, home: str) -> bool:
    named = places.areas_in(notice) - {places.WORLD}
    return bool(named) and places.is_a_country(home) and not places.touches(named, home)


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
