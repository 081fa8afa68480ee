"""/admin: the agents' inbox and the manager's dashboard."""

from fastapi import FastAPI, Request, Response

from bot.web.admin import access, browsing, dashboard, desk, imports, inbox, intents, lessons, settings, trust
from bot.web.pages import render

PARTS = (access, dashboard, inbox, desk, settings, imports, browsing, lessons, intents, trust)


def install(app: FastAPI) -> None:
    for part in PARTS:
        app.include_router(part.router, prefix="/admin", include_in_schema=False)
    app.exception_handler(access.Denied)(lambda request, denied: refusal(request, denied.status, str(denied)))


def refusal(request: Request, status: int, message: str) -> Response:
    return render("admin/refusal.html", status, message=message, signed_out=status == 401)
