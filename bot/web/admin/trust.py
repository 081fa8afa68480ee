"""The error budget, its certificate, and the labelling that earns one."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response

from bot.profile import Policy, change_profile
from bot.reports import certificate
from bot.trust import labels, rounds
from bot.trust.standing import standing
from bot.web.admin.access import AsManager, Denied, see
from bot.web.admin.forms import RowId
from models.trust import Origin, RoundStatus

router = APIRouter()


@router.get("/trust")
def trust(visit: AsManager) -> Response:
    pipeline = visit.site.shop.pipeline
    with visit.site.db.write() as session:
        underway = rounds.advance(session)
    with visit.site.db.read() as session:
        stands = standing(session, pipeline)
        progress = certificate.progress(session, underway, pipeline.digest) if underway else None
        count = len(labels.labelled(session, pipeline.model))
    return visit.page(
        "trust",
        standing=stands,
        rule=certificate.rule_in_words(stands),
        result=certificate.result_in_words(stands.last_round) if stands.last_round and stands.last_round.result else "",
        underway=underway,
        progress=progress,
        labels=count,
        defaults={"size": rounds.SIZE, "days": rounds.DAYS},
    )


@router.post("/trust")
def set_budget(visit: AsManager, percent: Annotated[float, Form()], policy: Annotated[Policy, Form()]) -> Response:
    with visit.site.db.write() as session:
        change_profile(session, budget=round(percent / 100, 5), policy=policy)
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


@router.get("/review")
def review(visit: AsManager, draft: Annotated[int | None, Query()] = None) -> Response:
    """The next draw without a label or, to correct a slip, the one asked for."""
    with visit.site.db.write() as session:
        underway = rounds.advance(session)
        drawn = rounds.draws(session, underway) if underway and underway.status is RoundStatus.LABELLING else []
    if not drawn:
        return see("/trust")
    waiting = [each for each in drawn if each.verdict(Origin.ROUND) is None]
    shown = waiting[0] if draft is None else next((each for each in drawn if each.id == draft), None)
    if shown is None:
        raise Denied(404, "That draft is not one of the open round's draws.")
    place = list(drawn).index(shown)
    return visit.page(
        "review",
        draft=shown,
        marked=shown.verdict(Origin.ROUND),
        before=drawn[place - 1].id if place else None,
        done=len(drawn) - len(waiting),
        size=len(drawn),
    )


@router.post("/review/{draft}/{verdict}")
def label_a_draw(visit: AsManager, draft: RowId, verdict: Literal["right", "wrong"]) -> Response:
    with visit.site.db.write() as session:
        rounds.label(session, {draft: verdict == "right"}, visit.agent.id)
    return see("/review")
