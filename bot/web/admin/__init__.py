"""/admin: the agents' inbox and the manager's dashboard."""

from fastapi import FastAPI, Request, Response

from bot.web.admin import (
    access,
    browsing,
    columns,
    controls,
    dashboard,
    desk,
    finding,
    gaps,
    import_report,
    imports,
    inbox,
    intents,
    lessons,
    people,
    privacy,
    requests,
    review,
    settings,
    signing_in,
    trust,
)
from bot.web.pages import render

PARTS = (
    *(signing_in, people, inbox, requests, desk),
    *(dashboard, trust, review, gaps, finding, privacy),
    *(controls, settings, imports, columns, import_report, browsing, lessons, intents),
)


def install(app: FastAPI) -> None:
    for part in PARTS:
        app.include_router(part.router, prefix="/admin", include_in_schema=False)
    app.exception_handler(access.Denied)(lambda request, denied: refusal(request, denied.status, str(denied)))


def refusal(request: Request, status: int, message: str) -> Response:
    return render("admin/refusal.html", status, message=message, signed_out=status == 401)
