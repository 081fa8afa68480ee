"""From a request's details to the approval that a person will see."""

from decimal import Decimal

from actions import rules
from actions.identity import Identity
from actions.money import Money
from actions.stores import StoreOrder
from bot.approvals import lifecycle, return_terms, rule_checks
from bot.knowledge.catalogue.versions import title_of
from bot.locales import obstacles, requests, swaps
from bot.locales.grammar import joined, listed
from bot.turn.dialogue import Dialogue
from bot.turn.effects import Proposal
from bot.turn.flows import caveats, contradictions
from bot.turn.flows.selection import Selection, spread
from bot.turn.flows.swaps import Swaps
from bot.turn.inquiry import Filed
from bot.turn.tasks import Request
from models.approvals import Approval, Kind


def propose(
    request: Request,
    order: StoreOrder | None,
    identity: Identity | None,
    selection: Selection,
    settled: Swaps | None,
    dialogue: Dialogue,
) -> tuple[Proposal, str]:
    """With a summary for the shopper. It holds no refund's sum, since that is the approver's to decide."""
    kind = request.kind
    items, in_words = _items(kind, order, identity, selection, settled)
    wanted = request.wanted if kind in (Kind.EXCHANGE, Kind.CUSTOM) and not settled else ""
    address = request.address if kind is Kind.ADDRESS else None
    with dialogue.shop.db.read() as session:
        approval = lifecycle.drafted(session, kind, order, identity, items, settled.new_items if settled else None)
    approval.reason = request.reason + (f" (wants instead: {wanted})" if wanted and kind is Kind.EXCHANGE else "")
    approval.address = vars(address) if address else None
    approval.caveat = caveats.for_lines(kind, selection.picked, dialogue.shop)
    taken_in = contradictions.added_to(kind, order, identity, dialogue) if order and identity else None
    replaced = contradictions.replaced_by(approval, taken_in, dialogue)
    summary = requests.summary(
        kind,
        items=in_words,
        order=approval.order_name,
        wanted=wanted,
        address=str(address or ""),
        reason=request.reason,
        in_place_of=[contradictions.in_words(each, approval) for each in replaced],
    )
    return Proposal(approval, order, tuple(each.id for each in replaced)), summary


def terms(proposal: Proposal, identity: Identity | None, selection: Selection, dialogue: Dialogue) -> str:
    approval, order, shop = proposal.approval, proposal.order, dialogue.shop
    if not (order and identity):
        return ""
    caveat = approval.caveat
    if not identity.sees_details:  # A rule that was found by the order's items would show what they are.
        caveat = caveats.for_words(approval.kind, [each.words for each in selection.picked.values()], shop)
    with shop.db.read() as session:
        of_a_return = return_terms.in_words(session, approval, order, may_be_ruled_out=bool(caveat))
    replaced = (each for each in dialogue.filed if each.id in proposal.replaces and identity.sees_details)
    return joined(
        obstacles.ruled_out(caveat) if caveat else "",
        of_a_return,
        _balance(approval.balance, order) if approval.kind is Kind.EDIT or approval.has_new_items else "",
        *(_balance_of_the_rest(each, approval, order) for each in replaced),
    )


def _items(
    kind: Kind, order: StoreOrder | None, identity: Identity | None, selection: Selection, settled: Swaps | None
) -> tuple[dict[str, int], str]:
    if order and identity and identity.sees_details and kind is Kind.CANCEL:
        return {}, listed(list(dict.fromkeys(map(title_of, selection.lines))))
    if not (order and identity and kind.names_items):
        return {}, ""
    if settled:
        return settled.items, settled.in_words(kind, order)
    each_line = (pair for line in selection.picked for pair in spread(line, selection.quantity(line), order.lines))
    return {line.id: quantity for line, quantity in each_line}, selection.in_words(is_proved=identity.sees_details)


def _balance(balance: Decimal | None, order: StoreOrder) -> str:
    if not balance:
        return swaps.PRICE_UNKNOWN if balance is None else swaps.SAME_PRICE
    return swaps.balance(str(Money(abs(balance), order.currency)), is_owed=balance > 0, is_paid=order.paid > 0)


def _balance_of_the_rest(earlier: Filed, approval: Approval, order: StoreOrder) -> str:
    """What is left of an earlier swap may cost more than the whole of it did."""
    left = lifecycle.left_of(earlier.subject.kind, earlier.items, approval)
    if not (new_items := rule_checks.new_items(left)):
        return ""
    balance = rules.balance(order, {item["id"]: item["quantity"] for item in left}, new_items)
    return joined(swaps.the_rest_stands(earlier.subject.kind), _balance(balance, order))
