"""What an approver's buttons do, by the name that Slack and the inbox both use."""

import secrets
from decimal import Decimal

from sqlalchemy.orm import Session

from actions import rules
from actions.changes import action_name
from actions.money import Money
from bot.approvals import amounts, lifecycle, request_text
from bot.approvals.amounts import LONGEST_REASON
from bot.conversations import transcript
from bot.core.errors import CandorError
from bot.core.text import is_link
from bot.desk import remarks, states
from bot.locales import request_news, returns
from bot.locales.grammar import joined, quoted
from models.approvals import Approval, Kind, Stage
from models.base import now
from models.conversations import Conversation, State
from models.people import Agent

NO_UNDOING = "This cannot be undone."
CANNOT_BE_UNDONE = ("approve", "retry", "refund_rest")


def offered(approval: Approval) -> dict[str, str]:
    """The buttons, with their labels."""
    withdrawing = {"close_withdrawn": "Close as withdrawn"} if approval.later_words else {}
    match approval.stage:
        case Stage.PENDING:
            stopping = {"stop_rule": "Stop the rule"} if approval.awaits_its_rule else {}
            return _approving(approval) | {"deny": "Deny"} | withdrawing | stopping
        case Stage.BY_HAND:
            is_priced = approval.kind is Kind.RETURN and approval.price is not None
            refunding = {"refund_return": "It has come back"} if is_priced else {}
            is_half_made = approval.kind in (Kind.CANCEL, Kind.ADDRESS, Kind.EDIT) and approval.note
            finishing = {"mark_done": "Close without a refund" if is_priced else "It is done", "deny": "Call it off"}
            return refunding | finishing | ({} if is_half_made else withdrawing)
        case Stage.UNKNOWN:
            return {"mark_done": "It went through", "retry": "It did not: try again", "deny": "Call it off"}
        case Stage.DONE if approval.rest and approval.identity and not approval.followed_by:
            return {"refund_rest": f"Refund the other {Money(approval.rest, approval.currency)}"}
    return {}


def may_press(agent: Agent, approval: Approval, button: str) -> bool:
    """Any agent may press a button that sends nothing to the store, and refuses the shopper nothing."""
    is_a_to_do = approval.stage is Stage.BY_HAND and button in ("mark_done", "refund_return")
    only_stops_it = button == "stop_rule" or (button == "close_withdrawn" and approval.is_withdrawn)
    return agent.may_approve or is_a_to_do or only_stops_it


def warning(approval: Approval, button: str) -> str:
    """What a button asks before it acts, if anything."""
    if button not in CANNOT_BE_UNDONE:
        return ""
    rest = f"Refund {Money(approval.rest, approval.currency)} more for {approval.order_name}"
    what = rest if button == "refund_rest" else f"Approve: {request_text.title(approval)}"
    written = "The shopper has written since, so read that first." if approval.later_words else ""
    return joined(f"{what}.", "The shopper has taken it back." if approval.is_withdrawn else written, NO_UNDOING)


def find(
    session: Session, conversation: Conversation, agent: Agent, button: str, number: int, version: int
) -> Approval:
    """The request that a button is for, if this agent may still press it."""
    approval = session.get(Approval, number, populate_existing=True)
    if not approval or approval.conversation_id != conversation.id:
        raise CandorError("This conversation has no such request.")
    if not may_press(agent, approval, button):
        raise CandorError("You may not decide requests. A manager can allow it under People.")
    if (approval.version != version and button != "stop_rule") or button not in offered(approval):
        moved_on = f"That request has moved on. {request_text.status(approval)}."
        raise CandorError(joined(moved_on, request_text.warning(approval)))
    return approval


def confirmation(approval: Approval, typed: str, reason: str) -> str:
    """What a new amount would do, to be shown before it is approved."""
    amount = amounts.read(typed, Money(approval.refundable, approval.currency))
    full_amount = (approval.full_amount or approval.amount) if approval.items else None
    amounts.require_a_reason(amount, full_amount, reason)
    before, said = Money(approval.amount or Decimal(0), approval.currency), amounts.for_the_shopper(reason)
    return joined(
        f"Refund {Money(amount, approval.currency)} for {approval.order_name}, in place of {before}?",
        NO_UNDOING,
        f"The shopper will read: {quoted(said)}" if said else "",
    )


def decide(
    session: Session,
    conversation: Conversation,
    agent: Agent,
    approval: Approval,
    button: str,
    typed: str = "",
    reason: str = "",
) -> None:
    """`typed` is the new amount, a label's link, or the reason for a denial. `reason` is for the new amount."""
    if button == "stop_rule":
        approval.rule_stopped_at = now()
        leave_to_a_person(session, conversation, approval, f"{agent.name} stopped the standing rule")
        return
    states.note_reply(session, conversation, agent)
    match button:
        case "deny":
            _deny(session, conversation, agent, approval, transcript.checked(typed, LONGEST_REASON))
        case "mark_done":
            lifecycle.advance(session, conversation, approval, Stage.DONE, by=agent)
        case "close_withdrawn":
            lifecycle.advance(session, conversation, approval, Stage.WITHDRAWN, by=agent)
        case "refund_rest":
            rest = _refund_after(session, conversation, approval, approval.rest, request_news.THE_REST)
            _approve(session, conversation, agent, rest)
        case "refund_return":
            _refund_a_return(session, conversation, agent, approval)
        case "change_amount":
            amounts.change(approval, amounts.read(typed, Money(approval.refundable, approval.currency)), reason)
            _approve(session, conversation, agent, approval)
        case "approve_with_label":
            approval.label = _link(typed)
            _approve(session, conversation, agent, approval)
        case _:
            _approve(session, conversation, agent, approval)


def leave_to_a_person(session: Session, conversation: Conversation, approval: Approval, why: str) -> None:
    approval.rule_id = None
    lifecycle.advance(session, conversation, approval, Stage.PENDING, note=why)


def is_plain(approval: Approval) -> bool:
    """Whether it may be approved together with others."""
    is_untried = approval.stage is Stage.PENDING and not approval.note
    return is_untried and approval.passes_every_check and not approval.later_words


def _approving(approval: Approval) -> dict[str, str]:
    failed = [each for each in approval.checks if not each["passed"]]
    if any(each["binding"] for each in failed):
        return {}
    label = "Approve anyway" if approval.is_withdrawn else "Approve as an exception" if failed else "Approve"
    if approval.kind is Kind.REFUND:
        return {"approve": label, "change_amount": "Change amount"}
    return {"approve": label} | (
        {"approve_with_label": "Approve with a label"} if approval.kind.sends_goods_back else {}
    )


def _approve(session: Session, conversation: Conversation, agent: Agent, approval: Approval) -> None:
    if approval.is_withdrawn:
        states.owe_a_reply(session, conversation)
    approval.approver, approval.later_words, approval.is_withdrawn = agent, [], False
    lifecycle.advance(session, conversation, approval, Stage.APPROVED, by=agent)


def _deny(session: Session, conversation: Conversation, agent: Agent, approval: Approval, reason: str) -> None:
    """A no is worth a conversation, so it takes one that nobody has. In a colleague's, the notice gives the reason."""
    if not (said := amounts.for_the_shopper(reason)):
        raise CandorError("Give a reason that the shopper will read.")
    states.call_back(session, conversation)
    states.owe_a_reply(session, conversation)
    if conversation.state is State.WAITING:
        states.take(session, conversation, agent)
    is_holder = states.holds(conversation, agent)
    approval.explanation = "" if is_holder else said
    lifecycle.advance(session, conversation, approval, Stage.DENIED, by=agent, note=reason)
    if is_holder:
        remarks.reply(session, conversation, agent, reason, key=f"denial {approval.id}")
    elif conversation.agent:
        states.hint(session, conversation, conversation.agent, f"{agent.name} denied it, and the shopper read: {said}")


def _refund_a_return(session: Session, conversation: Conversation, agent: Agent, approval: Approval) -> None:
    owed = Money((approval.price or Decimal(0)) - (approval.fee or 0), approval.currency).rounded()
    amount = min(owed.amount, approval.refundable)
    if amount <= 0:
        raise CandorError("There is nothing to refund for these items. Mark the return as done.")
    lifecycle.advance(session, conversation, approval, Stage.DONE, by=agent, said=returns.HAS_COME_BACK)
    deducted = returns.fee_deducted(str(Money(approval.fee, approval.currency))) if approval.fee else ""
    lifecycle.announce(session, conversation, _refund_after(session, conversation, approval, amount, deducted))


def _refund_after(
    session: Session, conversation: Conversation, earlier: Approval, amount: Decimal, explanation: str
) -> Approval:
    """It starts from the earlier request's checks. They run again before any money moves."""
    same = "order_id order_name identity items reason raised_by currency refunded refundable checked_at".split()
    refund = Approval(key=secrets.token_hex(16), kind=Kind.REFUND, action=action_name(Kind.REFUND), amount=amount)
    for name in (*same, "later_words", "is_withdrawn"):
        setattr(refund, name, getattr(earlier, name))
    refund.explanation, refund.is_follow_up = explanation, True
    # An exception for earlier refunds does not carry over, since more may have been paid since.
    refund.checks = [each for each in earlier.checks if each["name"] != rules.EARLIER_REFUNDS]
    if earlier.kind is Kind.REFUND and earlier.covers_its_items:
        refund.items = []
    if not lifecycle.file(session, conversation, refund, None):
        raise CandorError("Those items have another open request. Decide that one first.")
    earlier.followed_by, earlier.version = refund.id, earlier.version + 1
    return refund


def _link(typed: str) -> str:
    if not is_link(typed.strip()):
        raise CandorError("Give the label's link, starting with https://.")
    return transcript.checked(typed, LONGEST_REASON)
