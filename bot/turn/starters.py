"""The questions that the widget opens with: the most asked of those that the bot will answer."""

import threading
from collections.abc import Iterator
from itertools import islice

from bot.answers import prepared
from bot.core.everyday import EVERYDAY
from bot.core.settings import LOCAL_MODEL
from bot.turn.inquiry import Inquiry
from bot.turn.pipeline import respond
from bot.turn.shop import Shop
from models.conversations import Decision

MOST_SHOWN, MOST_TRIED = 3, 12


class Starters:
    """They are worked out again only when the shop's knowledge or settings change."""

    def __init__(self, shop: Shop) -> None:
        self._shop, self._lock = shop, threading.Lock()
        self._version: object = None
        self._questions: list[str] = []

    def questions(self) -> list[str]:
        version = (self._shop.knowledge.lessons(), self._shop.profile())
        with self._lock:
            if version != self._version:
                self._questions, self._version = list(islice(_answered(self._shop), MOST_SHOWN)), version
            return self._questions


def _answered(shop: Shop) -> Iterator[str]:
    """No hosted model is paid to try one."""
    profile, covered = shop.profile(), set[str]()
    for subject, everyday in islice(EVERYDAY.items(), 0 if profile.is_paused else MOST_TRIED):
        found = None if subject in covered else prepared.answer_on(subject, shop.knowledge)
        if not found or found.rival or found.chance < prepared.SURE:
            continue
        if shop.settings.model != LOCAL_MODEL or respond(Inquiry(everyday.question), shop).decision is Decision.ANSWER:
            covered.update(everyday.parts)
            yield everyday.question
