"""The audit's claim and its draws, in the words that the command, the dashboard and Slack share."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.calibration.calibrator import NEVER
from bot.conversations import transcript
from bot.core.profile import Policy
from bot.core.text import counted, percent
from bot.trust import audit
from bot.trust.audit import ErrorClaim
from bot.trust.rule import Rule
from models.base import now
from models.conversations import Message, Role, Turn
from models.trust import Draw, Round, RoundStatus

CONTEXT = 4
HOW_COUNTED = (
    f"Only a visitor's first {audit.MOST_OF_A_VISITOR} plain answers of a day are counted or drawn. "
    "The bound holds 95% of the time."
)


@dataclass(frozen=True)
class DrawnAnswer:
    """It has no score, which would sway whoever labels it."""

    draw: Draw
    conversation_id: str
    said: list[Message]
    """The question and its answer, after a little of what came before."""
    sources: list[dict[str, Any]]


def drawn_answer(session: Session, draw: Draw) -> DrawnAnswer:
    turn = session.get_one(Turn, draw.turn_id)
    messages = transcript.messages(session, turn.conversation_id, turn.first_seq - CONTEXT - 1, turn.reply_seq)
    said = [each for each in transcript.standing(messages).values() if each.role is not Role.SYSTEM]
    return DrawnAnswer(draw, turn.conversation_id, said, turn.sources)


def at_most(claim: ErrorClaim) -> str:
    """Rounded up, so that it never claims more than is proved."""
    return percent(ceil(round(claim.at_most * 1000, 6)) / 1000)


def in_words(claim: ErrorClaim) -> str:
    if not (claim.starts_at and claim.ends_at):
        return "No drawn answer has a label yet, so nothing is proved."
    days = counted(round((claim.ends_at - claim.starts_at) / timedelta(days=1)) or 1, "day")
    is_current = now() - claim.ends_at < timedelta(days=2)
    period = f"the last {days}" if is_current else f"the {days} to {claim.ends_at - timedelta(hours=12):%Y-%m-%d}"
    return f"Of the {counted(claim.answers, 'answer')} sent in {period}, at most {at_most(claim)} were wrong."


def progress(claim: ErrorClaim) -> str:
    """What the claim rests on, and what it would take to prove the budget."""
    said = [f"Your team marked {claim.wrong} of {counted(claim.labels, 'drawn answer')} as wrong."] * bool(claim.labels)
    if claim.skipped:
        said.append(f"Until they get a label, unlabelled draws count as wrong: {claim.skipped}.")
    if claim.is_within_budget:
        return " ".join([*said, f"That is within the budget of {percent(claim.budget)}."])
    more = counted(claim.more_labels, "more label")
    return " ".join([*said, f"Proving the budget of {percent(claim.budget)} takes about {more}, if all are right."])


def as_json(claim: ErrorClaim) -> dict[str, object]:
    moments = {name: value.isoformat() for name, value in vars(claim).items() if isinstance(value, datetime)}
    return vars(claim) | moments | {"is_within_budget": claim.is_within_budget}


def rule_in_words(rule: Rule) -> str:
    if rule.policy is Policy.TOKEN_RULE:
        return "A draft is sent if its mean token probability is 0.80 or more. This ignores the budget."
    if rule.threshold == NEVER:
        return "No threshold is expected to keep to this budget, so no draft is sent as a plain answer."
    return f"A draft is sent as a plain answer from {percent(rule.threshold)} confidence."


def past_certificates(session: Session) -> list[str]:
    """What the rounds of earlier releases found, the latest first."""
    said = []
    for each in session.scalars(select(Round).order_by(Round.id.desc())):
        if found := each.result:
            ending = "Certified" if each.status is RoundStatus.CERTIFIED else "Not certified"
            said.append(
                f"{ending} on {each.ended_at:%Y-%m-%d}, for {each.model}. Of {found['answers']} drafts from "
                f"{percent(found['threshold'])} confidence, {found['wrong']} were wrong: at most "
                f"{percent(found['bound'])}, against a budget of {percent(each.budget)}."
            )
    return said
