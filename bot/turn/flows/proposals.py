"""From a request's details to the approval that a person will see."""

from dataclasses import replace

from actions.identity import Identity
from actions.stores import StoreOrder
from bot.handoff import approvals, return_terms
from bot.locales import requests
from bot.turn.effects import Proposal
from bot.turn.flows.selection import Selection
from bot.turn.shop import Shop
from bot.turn.state import Request
from models.approvals import Kind


def propose(
    request: Request, order: StoreOrder | None, identity: Identity | None, selection: Selection, shop: Shop
) -> tuple[Proposal, str]:
    """With a summary for the shopper. It holds no sum, since the sum is the approver's to decide."""
    kind = request.kind
    items = {line.id: selection.quantity(line) for line in selection.picked} if kind.is_about_items else {}
    wanted = request.wanted if kind in (Kind.EXCHANGE, Kind.CUSTOM) else ""
    address = request.address if kind is Kind.ADDRESS else None
    if address and not address.country and order and order.address:  # Schema 0007 left the country out.
        address = replace(address, country=order.address.country)
    with shop.db.read() as session:
        approval = approvals.drafted(session, kind, order, identity, items)
    approval.reason = request.reason + (f" (wants instead: {wanted})" if wanted and kind is Kind.EXCHANGE else "")
    approval.address = vars(address) if address else None
    summary = requests.summary(
        kind,
        items=selection.in_words(is_proved=bool(identity and identity.sees_details)) if items else "",
        order=approval.order_name,
        wanted=wanted,
        address=str(address or ""),
        reason=request.reason,
    )
    return Proposal(approval, order), summary


def terms(proposal: Proposal, shop: Shop) -> str:
    if not proposal.order:
        return ""
    with shop.db.read() as session:
        return return_terms.in_words(session, proposal.approval, proposal.order)
