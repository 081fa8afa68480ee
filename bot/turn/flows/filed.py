"""A shopper writes about a request that they have filed: to take it back, or to ask after it."""

from bot.handoff.reasons import Reason
from bot.locales import request_news
from bot.turn.dialogue import Dialogue
from bot.turn.effects import Withdrawn
from bot.turn.flows.lookups import key_of
from bot.turn.inquiry import Filed
from bot.turn.outcomes import Handoff, Step
from bot.understanding.classifier import Tag
from bot.understanding.meaning import INTENT_OF, Act, Part, Understanding
from models.approvals import Stage
from models.conversations import Risk


def withdrawal(understood: Understanding, dialogue: Dialogue) -> Step | None:
    """The whole message goes to a person, with the request."""
    if not understood.withdraws:
        return None
    parts, every = understood.parts, [each for each in dialogue.inquiry.filed if each.is_open]
    meant = [each for each in every if all(_is_of_its_order(part, each) for part in parts)] or every
    intents = {part.tag.intent for part in parts}
    named = [each for each in meant if INTENT_OF.get(each.subject.kind) in intents]
    filed = (named or meant)[-1]
    dialogue.effects.append(Withdrawn(filed.id, dialogue.inquiry.message))
    marked = request_news.marked(filed.subject, may_be_too_late=filed.stage not in (Stage.PENDING, Stage.APPROVED))
    tag = Tag(INTENT_OF.get(filed.subject.kind, parts[0].tag.intent), Risk.HIGH, 1.0)
    return Step(Handoff(Reason.REQUEST_WITHDRAWN, opening=marked), tag)


def asked_again(part: Part, dialogue: Dialogue) -> Handoff | None:
    """None for a part that asks for something else."""
    same = [each for each in dialogue.inquiry.filed if each.subject.kind is part.kind and _is_of_its_order(part, each)]
    if not same or part.details.items or dialogue.state.request:
        return None
    if not same[-1].is_open and part.act is Act.REQUEST and "?" not in part.text:
        return None  # It may well be for another order.
    return Handoff(Reason.REQUEST_OPEN, opening=request_news.still_open(same[-1].subject, same[-1].stage))


def _is_of_its_order(part: Part, filed: Filed) -> bool:
    number = part.details.order_number
    return not number or key_of(number) == key_of(filed.subject.order_name or "")
