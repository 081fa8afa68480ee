"""The error budget, the audit's claim, and the evidence for both."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Form, Response

from bot.calibration import metrics
from bot.core.profile import Policy, change_profile
from bot.reports import charts, claims, trust
from bot.trust import audit, calibration
from bot.web.admin.access import AsManager, see
from bot.web.admin.edits import AsShown, edits
from bot.web.admin.periods import ThisPeriod

router = APIRouter()

FEWEST_CHARTED = 20


@router.get("/trust")
def trust_page(visit: AsManager, period: ThisPeriod) -> Response:
    shop = visit.site.shop
    rule, budget = shop.rule(), shop.profile().budget
    with visit.site.db.read() as session:
        return visit.page(
            "trust",
            shop=shop,
            period=period,
            rule=rule,
            claim=audit.claim(session),
            to_label=len(audit.to_label(session)),
            tightening=calibration.stored(session, shop.pipeline).tightening,
            reviewed=trust.reviewed(session, period, budget),
            estimates=[asdict(each) for each in trust.what_if(session, period, rule, budget)],
            evidence=_evidence(*trust.labelled(session, shop.pipeline.model), budget),
            certificates=claims.past_certificates(session),
        )


@router.post("/trust")
def set_budget(
    visit: AsManager, percent: Annotated[float, Form()], policy: Annotated[Policy, Form()], was: AsShown
) -> Response:
    with visit.site.db.write() as session:
        change_profile(session, visit.agent, **edits(session, was, budget=round(percent / 100, 5), policy=policy))
    return see("/trust")


@router.post("/trust/draws")
def set_daily_draws(visit: AsManager, daily_draws: Annotated[int, Form()]) -> Response:
    with visit.site.db.write() as session:
        change_profile(session, visit.agent, daily_draws=daily_draws)
    return see("/trust")


@router.post("/trust/loosen")
def loosen(visit: AsManager) -> Response:
    with visit.site.db.write() as session:
        calibration.loosen(session, visit.site.shop.pipeline)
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
