"""A period's figures in the dashboard's words, beside those of the period before."""

from collections.abc import Iterator, Mapping

from sqlalchemy.orm import Session

from bot.conversations import outcomes
from bot.core import intents
from bot.core.text import percent, whole_percent
from bot.reports import asked, claims
from bot.reports.figures import Figures, figures
from bot.reports.overview import Overview
from bot.reports.periods import Period
from bot.reports.team import Team

MOST_ASKED = 100
Line = tuple[str, str, object]
"""A section, a figure's name and its value."""


def rows(session: Session, period: Period) -> list[tuple[object, ...]]:
    """A count that only one of the periods has is 0 in the other."""
    own_labels = intents.own_labels(session)
    now, before = (figures(session, each) for each in (period, period.previous))
    own, earlier = ({line[:2]: line[2] for line in _compared(each, own_labels)} for each in (now, before))
    sections = list(dict.fromkeys(section for section, _ in own | earlier))
    names = sorted(own | earlier, key=lambda name: sections.index(name[0]))
    compared = [(*name, own.get(name, 0), earlier.get(name, 0)) for name in names]
    for kind, listed in asked.compared(session, now.asked, before.asked, MOST_ASKED).items():
        compared += [
            (f"Conversations, {asked.HEADINGS[kind].lower()}", each.name, each.now, each.before) for each in listed
        ]
    alone = [(*line, None) for line in _alone(now)]
    return [("Section", "Figure", str(period), str(period.previous)), *compared, *alone]


def _compared(found: Figures, own_labels: Mapping[str, str]) -> Iterator[Line]:
    yield from _conversations(found.overview, own_labels)
    yield "Overview", "Hours saved, as an estimate", round(found.hours_saved, 1)
    yield from _team(found.team)
    yield "Trust", "Wrong answers, at most", claims.at_most(found.claim) if found.claim.labels else None
    yield "Trust", "Answers reviewed", found.reviewed.answers
    yield "Trust", "Of them marked wrong", found.reviewed.wrong


def _conversations(found: Overview, own_labels: Mapping[str, str]) -> Iterator[Line]:
    yield "Overview", "Conversations", found.conversations
    yield "Overview", "Finished without a person", found.finished
    yield "Overview", "Escalation rate", _rate(found.escalation_rate)
    yield "Overview", "Rating, out of 5", found.mean_rating and round(found.mean_rating, 1)
    yield "Overview", "Model cost, in US dollars, as an estimate", round(found.cost, 2)
    for outcome, words in outcomes.WORDS.items():
        yield "How conversations ended", words, found.outcomes[outcome]
    for reason, count in found.reasons.items():
        yield "Why they were handed off", reason, count
    for name, each in found.by_intent.items():
        yield "Conversations, by what was asked", intents.label(name, own_labels), each.conversations
    for name, each in found.by_intent.items():
        yield "Handed off, by what was asked", intents.label(name, own_labels), each.handed_off
    for risk, each in found.by_risk.items():
        yield "Escalation rate, by risk", risk.capitalize(), _rate(each.rate)
    for score, count in sorted(found.ratings.items(), reverse=True):
        yield "Ratings", f"{score} out of 5", count


def _team(found: Team) -> Iterator[Line]:
    yield "Team", "Handoffs", found.handoffs
    yield "Team", "Usual first reply, in minutes of opening hours", _minutes(found.first_reply_open.median)
    yield "Team", "Usual time to close, in minutes of opening hours", _minutes(found.close_open.median)
    yield "Team", "Missed deadlines", found.missed_deadlines
    for load in found.agents:
        yield "Handoffs, by agent", load.name, load.handoffs
    yield "Requests", "Asked for", found.requests.asked
    yield "Requests", "Approved", found.requests.approved
    yield "Requests", "Denied", found.requests.denied
    yield "Requests", "Still open", found.requests.open
    for currency, amount in found.requests.refunded.items():
        yield "Requests", f"Refunded in {currency}", amount


def _alone(found: Figures) -> Iterator[Line]:
    """What the period before has nothing to compare with."""
    yield "Trust", "Wrong answers allowed", percent(found.budget)
    for gap in found.gaps:
        yield "Times asked without an answer", gap.questions[0], gap.asked
    if found.has_samples:
        yield "Note", "These figures include the demo's sample conversations", None


def _rate(share: float | None) -> str | None:
    return None if share is None else f"{whole_percent(share)}%"


def _minutes(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds / 60, 1)
