"""Answer a first question that was answered and verified before, without calling the hosted model again.

Only the model's replies are kept, and only a request that is the same to the letter gets one. So a change of price or
stock, which changes the request, is never missed, and the guards, the budget and the pause all run as usual.
"""

import threading
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from cachetools import TTLCache

from bot.core import revisions
from bot.core.profile import load_profile
from bot.core.revisions import Counted
from bot.knowledge.index import live_version
from bot.llm.recording import recording
from bot.teaching import personal
from bot.turn import pipeline
from bot.turn.inquiry import Inquiry
from bot.turn.reply import Reply
from bot.turn.shop import Shop
from models.conversations import Decision, Risk

MOST_QUESTIONS = 500


class AnswerCache:
    """It is in memory, so each server has its own."""

    def __init__(self, hours: float) -> None:
        self._replies: TTLCache[Hashable, dict[str, Any]] = TTLCache(MOST_QUESTIONS, ttl=hours * 3600)
        self._lock = threading.Lock()

    def respond(self, inquiry: Inquiry, shop: Shop) -> Reply:
        if shop.model.is_local or not self._replies.ttl or not _is_anyones(inquiry):
            return pipeline.respond(inquiry, shop)
        key = (inquiry.message, inquiry.page, _version(shop))
        with self._lock:
            earlier = self._replies.get(key, {})
        with recording(earlier) as recorded:
            reply = pipeline.respond(inquiry, shop)
        if recorded.has_called and _is_verified(reply):
            with self._lock:
                self._replies[key] = recorded.replies
        return replace(reply, is_repeated=recorded.is_a_replay)


def _is_anyones(inquiry: Inquiry) -> bool:
    is_first = not (inquiry.history or inquiry.envelope or inquiry.has_file)
    return is_first and not personal.has_details(inquiry.message)


def _is_verified(reply: Reply) -> bool:
    is_public = reply.tag.risk is Risk.LOW and not (reply.effects or reply.memory.order_number)
    return reply.decision is Decision.ANSWER and bool(reply.drafts) and is_public


def _version(shop: Shop) -> Hashable:
    with shop.db.read() as session:
        counters = tuple(revisions.current(session, each) for each in Counted)
        return counters, live_version(session), load_profile(session).model_dump_json()
