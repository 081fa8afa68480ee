"""While the shop's own model is down or over its cap, another drafts, so that agents are not flooded."""

import logging
import threading
import time
from dataclasses import dataclass, replace

from bot import runtime
from bot.conversations.reasons import Reason
from bot.core.errors import CandorError
from bot.jobs import spending
from bot.jobs.spending import Purse
from bot.llm.meter import Meter, metering
from bot.llm.model import ModelFailed
from bot.turn import pipeline
from bot.turn.answer_cache import AnswerCache
from bot.turn.check_request import Check
from bot.turn.inquiry import Inquiry
from bot.turn.reply import Reply
from bot.turn.shop import Shop
from bot.turn.text_check import Checked, check_text, verify_text
from models.conversations import Decision

log = logging.getLogger(__name__)

REST = 30.0
"""Seconds for which a model that failed is left alone, so that not every shopper waits out its timeout."""
LONGEST_REST = 600.0
MOST_UNUSABLE = 3
"""One refused or empty reply is about its message. So many in a row are about the model, or the account."""


@dataclass(frozen=True)
class Handled:
    reply: Reply
    shop: Shop
    """The one whose model drafted, and whose calibration judged."""
    cost: float = 0.0
    trouble: str | None = None
    """Why the shop's own model was of no use."""


class Responder:
    def __init__(self, shop: Shop) -> None:
        settings = shop.settings
        self.shop, self._outage, self._rests_until, self._unusable = shop, "", 0.0, 0
        self._downloading = threading.Lock()
        self.auditioning = threading.Lock()
        """Held during the model's first audition, since a turn before its end would fetch every local model."""
        self._cache = AnswerCache(settings.answer_cache_hours)
        if not shop.model.has_a_price:
            log.warning(
                "%s has no known price, so the cap counts it as a dear one. Set CANDOR_MODEL_PRICES", shop.model.name
            )
        has_one = not shop.model.is_local and settings.fallback_model != "none"
        self.fallback = shop.with_model(settings.fallback_model, settings.fallback_api_base) if has_one else None

    def respond(self, inquiry: Inquiry) -> Handled:
        with self.auditioning:
            pass
        shop, fallback, trouble = self.shop, self.fallback, self.known_trouble()
        purse = Purse(shop.db, shop.settings, visitor=inquiry.visitor or inquiry.conversation)
        reply = None
        with metering(purse) as meter:
            if not (trouble and fallback):
                reply = self._cache.respond(inquiry, shop)
                if meter.refusal:
                    trouble = self.known_trouble()
                elif not trouble and (trouble := self._new_trouble(reply, meter)):
                    self._outage, self._rests_until = trouble, time.monotonic() + _rest_after(meter)
            if (trouble or meter.refusal) and fallback and self._is_ready(fallback):
                meter.purse = replace(purse, account=spending.FALLBACK)
                shop, reply = fallback, pipeline.respond(inquiry, fallback)
        reply = reply or pipeline.without_a_model(inquiry)
        if reply.reason is Reason.MODEL_FAILED and not meter.refusal:
            trouble = trouble or _unusable(shop, meter)
        return Handled(reply, shop, sum(meter.charges), trouble)

    def check(self, request: Check) -> Checked:
        """By the shop's trusted model or, while there is none to use, by the local judges."""
        shop = self.shop
        if shop.is_trusted() and not self.known_trouble():
            with metering(Purse(shop.db, shop.settings)):
                try:
                    return verify_text(request, shop)
                except ModelFailed as failure:
                    log.warning("%s could not check a text, so the local judges did: %s", shop.model.name, failure)
        return check_text(request, shop.encoders)

    def _is_ready(self, fallback: Shop) -> bool:
        """Its models take minutes to download, so the shoppers who first need them get a person meanwhile."""
        if fallback.is_trusted() or runtime.are_all_downloaded():
            return True
        if self._downloading.acquire(blocking=False):
            threading.Thread(target=self._download, args=[fallback], name="fallback's download", daemon=True).start()
        return False

    def _download(self, fallback: Shop) -> None:
        try:
            fallback.load_models()
        except CandorError as error:
            log.error("The fallback cannot be used: %s", error)
        finally:
            self._downloading.release()

    def _new_trouble(self, reply: Reply, meter: Meter) -> str | None:
        if meter.outage and reply.decision is Decision.ESCALATE:
            return f"{self.shop.model.name} failed with {meter.outage}"
        if reply.reason is not Reason.MODEL_FAILED:
            self._unusable = 0 if meter.charges else self._unusable
            return None
        self._unusable += 1
        return _unusable(self.shop, meter) if self._unusable >= MOST_UNUSABLE else None

    def known_trouble(self) -> str | None:
        if not self.shop.model.is_local:
            with self.shop.db.read() as session:
                if spending.today(session, spending.MODEL) >= (cap := self.shop.settings.daily_cap):
                    return f"Today's cap of ${cap:,.2f} is reached"
        return self._outage if self.fallback and time.monotonic() < self._rests_until else None


def _rest_after(meter: Meter) -> float:
    return REST if meter.retry_after is None else min(meter.retry_after, LONGEST_REST)


def _unusable(shop: Shop, meter: Meter) -> str:
    fault = f"failed with {meter.complaint}" if meter.complaint else "gave no usable reply"
    return f"{shop.model.name} {fault}"
