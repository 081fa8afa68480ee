"""What becomes of a request, as its shopper is told."""

from dataclasses import dataclass

from bot.locales.grammar import joined
from bot.locales.requests import NOUNS, filed, may_ship
from models.approvals import Kind, Stage

THE_REST = "That is the rest of your refund."
TAKES_DAYS = "It can take a few days to reach your account."


@dataclass(frozen=True)
class Subject:
    """A request, as far as its shopper may know it."""

    kind: Kind
    order_name: str | None
    amount: str = ""
    """Empty where the sum is withheld."""
    is_partial: bool = False
    explanation: str = ""

    @property
    def name(self) -> str:
        noun = "partial refund" if self.is_partial else NOUNS[self.kind]
        return f"{noun} for order {self.order_name}" if self.order_name else noun

    @property
    def why(self) -> str:
        return reason(self.explanation) if self.is_partial else self.explanation


def reason(words: str) -> str:
    return f"The team's reason: “{words}”" if words else ""


def raised(subject: Subject, agent: str, *, is_amended: bool) -> str:
    return joined(f"{agent} has {'updated' if is_amended else 'put in'} your {subject.name}.", filed(subject.kind))


def under_way(subject: Subject, stage: Stage) -> str:
    """Nothing, at a stage that the shopper is not told of."""
    is_money = subject.kind is Kind.REFUND
    by_hand = "The team will send the money" if is_money else "The team will see to it"
    progress = {
        Stage.BY_HAND: f"is approved. It hasn't been made yet. {by_hand}, and confirm here.",
        Stage.ACCEPTED: "is approved, and the store is processing it."
        + (" That can take up to two business days, and we'll confirm here." if is_money else ""),
        Stage.UNKNOWN: "is approved, but isn't confirmed yet. The team is looking into it.",
    }
    if stage not in progress:
        return ""
    why = subject.why if subject.is_partial else ""
    return joined(f"Your {subject.name} {progress[stage]}", may_ship(subject.kind), why)


def approved(subject: Subject) -> str:
    return f"Your {subject.name} is approved."


def done(subject: Subject) -> str:
    order = f"order {subject.order_name}"
    match subject.kind:
        case Kind.REFUND if subject.is_partial:
            part = f"We've refunded {subject.amount or 'part'} of {order}, so this is a partial refund."
            return joined(part, TAKES_DAYS, subject.why)
        case Kind.REFUND:
            whole = f"{subject.amount} of {order}" if subject.amount else f"you for {order}"
            return joined(f"We've refunded {whole}.", subject.why, TAKES_DAYS)
        case Kind.CANCEL:
            return joined(f"We've canceled {order}.", subject.why)
        case Kind.ADDRESS:
            return f"We've changed the delivery address of {order}."
        case Kind.EDIT:
            return f"We've changed the items of {order}."
    return f"Your {subject.name} is complete."


def paid_back(amount: str) -> str:
    return f"We've refunded {amount or 'what you paid'}. {TAKES_DAYS}"


def canceled_but_not_refunded(order_name: str | None) -> str:
    return (
        f"We've canceled order {order_name}. Its refund hasn't been made yet. The team will send it, and confirm here."
    )


def edited_but_not_settled(order_name: str | None) -> str:
    return f"We've changed the items of order {order_name}. The team will settle the difference in price with you."


def failed(subject: Subject) -> str:
    return f"Your {subject.name} didn't go through. The team will follow up here."


def denied(subject: Subject, *, had_started: bool) -> str:
    verdict = "has been called off" if had_started else "was not approved"
    return joined(f"Your {subject.name} {verdict}.", reason(subject.explanation))


def withdrawn(subject: Subject) -> str:
    return f"Your {subject.name} is withdrawn, as you asked."


def marked(subject: Subject, *, may_be_too_late: bool) -> str:
    taken_back = f"I've marked your {subject.name} as withdrawn."
    return joined(taken_back, "It was approved already, so it may be too late to stop." if may_be_too_late else "")


def reinstated(subject: Subject) -> str:
    return f"No problem, your {subject.name} is back on."


def still_open(subject: Subject, stage: Stage) -> str:
    if stage is Stage.DONE:
        return f"Your {subject.name} is done."
    progress = "is waiting for a person's approval" if stage is Stage.PENDING else "is approved, and isn't finished yet"
    return f"Your {subject.name} {progress}."
