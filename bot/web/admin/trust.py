"""The error budget, its certificate, and the evidence for both."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Form, Response

from bot.calibration import metrics
from bot.core.profile import Policy, change_profile
from bot.reports import certificate, charts, trust
from bot.trust import rounds
from bot.trust.standing import standing
from bot.web.admin.access import AsManager, see
from bot.web.admin.edits import AsShown, edits
from bot.web.admin.periods import ThisPeriod

router = APIRouter()

FEWEST_CHARTED = 20


@router.get("/trust")
def trust_page(visit: AsManager, period: ThisPeriod) -> Response:
    pipeline = visit.site.shop.pipeline
    with visit.site.db.write() as session:
        underway = rounds.advance(session)
    with visit.site.db.read() as session:
        stands = standing(session, pipeline)
        progress = certificate.progress(session, underway, pipeline.digest) if underway else None
        lost = underway and certificate.lost_by_abandoning(session, underway, stands)
        scores, right = trust.labelled(session, pipeline.model)
        reviewed, estimates = trust.reviewed(session, period, stands.budget), trust.what_if(session, period, stands)
    return visit.page(
        "trust",
        standing=stands,
        shop=visit.site.shop,
        rule=certificate.rule_in_words(stands),
        result=certificate.result_in_words(stands.last_round) if stands.last_round and stands.last_round.result else "",
        underway=underway,
        progress=progress,
        lost=lost,
        period=period,
        reviewed=reviewed,
        estimates=[asdict(each) for each in estimates],
        evidence=_evidence(scores, right, stands.budget),
        defaults={"size": rounds.SIZE, "days": rounds.DAYS},
    )


@router.post("/trust")
def set_budget(
    visit: AsManager, percent: Annotated[float, Form()], policy: Annotated[Policy, Form()], was: AsShown
) -> Response:
    with visit.site.db.write() as session:
        change_profile(session, visit.agent, **edits(session, was, budget=round(percent / 100, 5), policy=policy))
    return see("/trust")


@router.post("/trust/rounds")
def open_round(
    visit: AsManager, size: Annotated[int, Form(ge=1, le=5000)], days: Annotated[int, Form(ge=0, le=365)]
) -> Response:
    with visit.site.db.read() as session:
        planned = rounds.plan(session, visit.site.shop.pipeline, size, days)
    with visit.site.db.write() as session:
        rounds.open_round(session, planned)
    return see("/trust")


@router.post("/trust/rounds/abandon")
def abandon_round(visit: AsManager) -> Response:
    with visit.site.db.write() as session:
        rounds.abandon(session)
    return see("/trust")


def _evidence(scores: metrics.Array, right: metrics.Array, budget: float) -> dict[str, object]:
    if len(scores) < FEWEST_CHARTED:
        return {}
    return {
        "count": len(scores),
        "auroc": None if right.all() or not right.any() else metrics.auroc(scores, right),
        "gap": metrics.calibration_error(scores, right),
        "reliability": charts.reliability_diagram(metrics.reliability(scores, right)),
        "coverage": charts.risk_coverage_curve(metrics.risk_coverage(scores, right), budget),
    }
