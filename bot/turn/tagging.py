"""The tags that a handoff gets from its intent and its products."""

from sqlalchemy.orm import Session

from bot.conversations.reasons import Reason, gravity
from bot.core import intents
from bot.desk import tags
from bot.knowledge.catalogue import fields, versions
from bot.turn.reply import Reply
from bot.understanding.house_rules import load_house_rules
from models.conversations import Conversation

SAY_NOTHING = (intents.SMALL_TALK, intents.OFF_TOPIC)


def tag(session: Session, conversation: Conversation, reply: Reply) -> None:
    names = dict.fromkeys(_products(session, reply), 0)
    intent = load_house_rules(session).intents().get(reply.tag.intent)
    if intent and intent.name not in SAY_NOTHING:
        weight = gravity(Reason.CASE if intent.collects else reply.reason, intent.name)
        names = {intent.tag or intent.label: weight, **names}
    tags.add(session, conversation, {tags.name_of(name): weight for name, weight in names.items()})


def _products(session: Session, reply: Reply) -> list[str]:
    """Their titles: of the one that was asked about, or of those in a request."""
    if (proposal := reply.proposal) and proposal.order:
        ids = {item["id"] for item in proposal.approval.items or ()}
        return [versions.title_of(line) for line in proposal.order.lines if line.id in ids]
    product = fields.live_product(session, reply.product) if reply.product else None
    return [product.title] if product else []
