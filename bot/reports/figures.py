"""A period's figures, for `candor stats`, the spreadsheet and the weekly digest. The pages use the same parts."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.profile import load_profile
from bot.reports import asked, claims, gaps, trust
from bot.reports.asked import Counts
from bot.reports.overview import Overview, decisions, overview
from bot.reports.periods import Period
from bot.reports.team import Team, team
from bot.trust import audit
from bot.trust.audit import ErrorClaim
from models.conversations import Conversation

GAPS = 5


@dataclass(frozen=True)
class Figures:
    period: Period
    overview: Overview
    decisions: dict[str, int]
    team: Team
    budget: float
    claim: ErrorClaim
    """As it stood at the period's end."""
    hours_saved: float
    asked: Counts
    reviewed: trust.Reviewed
    gaps: list[gaps.Ranked]
    has_samples: bool

    def as_json(self) -> dict[str, Any]:
        return {
            "from": self.period.first.isoformat(),
            "to": self.period.last.isoformat(),
            "time_zone": self.period.zone.key,
            "has_samples": self.has_samples,
            **asdict(self.overview),
            "decisions": self.decisions,
            "team": asdict(self.team),
            "trust": {"budget": self.budget, "reviewed": asdict(self.reviewed)},
            "audit": claims.as_json(self.claim),
            "estimated_hours_saved": round(self.hours_saved, 1),
            "asked": self.asked,
            "gaps": [asdict(gap) for gap in self.gaps],
        }

    def rows(self) -> Iterator[tuple[str, object]]:
        """Each figure, named by its path in the JSON."""
        return _flat("", self.as_json())


def figures(session: Session, period: Period) -> Figures:
    profile, whole = load_profile(session), overview(session, period)
    return Figures(
        period,
        whole,
        decisions(session, period),
        team(session, period, profile),
        profile.budget,
        audit.claim(session, period.end),
        whole.hours_saved(profile.minutes_saved),
        asked.counts(session, period),
        trust.reviewed(session, period, profile.budget),
        gaps.ranked(session, period, GAPS),
        profile.is_demo and bool(session.scalar(select(Conversation.id).filter_by(is_sample=True).limit(1))),
    )


def _flat(path: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list):
        for name, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(f"{path}.{name}".lstrip("."), part)
    else:
        yield path, value if isinstance(value, int | float | Decimal | None) else str(value)
