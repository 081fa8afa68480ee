"""From a request's details to the approval that a person will see."""

from actions.identity import Identity
from actions.stores import StoreOrder
from bot.approvals import lifecycle, return_terms
from bot.locales import requests
from bot.turn.dialogue import Dialogue
from bot.turn.effects import Proposal
from bot.turn.flows.selection import Selection
from bot.turn.inquiry import Filed
from bot.turn.shop import Shop
from bot.turn.tasks import Request
from models.approvals import Approval, Kind, Stage


def propose(
    request: Request, order: StoreOrder | None, identity: Identity | None, selection: Selection, dialogue: Dialogue
) -> tuple[Proposal, str]:
    """With a summary for the shopper. It holds no sum, since the sum is the approver's to decide."""
    kind = request.kind
    items = {line.id: selection.quantity(line) for line in selection.picked} if kind.is_about_items else {}
    wanted = request.wanted if kind in (Kind.EXCHANGE, Kind.CUSTOM) else ""
    address = request.address if kind is Kind.ADDRESS else None
    with dialogue.shop.db.read() as session:
        approval = lifecycle.drafted(session, kind, order, identity, items)
    approval.reason = request.reason + (f" (wants instead: {wanted})" if wanted and kind is Kind.EXCHANGE else "")
    approval.address = vars(address) if address else None
    replaced = _replaced_by(approval, dialogue)
    summary = requests.summary(
        kind,
        items=selection.in_words(is_proved=bool(identity and identity.sees_details)) if items else "",
        order=approval.order_name,
        wanted=wanted,
        address=str(address or ""),
        reason=request.reason,
        in_place_of=replaced.subject.kind if replaced else None,
    )
    return Proposal(approval, order, replaced.id if replaced else None), summary


def terms(proposal: Proposal, shop: Shop) -> str:
    if not proposal.order:
        return ""
    with shop.db.read() as session:
        return return_terms.in_words(session, proposal.approval, proposal.order)


def _replaced_by(approval: Approval, dialogue: Dialogue) -> Filed | None:
    """The shopper's own undecided request that this one takes the place of, with nothing of it left out."""
    lines = {item["id"]: item["quantity"] for item in approval.items}
    for filed in dialogue.inquiry.filed:
        if filed.stage is not Stage.PENDING or filed.subject.order_name != approval.order_name:
            continue
        if filed.subject.kind is approval.kind is Kind.ADDRESS:
            return filed
        is_covered = all(lines.get(line, 0) >= quantity for line, quantity in filed.lines.items())
        is_another_remedy = filed.subject.kind is not approval.kind and is_covered
        if lines.keys() & filed.lines.keys() and (is_another_remedy or filed.is_withdrawn):
            return filed
    return None
