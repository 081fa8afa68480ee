"""The certificate and the open round, in the words that the command and the dashboard share."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from bot.calibration.calibrator import NEVER
from bot.calibration.certifying import ThresholdResult
from bot.core.profile import Policy
from bot.core.text import percent
from bot.trust import rounds
from bot.trust.standing import Standing, Status
from models.trust import Round, RoundStatus


@dataclass(frozen=True)
class RoundProgress:
    status: RoundStatus
    done: int
    """Conversations collected, or draws labelled."""
    size: int
    words: str


def rule_in_words(standing: Standing) -> str:
    if standing.rule.policy is Policy.TOKEN_RULE:
        return "A draft is sent if its mean token probability is 0.80 or more. This ignores the budget."
    if standing.rule.threshold == NEVER:
        return "No threshold is expected to keep to this budget, so no draft is sent as a plain answer."
    return f"A draft is sent as a plain answer from {percent(standing.rule.threshold)} confidence."


def result_in_words(ended: Round) -> str:
    found = ThresholdResult(**(ended.result or {}))
    period = (
        f"questions in {ended.file}"
        if ended.file
        else f"conversations from {ended.opened_at:%Y-%m-%d} to {ended.drawn_at:%Y-%m-%d}"
    )
    return (
        f"Of {ended.size} drafts, drawn one each from {period}, {found.answers} reached the threshold of "
        f"{percent(found.threshold)}, with {found.wrong} wrong. So up to {percent(found.bound)} of such answers may be "
        f"wrong, against a budget of {percent(ended.budget)}. That bound holds {percent(1 - ended.alpha)} of the time."
    )


def progress(session: Session, underway: Round, digest: str) -> RoundProgress:
    if underway.status is RoundStatus.COLLECTING:
        done = len(rounds.collected(session, underway))
        words = (
            f"A round is collecting live drafts, and has {done} conversations. It draws {underway.size} at random "
            f"once it has that many, but not before {underway.collects_until:%Y-%m-%d}."
        )
    else:
        drawn = rounds.draws(session, underway)
        done = sum(rounds.counts_as(draft) is not None for draft in drawn)
        words = f"{done} of the round's {underway.size} draws are labelled. It is judged when all are."
        if erased := sum(draft.is_erased for draft in drawn):
            words += f" Erased draws count as wrong, and it has {erased}."
    if underway.pipeline != digest:
        words += " The model or pipeline has changed since it opened, so it can certify nothing: abandon it."
    return RoundProgress(underway.status, done, underway.size, words)


def lost_by_abandoning(session: Session, underway: Round, stands: Standing) -> str:
    lost = ["The round cannot be reopened."]
    if underway.drawn_at or rounds.collected(session, underway):
        lost.append("It counts as failing, which makes the next round stricter.")
    if underway.drawn_at and stands.status is not Status.PROVISIONAL:
        lost.append("Your standing certificate ends with it.")
    return " ".join(lost)
