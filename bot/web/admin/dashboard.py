"""The overview, the team's figures, and all figures as a spreadsheet."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import truediv
from typing import Literal, TypeVar

from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from bot.core.database import Database
from bot.reports import asked, charts, conversations, figure_sheet, gaps, knowledge, recalls, trust
from bot.reports.figures import figures
from bot.reports.overview import Overview, overview
from bot.reports.periods import Period
from bot.reports.sheets import as_csv
from bot.reports.team import team
from bot.reports.views import VIEWS, Lists
from bot.trust import audit, calibration
from bot.web.admin.access import AsManager
from bot.web.admin.periods import ThisPeriod
from bot.web.pages import spreadsheet

router = APIRouter()

T = TypeVar("T")
MOST_CHARTED, MOST_ASKED = 4, 6


@router.get("")
def home(visit: AsManager, period: ThisPeriod, by: Literal["reason", "intent", "risk"] = "reason") -> Response:
    now, before = _compared(visit.site.db, period, overview)
    counts = _compared(visit.site.db, period, asked.counts)
    with visit.site.db.read() as session:
        claim, to_label = audit.claim(session, period.end), len(audit.to_label(session))
        tightening = calibration.stored(session, visit.site.shop.pipeline).tightening
        reviewed, top = trust.reviewed(session, period, claim.budget), gaps.worth_advising(session, period, 1)
        what_was_asked = asked.compared(session, counts[0], counts[1], MOST_ASKED)
        open_recalls, knows_nothing = recalls.count_open(session), knowledge.is_empty(session)
    shares = _shares(now, by)
    return visit.page(
        "overview",
        period=period,
        now=now,
        before=before,
        by=by,
        claim=claim,
        to_label=to_label,
        tightening=tightening,
        asked=what_was_asked,
        headings=asked.HEADINGS,
        reviewed=reviewed,
        gap=next(iter(top), None),
        open_recalls=open_recalls,
        knows_nothing=knows_nothing,
        charted=list(shares),
        rest=charts.REST,
        chart=now.conversations
        and _wide_and_narrow(partial(charts.escalation_chart, period.steps, shares, before.escalation_rate)),
        model=visit.site.shop.model,
    )


@router.get("/team")
def team_page(visit: AsManager, period: ThisPeriod) -> Response:
    now, before = _compared(visit.site.db, period, partial(team, profile=visit.site.shop.profile()))
    chart = now.handoffs and _wide_and_narrow(partial(charts.week_chart, now.by_hour))
    with visit.site.db.read() as session:
        lists = Lists(conversations.queue(session), visit.agent)
        return visit.page(
            "team", period=period, now=now, before=before, chart=chart, lists=lists, views=VIEWS, view="open"
        )


@router.get("/figures.csv")
def export_figures(visit: AsManager, period: ThisPeriod) -> Response:
    with visit.site.db.read() as session:
        rows = figures(session, period).rows()
    return spreadsheet(f"figures-{period.first}-{period.last}", [as_csv([("figure", "value"), *rows])])


@router.get("/report.csv")
def export_report(visit: AsManager, period: ThisPeriod) -> Response:
    with visit.site.db.read() as session:
        rows = figure_sheet.rows(session, period)
    return spreadsheet(f"report-{period.first}-{period.last}", [as_csv(rows)])


def _wide_and_narrow(draw: Callable[..., bytes]) -> tuple[bytes, bytes]:
    return draw(), draw(is_narrow=True)


def _compared(db: Database, period: Period, report: Callable[[Session, Period], T]) -> list[T]:
    """A report on the period and on the one before, both at once."""

    def of(each: Period) -> T:
        with db.read() as session:
            return report(session, each)

    with ThreadPoolExecutor() as pool:
        return list(pool.map(of, [period, period.previous]))


def _shares(figures: Overview, by: str) -> dict[str, list[float]]:
    """The commonest few, and then the rest together."""
    days = [(Counter(figures.handoffs_by_date[by][day]), whole) for day, whole in figures.by_date.items()]
    named = [name for name, _ in sum((counts for counts, _ in days), Counter[str]()).most_common(MOST_CHARTED)]
    series = {name: [counts[name] for counts, _ in days] for name in named}
    series[charts.REST] = [whole.handed_off - sum(counts[name] for name in named) for counts, whole in days]
    totals = [whole.conversations or 1 for _, whole in days]
    return {name: list(map(truediv, counts, totals)) for name, counts in series.items() if any(counts)}
