"""A refund's amount, as a person types it."""

import re
from decimal import Decimal

from actions.money import Money
from bot.conversations import transcript
from bot.core.errors import CandorError
from bot.desk import remarks
from models.approvals import Approval

LONGEST_REASON = 1000


def read(typed: str, most: Money) -> Decimal:
    if not re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,3})?", plain := typed.strip().lstrip("$€£")):
        raise CandorError(f"Write the amount in {most.currency} with digits and a point, like 12.50.")
    given = Money(Decimal(plain), most.currency)
    if given.rounded() != given:
        raise CandorError(f"That has more decimals than {most.currency} does.")
    if not 0 < given.amount <= most.amount:
        raise CandorError(f"The amount must be more than nothing, and at most {most}.")
    return given.rounded().amount


def for_the_shopper(typed: str) -> str:
    """A reason, without any note to the team."""
    said, _ = remarks.split(typed, marked_only=False)
    return transcript.checked(said, LONGEST_REASON) if said else ""


def change(approval: Approval, amount: Decimal, reason: str) -> None:
    approval.full_amount = approval.full_amount or (approval.amount if approval.items else None)
    if amount != approval.amount or reason:
        approval.amount, approval.explanation = amount, for_the_shopper(reason)


def require_a_reason(amount: Decimal, full_amount: Decimal | None, reason: str) -> None:
    if (full_amount is None or amount < full_amount) and not for_the_shopper(reason):
        raise CandorError("That is a partial refund, so give a reason that the shopper will read.")
