"""A shopper writes about a request that is filed and not yet done: to take it back, or to ask for it again."""

from bot.handoff.reasons import Reason
from bot.locales import request_news
from bot.turn.dialogue import Dialogue
from bot.turn.effects import Withdrawn
from bot.turn.flows.lookups import key_of
from bot.turn.inquiry import Filed
from bot.turn.outcomes import Handoff
from bot.understanding.meaning import INTENT_OF, Act, Part
from models.approvals import Stage


def reply_to(part: Part, dialogue: Dialogue) -> Handoff | None:
    """None for a part that is about something else."""
    meant = [each for each in dialogue.inquiry.filed if _is_of_its_order(part, each)]
    if not meant or dialogue.state.request or dialogue.state.finding_order:
        return None
    if part.act is Act.DROP:
        named = [each for each in meant if INTENT_OF.get(each.subject.kind) == part.tag.intent]
        return _withdrawn((named or meant)[-1], dialogue)
    same = [each for each in meant if each.subject.kind is part.kind]
    if part.act is Act.REQUEST and same and not part.details.items:
        dialogue.effects.append(Withdrawn(same[-1].id, is_withdrawn=False))
        return Handoff(Reason.REQUEST_OPEN, opening=request_news.still_open(same[-1].subject, same[-1].stage))
    return None


def _is_of_its_order(part: Part, filed: Filed) -> bool:
    number = part.details.order_number
    return not number or key_of(number) == key_of(filed.subject.order_name or "")


def _withdrawn(filed: Filed, dialogue: Dialogue) -> Handoff:
    dialogue.effects.append(Withdrawn(filed.id))
    may_be_too_late = filed.stage not in (Stage.PENDING, Stage.APPROVED)
    return Handoff(
        Reason.REQUEST_WITHDRAWN, opening=request_news.marked(filed.subject, may_be_too_late=may_be_too_late)
    )
