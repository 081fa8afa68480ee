"""Why the bot decided as it did, for the panel in the demo's storefront. A real shop never tells a shopper this."""

from typing import Any

from fastapi import APIRouter, HTTPException
from sqlalchemy import select

from bot.conversations.reasons import in_words
from bot.core import intents
from bot.trust.signals import SIGNALS
from bot.web.chat import Own
from bot.web.site import ThisSite
from models.conversations import Message, Turn, TurnStatus

router = APIRouter(include_in_schema=False)

SHOWN = ("answers", "retrieval", "support", "agreement")


@router.get("/demo/conversations/{conversation_id}/why")
def why(own: Own, site: ThisSite) -> dict[str, Any]:
    with site.db.read() as session:
        done = select(Turn).filter_by(conversation_id=own, status=TurnStatus.DONE).order_by(Turn.id.desc())
        if not site.shop.profile().is_demo or not (turn := session.scalars(done).first()):
            raise HTTPException(404)
        asked, labels = session.get_one(Message, (own, turn.last_seq)).text, intents.own_labels(session)
    return {
        "question": asked,
        "decision": turn.decision,
        "reason": in_words(turn.reasons[0]),
        "intent": intents.label(turn.intent or "", labels),
        "risk": turn.risk,
        "confidence": turn.confidence if turn.signals else None,
        "threshold": site.shop.rule().threshold,
        "signals": {SIGNALS[name].label: value for name in SHOWN if (value := turn.signals.get(name)) is not None},
    }
