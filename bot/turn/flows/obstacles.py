"""What can't be done with an order is said before anything is filed, with what can."""

from actions import rules
from actions.stores import Progress, StoreOrder
from bot.conversations.reasons import Reason
from bot.locales import obstacles as words
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.outcomes import ASK_THE_TEAM, Ask, Choice, Handoff
from bot.turn.tasks import Request
from bot.understanding.commands import INTENT_OF, RequestKind, StartRequest
from models.approvals import Kind

COUNTERPARTS = {Kind.EXCHANGE: Kind.EDIT, Kind.EDIT: Kind.EXCHANGE}
"""Shoppers say "exchange" and "change" alike. Whether the order has shipped decides which it is."""
INSTEAD: dict[Kind, tuple[RequestKind, ...]] = {
    Kind.CANCEL: (Kind.RETURN,),
    Kind.RETURN: (Kind.CANCEL, Kind.EDIT),
    Kind.REFUND: (Kind.CANCEL,),
}


def allows(kind: Kind, order: StoreOrder) -> bool:
    """Or its counterpart."""
    return _is_allowed(kind, order) or _is_allowed(COUNTERPARTS.get(kind, kind), order)


def suited(request: Request, order: StoreOrder) -> Request:
    if _is_allowed(request.kind, order) or not allows(request.kind, order):
        return request
    kind = COUNTERPARTS[request.kind]
    return request.but(kind=kind, intent=INTENT_OF[kind])


def in_the_way(request: Request, order: StoreOrder, dialogue: Dialogue) -> Ask | Handoff | None:
    """It ends the request."""
    if _is_allowed(request.kind, order):
        return None
    dialogue.stop_asking()
    if len(dialogue.own_orders) > 1:  # Their next try is likelier to be for another.
        dialogue.remember(order_number=None)
    if order.progress is Progress.UNCLEAR:
        return Handoff(Reason.REQUEST_UNFINISHED)
    why = words.cannot(request.kind, order.name, order.progress)
    is_on_its_way = request.kind is Kind.ADDRESS and order.progress in rules.SHIPPED  # A carrier may redirect it.
    if is_on_its_way or order.progress is Progress.PARTLY_SHIPPED:
        return Handoff(Reason.HIGH_RISK, opening=why)
    instead = [kind for kind in INSTEAD.get(request.kind, ()) if _is_allowed(kind, order)]
    items = tuple(item for items in request.picks for item in items)
    same = {"order_number": order.name, "reason": request.reason, "items": items}
    choices = [Choice(words.INSTEAD[kind], StartRequest(kind=kind).model_copy(update=same)) for kind in instead]
    return Ask(Reason.NOT_POSSIBLE, joined(why, *(words.CAN[kind] for kind in instead[:1])), (*choices, ASK_THE_TEAM))


def _is_allowed(kind: Kind, order: StoreOrder) -> bool:
    return kind not in rules.ALLOWED_WHILE or order.progress in rules.ALLOWED_WHILE[kind]
